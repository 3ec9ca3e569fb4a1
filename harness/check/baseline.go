package check

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"pragrank/harness/store"
	"pragrank/internal/userfile"
	"pragrank/section"
)

// baselineFormat is the version of the baselines that this program writes, and the newest that it reads.
const baselineFormat = 1

const maxBaselineBytes = 1 << 30

// A Baseline is the metrics that a run is held to. It has aggregates only. Its
// file has a line for each metric, so that a change to it can be reviewed:
//
//	{"baseline_format":1,"results":[
//	{"name":"theorem","seed":1,"setup":{"size":"full"},"metrics":[
//	{"name":"theorem/violations","value":0,"unit":"count","gate":"exact"}]}]}
type Baseline struct {
	Name    string   `json:"-"` // in messages
	Format  int      `json:"baseline_format"`
	Results []Result `json:"results"`

	embedded  bool
	tolerance *float64 // in place of Options.Tolerance, if that is not set
}

// A Result is what a baseline expects of the parts of a result file that were measured alike.
type Result struct {
	Name string `json:"name"`
	Seed uint64 `json:"seed"`
	// Arithmetic names the kernels that it was computed with. Early baselines lack it.
	Arithmetic string        `json:"arithmetic,omitempty"`
	Setup      section.Setup `json:"setup"`
	Metrics    []Expected    `json:"metrics,omitempty"`
}

// fromMetricsFile reports whether the result's seed and setup are unknown.
func (r Result) fromMetricsFile() bool { return r.Setup == nil }

// Expected is one metric of a baseline.
type Expected struct {
	Name  string       `json:"name"`
	Value float64      `json:"value"`
	Unit  section.Unit `json:"unit"`
	Gate  section.Gate `json:"gate"`
	N     int          `json:"n,omitempty"`
	// Seeds is the number that a trained Value is the mean of. SD is the standard
	// deviation of one seed, if there were enough to tell, and Noise is as in
	// section.Metric; for a curve, both are the largest over its turns.
	Seeds  int       `json:"seeds,omitempty"`
	SD     float64   `json:"sd,omitempty"`
	Noise  float64   `json:"noise,omitempty"`
	ByTurn []float64 `json:"by_turn,omitempty"`
	// FirstSeed is the curve, or else the value, of the first of several seeds. Early baselines lack it.
	FirstSeed []float64 `json:"first_seed,omitempty"`
}

// NewBaseline returns the baseline of those of a run's gated metrics and timings
// that start with one of the prefixes, or of all for no prefix.
func NewBaseline(run []section.Measured, only []string) Baseline {
	b := Baseline{Format: baselineFormat}
	b.add(run, only)
	return b
}

func (b *Baseline) add(run []section.Measured, only []string) {
	for _, measured := range run {
		for _, m := range forBaseline(measured, only) {
			r := b.resultLike(measured)
			maps.Copy(r.Setup, measured.Setup)
			r.Metrics = append(r.Metrics, expect(m))
		}
	}
}

func forBaseline(measured section.Measured, only []string) []section.Metric {
	return slices.DeleteFunc(slices.Clone(measured.Metrics), func(m section.Metric) bool {
		return !section.Selected(m.Name, only) || math.IsNaN(m.Value) || !worthKeeping(m)
	})
}

// resultLike returns the result that some metrics belong to, which it adds if need be.
func (b *Baseline) resultLike(m section.Measured) *Result {
	like := Result{Name: m.Name(), Seed: m.Seed, Arithmetic: arithmetic(m.Machine), Setup: section.Setup{}}
	for i, r := range b.Results {
		alike := r.Name == like.Name && r.Seed == like.Seed && r.Arithmetic == like.Arithmetic
		if alike && r.Setup != nil && len(differences(m, r.Setup, "", "")) == 0 {
			return &b.Results[i]
		}
	}
	b.Results = append(b.Results, like)
	return &b.Results[len(b.Results)-1]
}

