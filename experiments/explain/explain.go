// Package explain writes out the matrices of RSA for a small lexicon, turn by
// turn, as in the paper's Figures 2 and 3.
//
// Each matrix has a row for each example that could come next, and a column for
// each program that still fits. The numbers are read from the listeners that
// every other experiment uses.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/rsa"
)

// The largest lexicon whose matrices can still be read.
const (
	MaxPrograms = 24
	MaxExamples = 40
)

// A Result is the matrices before each example given, and after the last.
type Result struct {
	Ranking string `json:"ranking"` // the global ranking's name
	Turns   []Turn `json:"turns"`
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	for _, t := range r.Turns {
		for _, m := range t.Matrices {
			if len(m.Cells) != len(t.Examples) || slices.ContainsFunc(m.Cells, func(row []float64) bool { return len(row) != len(t.Programs) }) {
				return fmt.Errorf("its matrix %s has the wrong size", m.Kind)
			}
		}
	}
	return nil
}

// A Turn has a row for each example that could come next, and a column for
// each program that fits the earlier ones.
type Turn struct {
	Earlier  []string `json:"earlier"`
	Given    string   `json:"given"` // the example that did come next; empty at the last turn
	Examples []string `json:"examples"`
	Programs []string `json:"programs"`
	Matrices []Matrix `json:"matrices"` // one of each Kind, in their order
	// Outside says that Given is from outside the lexicon. It has the last row. It is
	// an alternative only when it is said, so the other rows leave it out.
	Outside bool `json:"outside,omitempty"`
}

// A Kind says what a matrix's cells are.
type Kind string

// The kinds of matrix.
const (
	M       Kind = "M"       // 1 where the program is consistent with the example
	L0      Kind = "L0"      // M, with each row summing to 1
	S1      Kind = "S1"      // L0, with each column summing to 1
	L1      Kind = "L1"      // the product of S1 over the turns so far, with each row summing to 1
	Ranking Kind = "ranking" // the program's place in the global ranking, from 1; tied programs share one
)

// A Matrix has Cells[row][column], which is 0 wherever M is.
type Matrix struct {
	Kind  Kind        `json:"kind"`
	Cells [][]float64 `json:"cells"`
}

// Top reports whether a cell of a listener's matrix is among the best of its row.
func (m Matrix) Top(row, column int) bool {
	cell := m.Cells[row][column]
	return cell > 0 && !slices.ContainsFunc(m.Cells[row], func(other float64) bool {
		if m.Kind == Ranking {
			return 0 < other && other < cell
		}
		return other > cell
	})
}

// Heading returns such as "Turn 2, after 001".
func (t Turn) Heading() string {
	if len(t.Earlier) == 0 {
		return "Turn 1"
	}
	return fmt.Sprintf("Turn %d, after %s", len(t.Earlier)+1, strings.Join(t.Earlier, ", "))
}

// Small returns a lexicon like that of the paper's Figure 2. It has the three
// regexes that the text names, and one more.
func Small() domains.Domain {
	d, err := regex.FromLists("regex-small", []string{"0+1{1}", "0{2}1+", "0+1*", "[01]*0+"}, []string{"0", "01", "10", "001", "0011"})
	if err != nil {
		panic("explain: " + err.Error())
	}
	return d
}

// Check refuses a lexicon that is too large to show.
func Check(lex *rsa.Lexicon) error {
	if lex.Programs() > MaxPrograms || lex.Examples() > MaxExamples {
		return fmt.Errorf("the lexicon has %d programs and %d examples, and explain shows at most %d and %d: "+
			"give a smaller --lexicon, or fewer --patterns and --strings, or use synth",
			lex.Programs(), lex.Examples(), MaxPrograms, MaxExamples)
	}
	return nil
}

// Run explains the examples, beside the listener of a global ranking.
func Run(d domains.Domain, rankingName string, ranked rsa.Ranker, examples []rsa.Utterance) (Result, error) {
	lex := d.Lexicon()
	if err := Check(lex); err != nil {
		return Result{}, err
	}
	e := explainer{domain: d, listener: rsa.NewPragmatic(lex), fitting: rsa.NewSet(lex.Programs())}
	e.fitting.Fill(lex.Programs())
	e.places = places(ranked, e.fitting)
	result := Result{Ranking: rankingName, Turns: []Turn{e.turn()}}
	for i, said := range examples {
		if err := e.hear(said, &result.Turns[i]); err != nil {
			return Result{}, err
		}
		result.Turns = append(result.Turns, e.turn())
	}
	return result, nil
}

