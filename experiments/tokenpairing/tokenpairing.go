// Package tokenpairing is the talk's experiment: how often a trained model turns a
// description into a right AlgoLisp program. Comparing models trained with and
// without merged tokens (see package pairing) shows what those are worth.
//
// [Read] loads a split of a dataset. [Run] searches for candidates for each record,
// and notes whether it is solved by each [Measure], such as passing the record's
// tests or equalling its own, golden, program.
package tokenpairing

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/algolisp/search"
	"pragrank/algolisp/solve"
	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
)

// A Measure is one way of counting a record as solved.
type Measure string

// The measures. The first five use the talk's search, and the others one that
// masks ill-formed and ill-typed continuations.
const (
	Top      Measure = "top1-tests" // the likeliest candidate passes every test
	TopExact Measure = "top1-exact" // it is the golden program
	TopValid Measure = "top1-valid" // it is a program, and type-checks
	Any      Measure = "any-tests"  // some candidate passes every test
	AnyExact Measure = "any-exact"  // some candidate is the golden program
	Masked   Measure = "masked-top1-tests"
	// Guided takes the likeliest candidate that passes the visible tests, and
	// judges it on the others.
	Guided Measure = "guided-top1-tests"
)

// The measures of package solve, which may refuse. They are taken only with Params.Solve.
const (
	Answered      Measure = "solve-answered"
	AnsweredRight Measure = "solve-right" // its answer passes every test
)

// Measures returns those that every result has.
func Measures() []Measure { return []Measure{Top, TopExact, TopValid, Any, AnyExact, Masked, Guided} }

// measuresTaken returns those of a result, for which package solve was tried or not.
func measuresTaken(solve bool) []Measure {
	if solve {
		return append(Measures(), Answered, AnsweredRight)
	}
	return Measures()
}

// Params are the settings of an evaluation.
type Params struct {
	Beam  int  `json:"beam"`            // the search's width
	Limit int  `json:"limit"`           // the size of a random sample of each split; 0 for all
	Solve bool `json:"solve,omitempty"` // whether package solve is tried on each description too
}

// Defaults returns the talk's parameters.
func Defaults() Params { return Params{Beam: search.DefaultWidth} }

// Validate returns an error, which starts with the parameter's name, if one is out of range.
func (p Params) Validate() error {
	return cmp.Or(search.CheckWidth(p.Beam), bounds.AtLeast("limit", p.Limit, 0))
}

// A Result is one model's evaluation.
type Result struct {
	Name       string         `json:"name"`
	Settings   model.Settings `json:"settings"`
	History    model.History  `json:"history"`
	Parameters int            `json:"parameters"`
	Tokens     int            `json:"tokens"` // in the model's table, plain and paired
	Splits     []Split        `json:"splits"`
	// Foreign is for the caller to set if the model is not known to come from
	// this dataset, so that it may have met these splits' programs.
	Foreign bool `json:"foreign"`
}

// A Split holds the outcomes on one file of records.
type Split struct {
	Name   string       `json:"name"`
	Source model.Source `json:"source"`
	// Programs numbers each record's golden program. Records that share one are
	// not independent.
	Programs []int `json:"programs"`
	// Solved has, for each measure, a 1 or a 0 for each record.
	Solved map[Measure]string `json:"solved"`
}

// Outcomes returns 1 for each record that is solved by a measure, else 0.
func (s Split) Outcomes(m Measure) []float64 {
	x := make([]float64, len(s.Solved[m]))
	for i := range x {
		if s.Solved[m][i] == '1' {
			x[i] = 1
		}
	}
	return x
}

// Data is a split, read and cleaned.
type Data struct {
	Name    string
	Source  model.Source
	Records []*dataset.Record
}

// Read returns the selected records, as a split of that name.
func Read(ctx context.Context, name string, from dataset.Selection, workers int) (d Data, err error) {
	d.Name = name
	d.Source, err = model.ScanClean(ctx, from, workers, func(r *dataset.Record) { d.Records = append(d.Records, r) })
	return d, err
}

