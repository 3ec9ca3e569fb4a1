package present

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/recipe"
	"pragrank/internal/seed"
	"pragrank/stats"

	"gonum.org/v1/gonum/floats"
)

// An entry is one model's result.
type entry struct {
	tokenpairing.Result
	domain   string // its name in files and metrics
	recipeOf func(split string) recipe.Recipe
	params   tokenpairing.Params
}

// split returns the named split, or nil.
func (e entry) split(name string) *tokenpairing.Split {
	if i := slices.IndexFunc(e.Splits, func(s tokenpairing.Split) bool { return s.Name == name }); i >= 0 {
		return &e.Splits[i]
	}
	return nil
}

// A row is the models that differ only in their seeds, and are named so. It
// stands for the first of them wherever the seed makes no difference.
type row struct {
	entry
	seeds []entry
}

var seedEnding = regexp.MustCompile(`-seed\d+$`)

func unseeded(s model.Settings) model.Settings {
	s.Seed = 0
	return s
}

// rowsOf groups entries, and orders them as the talk does: by the number of tokens, and then the variants.
func rowsOf(entries []entry) (rows []row) {
	stem := func(e entry) string { return seedEnding.ReplaceAllString(e.Name, "") }
	for _, e := range entries {
		i := slices.IndexFunc(rows, func(r row) bool {
			return stem(r.entry) == stem(e) && unseeded(r.Settings) == unseeded(e.Settings) && r.History.Train == e.History.Train && r.params == e.params &&
				!slices.ContainsFunc(r.seeds, func(other entry) bool { return other.Settings.Seed == e.Settings.Seed })
		})
		if i < 0 {
			rows = append(rows, row{e, []entry{e}})
		} else {
			rows[i].Name, rows[i].seeds = stem(e), append(rows[i].seeds, e)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		variant := func(r row) int { return strings.Count(r.Settings.Name(), "-") }
		return cmp.Or(cmp.Compare(a.History.Train.Part, b.History.Train.Part), variant(a)-variant(b), a.Settings.Tokens-b.Settings.Tokens)
	})
	return rows
}

// A judged is a row on one split: the seeds that were judged on the same records.
type judged []*tokenpairing.Split

// on returns nil if no seed was judged on the split.
func (r row) on(split string) (j judged) {
	for _, e := range r.seeds {
		if s := e.split(split); s != nil && (j == nil || j.pairsWith(judged{s})) {
			j = append(j, s)
		}
	}
	return j
}

// pairsWith reports whether both were judged, and on the same records.
func (j judged) pairsWith(other judged) bool {
	return j != nil && other != nil && j[0].Source.Checksum == other[0].Source.Checksum && len(j[0].Programs) == len(other[0].Programs)
}

// A sample is outcomes with the clusters that they fall in.
type sample struct {
	stats.Runs
	clusters stats.Clusters
}

func (j judged) byRecord(m tokenpairing.Measure) sample {
	s := sample{clusters: stats.ClusterBy(j[0].Programs)}
	for _, split := range j {
		s.Runs = append(s.Runs, split.Outcomes(m))
	}
	return s
}

// byProgram counts each program once, however many records it has.
func (j judged) byProgram(m tokenpairing.Measure) sample {
	s := j.byRecord(m)
	sizes := s.clusters.Sums(slices.Repeat([]float64{1}, len(j[0].Programs)))
	for i, x := range s.Runs {
		s.Runs[i] = floats.DivTo(make([]float64, len(sizes)), s.clusters.Sums(x), sizes)
	}
	programs := make([]int, len(sizes))
	for i := range programs {
		programs[i] = i
	}
	return sample{s.Runs, stats.ClusterBy(programs)}
}

func (s sample) share(level float64) stats.Estimate {
	return s.clusters.MeanOfRuns(s.Runs, stats.Share, level)
}

// less returns s's share less other's.
func (s sample) less(other sample, level float64) stats.Estimate {
	e, _ := s.clusters.DifferenceOfRuns(s.Runs, other.Runs, level)
	return e
}

// pValue tests that difference. Between single runs it flips signs.
func (s sample) pValue(other sample, level float64) float64 {
	if len(s.Runs) > 1 || len(other.Runs) > 1 {
		_, p := s.clusters.DifferenceOfRuns(s.Runs, other.Runs, level)
		return p
	}
	x := s.Mean()
	floats.Sub(x, other.Mean())
	return stats.SignFlip(s.clusters.Sums(x), seed.Source(0, "algolisp comparison"))
}