// worthKeeping leaves out what cannot fail, and short timings taken once, which are mostly noise.
func worthKeeping(m section.Metric) bool {
	return m.Gate != section.Ungated || m.Unit == section.Seconds && (m.N > 0 || m.Value >= 0.05)
}

// Len returns the number of metrics.
func (b Baseline) Len() int {
	n := 0
	for _, r := range b.Results {
		n += len(r.Metrics)
	}
	return n
}

func expect(m section.Metric) Expected {
	// Rounding keeps the file short, and the same on any processor.
	round := func(x, per float64) float64 { return math.Round(x*per) / per }
	e := Expected{Name: m.Name, Value: round(m.Value, 1e7), Unit: m.Unit, Gate: m.Gate, N: m.N, Seeds: len(m.Seeds), Noise: round(m.Noise, 1e5)}
	if e.Seeds >= enoughSeeds {
		e.SD = round(largestSD(m.Seeds), 1e5)
	}
	if m.Unit == section.Seconds {
		e.Value = round(m.Value, 1e10)
	}
	for _, value := range m.ByTurn {
		e.ByTurn = append(e.ByTurn, round(value, 1e7))
	}
	if e.Seeds > 1 {
		for _, value := range m.Seeds[0] {
			e.FirstSeed = append(e.FirstSeed, round(value, 1e7))
		}
	}
	return e
}

// isMetricsFile reports whether a baseline's name asks for the form of metrics.csv.
func isMetricsFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".csv") }

// Read reads the baseline for a run: a file that Update wrote, or a metrics file.
func Read(ctx context.Context, path string, run []section.Measured) (Baseline, error) {
	if isMetricsFile(path) {
		metrics, err := section.ReadMetrics(ctx, path)
		return fromMetrics(path, metrics, run), err
	}
	f, err := userfile.Open(path, maxBaselineBytes)
	if err != nil {
		return Baseline{}, err
	}
	defer f.Close()
	content, err := io.ReadAll(userfile.Text(ctx, f))
	if err != nil {
		return Baseline{}, err
	}
	return parse(path, content)
}

func parse(name string, content []byte) (Baseline, error) {
	b := Baseline{Name: name}
	err := json.Unmarshal(content, &b)
	switch {
	case b.Format > baselineFormat:
		return Baseline{}, fmt.Errorf("%s %w: it has format %d, and this version reads up to %d", name, store.ErrNewer, b.Format, baselineFormat)
	case err != nil:
		return Baseline{}, fmt.Errorf("%s %w, or is not a baseline: %w", name, store.ErrDamaged, err)
	case b.Format < 1:
		return Baseline{}, fmt.Errorf("%s is not a baseline; `reproduce check --update` writes one", name)
	}
	return b, nil
}

// fromMetrics makes up what a metrics file does not record: each metric's gate is
// that of the run's metric of the same name, and the seed and setup are the run's.
func fromMetrics(name string, metrics []section.Metric, run []section.Measured) Baseline {
	b, current, places := Baseline{Name: name}, index(run), map[string]int{}
	for _, m := range metrics {
		result := Result{Name: strings.Split(m.Name, "/")[0]}
		if now, ok := current[m.Name]; ok {
			m.Unit, m.Gate = now.Unit, now.Gate
			result = Result{Name: now.of.Name(), Seed: now.of.Seed}
		}
		if !worthKeeping(m) {
			continue
		}
		if _, ok := places[result.Name]; !ok {
			places[result.Name], b.Results = len(b.Results), append(b.Results, result)
		}
		into := &b.Results[places[result.Name]]
		into.Metrics = append(into.Metrics, expect(m))
	}
	return b
}

func (b Baseline) write(w io.Writer) error {
	content, err := json.Marshal(b)
	if err != nil {
		return err
	}
	// Within a string the quotes would be escaped, so this finds only the starts of objects.
	content = bytes.ReplaceAll(content, []byte(`{"name":`), []byte("\n"+`{"name":`))
	_, err = fmt.Fprintf(w, "%s\n", content)
	return err
}