// Run evaluates m, under a name, on each split. It calls progress, unless nil, as work is done.
func Run(ctx context.Context, name string, m *model.Model, splits []Data, p Params, workers int, progress func(done, total int)) (*Result, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	const together = 4 // records in one search, each with two queries
	var batches [][]*dataset.Record
	for _, d := range splits {
		batches = slices.AppendSeq(batches, slices.Chunk(d.Records, together))
	}
	outcomes, count := make([][]outcome, len(batches)), parallel.Counter(len(batches), progress)
	newSearcher := func() *search.Searcher { return search.New(m, p.Beam) }
	err := parallel.ForWith(ctx, workers, len(batches), newSearcher, func(s *search.Searcher, i int) error {
		outcomes[i] = searchFor(s, batches[i])
		for j := 0; p.Solve && j < len(batches[i]); j++ {
			outcomes[i][j].addAnswer(m, batches[i][j], p.Beam)
		}
		count()
		return nil
	})
	if err != nil {
		return nil, err
	}
	result := &Result{Name: name, Settings: m.Settings, History: m.History, Parameters: m.Parameters(), Tokens: m.Tokens.Len()}
	all := slices.Concat(outcomes...)
	for _, d := range splits {
		result.Splits, all = append(result.Splits, newSplit(d, all, measuresTaken(p.Solve))), all[len(d.Records):]
	}
	return result, nil
}

type outcome map[Measure]bool

func searchFor(s *search.Searcher, records []*dataset.Record) []outcome {
	var queries []search.Query
	for _, r := range records {
		typed := algolisp.NewPrefix(r.Args, r.Result)
		queries = append(queries, search.Query{Text: r.Text}, search.Query{Text: r.Text, Typed: &typed})
	}
	found, outcomes := s.Search(queries), make([]outcome, len(records))
	for i, r := range records {
		outcomes[i] = judge(r, found[2*i], found[2*i+1])
	}
	return outcomes
}

// addAnswer gives package solve the record's description, as a person would type it, and nothing else.
func (o outcome) addAnswer(m *model.Model, r *dataset.Record, beam int) {
	var s solve.Solution
	task, err := solve.NewTask(m, strings.Join(r.Text, " "), nil, nil)
	if err == nil {
		s, err = task.Solve(beam)
	}
	o[Answered], o[AnsweredRight] = err == nil, err == nil && r.Judge(s.Program) == nil
}

// judge scores a clean record's candidates. Masking may leave none.
func judge(r *dataset.Record, plain, masked []search.Candidate) outcome {
	exact := func(c search.Candidate) bool { return c.Program != nil && c.Program.Equal(r.Program) }
	passing := func(tests []algolisp.Test) func(search.Candidate) bool {
		return func(c search.Candidate) bool { return exact(c) || c.Passes(r.Args, tests) }
	}
	right, visible := passing(r.Tests), visibleTests(len(r.Tests))
	chosen := slices.IndexFunc(masked, passing(r.Tests[:visible]))
	return outcome{
		Top:      right(plain[0]),
		TopExact: exact(plain[0]),
		TopValid: plain[0].Passes(r.Args, nil),
		Any:      slices.ContainsFunc(plain, right),
		AnyExact: slices.ContainsFunc(plain, exact),
		Masked:   len(masked) > 0 && right(masked[0]),
		Guided:   chosen >= 0 && passing(r.Tests[visible:])(masked[chosen]),
	}
}

// visibleTests returns how many of n tests may guide a search, by the rule of
// the dataset's authors: three, or half of fewer than five.
func visibleTests(n int) int {
	if n >= 5 {
		return 3
	}
	return n / 2
}

func newSplit(d Data, outcomes []outcome, measures []Measure) Split {
	s := Split{Name: d.Name, Source: d.Source, Solved: map[Measure]string{}}
	numbers := map[string]int{}
	for _, r := range d.Records {
		program := r.Program.String()
		if _, seen := numbers[program]; !seen {
			numbers[program] = len(numbers)
		}
		s.Programs = append(s.Programs, numbers[program])
	}
	for _, measure := range measures {
		marks := slices.Repeat([]byte{'0'}, len(d.Records))
		for i := range marks {
			if outcomes[i][measure] {
				marks[i] = '1'
			}
		}
		s.Solved[measure] = string(marks)
	}
	return s
}
