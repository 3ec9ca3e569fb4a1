package check

import (
	"path"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
)

const earlyNote = "The baseline has averaged as the first release made it, which is another method than this run's. " +
	"It was not checked; --update holds it again."

// ofEarlierMethod reports whether a baseline of the first release expects of today's averaged what that release's did.
func (r Result) ofEarlierMethod(now located) bool {
	if r.Arithmetic != "" || r.fromMetricsFile() || path.Base(path.Dir(now.Name)) != distill.Averaged.Name {
		return false
	}
	return !slices.ContainsFunc(now.of.Inputs, func(in recipe.Input) bool { return in.Settings == catalog.FirstAveraged })
}
