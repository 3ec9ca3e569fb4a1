package check

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pragrank/domains/regex"
	"pragrank/experiments/distill"
	"pragrank/harness/catalog"
	"pragrank/internal/kernel"
	"pragrank/ranking"
	"pragrank/section"
)

// seeded returns a run of a trained listener whose seeds end at these values.
func seeded(listener string, seed uint64, path kernel.Path, ends ...float64) []section.Measured {
	mean := floats.Sum(ends) / float64(len(ends))
	m := curve(section.Trained, mean/2, mean)
	m.Name = "x/" + listener + "/success"
	for _, end := range ends {
		m.Seeds = append(m.Seeds, []float64{end / 2, end})
	}
	run := measured(m)
	run[0].Seed, run[0].Machine.Kernel = seed, path.String()
	if run[0].Machine.Arch = "amd64"; path == kernel.NEON {
		run[0].Machine.Arch = "arm64"
	}
	return run
}

func TestTrainedRankingsAreHeldTightlyAtTheirSeed(t *testing.T) {
	const avx2, avx512, neon, portable = kernel.AVX2, kernel.AVX512, kernel.NEON, kernel.Portable
	five := []float64{0.6, 0.7, 0.7, 0.8, 0.7}
	anneal, neural := seeded("anneal", 1, avx512, five...), seeded("neural", 1, avx512, five...)
	// Early baselines have neither of these.
	early := func(b *Baseline) { b.Results[0].Arithmetic, b.Results[0].Metrics[0].FirstSeed = "", nil }
	onNEON := seeded("neural", 1, neon, five...)
	armPortable := func(b *Baseline) { b.Results[0].Arithmetic = "arm64 portable" }
	for name, c := range map[string]struct {
		before, now []section.Measured
		edit        func(*Baseline)
		fails       bool
	}{
		"first seed, below mean": {anneal, seeded("anneal", 1, portable, 0.6), nil, false},
		"the first seed, fallen": {anneal, seeded("anneal", 1, portable, 0.599), nil, true},
		"first of two, fallen":   {anneal, seeded("anneal", 1, avx2, 0.599, 0.9), nil, true},
		"last of five, fallen":   {anneal, seeded("anneal", 1, avx2, 0.6, 0.7, 0.7, 0.8, 0.699), nil, true},
		"more seeds than before": {seeded("anneal", 1, avx2, 0.7), seeded("anneal", 1, avx2, 0.7, 0.5), nil, false},
		"another seed":           {anneal, seeded("anneal", 2, avx512, 0.5), nil, false},
		"another seed, far down": {anneal, seeded("anneal", 2, avx512, 0.2), nil, true},
		"network, like kernels":  {neural, seeded("neural", 1, avx2, 0.599), nil, true},
		"network, other kernels": {neural, seeded("neural", 1, portable, 0.5), nil, false},
		"anneal, on NEON":        {anneal, seeded("anneal", 1, neon, 0.599), nil, true},
		"network, AVX to NEON":   {neural, seeded("neural", 1, neon, 0.5), nil, false},
		"network, NEON to AVX":   {onNEON, seeded("neural", 1, avx2, 0.5), nil, false},
		"network, NEON to NEON":  {onNEON, seeded("neural", 1, neon, 0.599), nil, true},
		"network, before NEON":   {onNEON, seeded("neural", 1, neon, 0.5), armPortable, false},
		"early, five seeds":      {anneal, seeded("anneal", 1, avx512, 0.5), early, false},
		"early, one seed":        {seeded("anneal", 1, avx2, 0.6), seeded("anneal", 1, avx2, 0.599), early, true},
		"early, a network":       {seeded("neural", 1, avx2, 0.6), seeded("neural", 1, avx2, 0.599), early, false},
	} {
		path := filepath.Join(t.TempDir(), "baseline.json")
		_, _, err := Update(t.Context(), path, c.before, nil)
		must(t, err)
		b, err := Read(t.Context(), path, c.now)
		must(t, err)
		if c.edit != nil {
			c.edit(&b)
		}
		if got := failures(t, b, c.now, Options{}); (got != "") != c.fails {
			t.Errorf("%s: failures %q", name, got)
		}
	}
}

// The tight tolerance rests on this.
func TestKernelPathsGiveTheSameRankings(t *testing.T) {
	var programs, examples []string
	whole := regex.FromGrammar()
	for i := range 60 {
		programs = append(programs, whole.ProgramName(i))
		examples = append(examples, strconv.FormatInt(int64(i+2), 2)[1:])
	}
	d, err := regex.FromLists("small", programs, examples)
	must(t, err)
	p := distill.Params{Settings: distill.Quick(), Seed: 1}
	p.Anneal.Window, p.Neural = 10_000, ranking.NeuralSettings{Networks: 1, Epochs: 1}
	dataset, err := ranking.NewDataset(t.Context(), d.Lexicon(), p.Length, 0)
	must(t, err)
	for _, method := range catalog.Methods(catalog.ListenerNames(catalog.Listener.Seeded)) {
		var agreements []ranking.Agreement
		for _, path := range kernel.Paths() {
			if path == kernel.Portable && method.Sensitive {
				continue
			}
			restore := kernel.Use(path)
			attempt, err := distill.One(t.Context(), d, method, p)
			restore()
			must(t, err)
			agreements = append(agreements, dataset.Agreement(attempt.Scores))
		}
		if len(slices.Compact(agreements)) > 1 {
			t.Errorf("%s agrees with L1 by %v on the paths %v", method.Name, agreements, kernel.Paths())
		}
	}
}
