package check

import (
	"embed"
	"slices"
	"strings"

	"pragrank/domains/custom"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
	"pragrank/section"
)

// references are the baselines of `reproduce all`: with the human logs and
// without, in full and quick. One more is of the embedded AlgoLisp model. scripts/update-reference writes them.
//
//go:embed reference/*.json
var references embed.FS

func reference(quick, offline bool) Baseline {
	name := "full"
	if quick {
		name = "quick"
	}
	if offline {
		name += "-offline"
	}
	return embedded(name)
}

func embedded(name string) Baseline {
	content, _ := references.ReadFile("reference/" + name + ".json") // if it is missing, parse fails
	b, err := parse("the embedded reference ("+name+")", content)
	if err != nil {
		panic("check: " + err.Error())
	}
	b.embedded = true
	return b
}

// Reference returns the embedded baseline for a run's metrics with these prefixes.
func Reference(run []section.Measured, only []string) Baseline {
	quick, simulated, people, others := false, false, false, false
	for _, r := range run {
		if slices.ContainsFunc(r.Metrics, func(m section.Metric) bool { return section.Selected(m.Name, only) }) {
			quick, others = quick || r.Quick, others || r.Experiment != catalog.AlgoLisp
		}
		if _, own := r.Input(recipe.OwnLog); r.Domain != custom.Name && !own {
			simulated = simulated || r.Setup[section.Speakers] == section.SimulatedOnly
			people = people || r.Setup[section.Speakers] == section.People
		}
	}
	if !others {
		if talk := embedded(catalog.AlgoLisp); len(talk.held(index(run))) > 0 {
			talk.tolerance = new(roundingOfSearch)
			return talk
		}
	}
	return reference(quick, simulated && !people)
}

// roundingOfSearch is room for the few records on which another processor's rounding picks another program.
const roundingOfSearch = 0.001

const (
	// enoughSeeds is the fewest whose spread is trusted over the reference's.
	enoughSeeds = 5
	// assumedSD is for a trained metric of which nothing like it was ever measured.
	assumedSD = 0.02
)

// knownSpreads has the references' standard deviations, for quick runs and for
// full ones: by metric, and the largest for each of what kind returns.
type knownSpreads map[bool]map[string]float64

// kind returns the end of a metric's name, such as "neural/success".
func kind(name string) string {
	parts := strings.Split(name, "/")
	return strings.Join(parts[max(len(parts)-2, 0):], "/")
}

// of returns the standard deviation over seeds of a trained metric: its own if
// it has enough seeds, or else the reference's for it or for its kind.
func (k knownSpreads) of(e Expected, quick bool) float64 {
	if e.Seeds >= enoughSeeds {
		return e.SD
	}
	if k[quick] == nil {
		k[quick] = referenceSpreads(quick)
	}
	for _, key := range []string{e.Name, kind(e.Name)} {
		if sd, ok := k[quick][key]; ok {
			return sd
		}
	}
	return assumedSD
}

func referenceSpreads(quick bool) map[string]float64 {
	spreads := map[string]float64{}
	for _, r := range slices.Concat(reference(quick, true).Results, reference(quick, false).Results) {
		for _, e := range r.Metrics {
			if e.Gate == section.Trained && e.Seeds >= enoughSeeds {
				spreads[e.Name], spreads[kind(e.Name)] = e.SD, max(e.SD, spreads[kind(e.Name)])
			}
		}
	}
	return spreads
}