// places returns each program's place in a global ranking.
func places(ranked rsa.Ranker, all rsa.Set) []float64 {
	ranked.Reset()
	ranked.Hear(rsa.Example{Number: rsa.Outside, Programs: all})
	order := ranked.Best(all.Count())
	places := make([]float64, len(order))
	for _, c := range order {
		places[c.Program] = float64(1 + slices.IndexFunc(order, func(o rsa.Candidate) bool { return o.Score == c.Score }))
	}
	return places
}

type explainer struct {
	domain   domains.Domain
	places   []float64
	listener *rsa.Pragmatic
	fitting  rsa.Set
	earlier  []string
}

func (e *explainer) exampleName(u int) string {
	return domains.Shown(e.domain, e.domain.Lexicon().Example(u))
}

// hear takes the example that is given at turn t.
func (e *explainer) hear(said rsa.Utterance, t *Turn) error {
	u, err := domains.Typed(e.domain, said)
	if err != nil {
		return err
	}
	t.Given, t.Outside = domains.Shown(e.domain, u), u.Number == rsa.Outside
	if slices.Contains(e.earlier, t.Given) {
		return fmt.Errorf("the example %q is given twice", t.Given)
	}
	if t.Outside {
		e.addRow(t, u)
	}
	if e.listener.Hear(u) == rsa.None {
		return fmt.Errorf("no program fits: %q rules out the last one", t.Given)
	}
	e.fitting.Intersect(u.Programs)
	e.earlier = append(e.earlier, t.Given)
	return nil
}

// rows returns the speaker's alternatives: after the first turn, those that some program still fits.
func (e *explainer) rows() (rows []int) {
	lex := e.domain.Lexicon()
	for u := range lex.Examples() {
		spent := lex.Alternatives() == rsa.UnusedExamples && slices.Contains(e.earlier, e.exampleName(u))
		if len(e.earlier) == 0 || e.listener.Fits(u) > 0 && !spent {
			rows = append(rows, u)
		}
	}
	return rows
}

func (e *explainer) turn() Turn {
	t := Turn{Earlier: slices.Clone(e.earlier), Matrices: []Matrix{{Kind: M}, {Kind: L0}, {Kind: S1}, {Kind: L1}, {Kind: Ranking}}}
	for w := range e.fitting.All() {
		t.Programs = append(t.Programs, e.domain.ProgramName(w))
	}
	for _, u := range e.rows() {
		e.addRow(&t, e.domain.Lexicon().Example(u))
	}
	return t
}

// addRow adds an example that could come next.
func (e *explainer) addRow(t *Turn, u rsa.Example) {
	columns, next := slices.Collect(e.fitting.All()), rsa.NewPragmatic(e.domain.Lexicon())
	row := len(t.Examples)
	t.Examples = append(t.Examples, domains.Shown(e.domain, u))
	for i := range t.Matrices {
		t.Matrices[i].Cells = append(t.Matrices[i].Cells, make([]float64, len(columns)))
	}
	next.Follow(e.listener, u)
	fits := next.Best(len(columns))
	for _, c := range fits {
		w, literal := c.Program, 1/float64(len(fits))
		for i, cell := range [...]float64{1, literal, e.speaker(u, w, literal), c.Score, e.places[w]} {
			t.Matrices[i].Cells[row][slices.Index(columns, w)] = cell
		}
	}
}

// speaker returns S1's probability of u for program w, to which L0 then gives the probability literal.
func (e *explainer) speaker(u rsa.Example, w int, literal float64) float64 {
	lex := e.domain.Lexicon()
	chances := e.listener.Speaker(nil, w, rsa.S1, lex.Alternatives())
	if u.Number != rsa.Outside {
		return chances[u.Number]
	}
	total := literal
	for v, chance := range chances {
		if chance > 0 {
			total += 1 / float64(e.listener.Fits(v))
		}
	}
	return literal / total
}
