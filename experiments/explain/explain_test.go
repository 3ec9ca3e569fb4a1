package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/internal/seed"
	"pragrank/ranking"
	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func run(d domains.Domain, examples ...string) (Result, error) {
	var said []rsa.Utterance
	for _, example := range examples {
		text, negative := strings.CutPrefix(example, "not ")
		said = append(said, rsa.Utterance{Text: text, Negative: negative})
	}
	return Run(d, "single", ranking.NewListener(d.Lexicon(), ranking.Single(d.Lexicon())), said)
}

func TestSmallLexiconInFractions(t *testing.T) {
	result, err := run(Small(), "001")
	if err != nil {
		t.Fatal(err)
	}
	// At the first turn the columns of L0 sum to 5/6, 5/6, 11/6 and 3/2. After 001 they sum to 5/6, 5/6 and 7/3.
	for turn, want := range [][][]float64{
		{{1, 0, 1, 0}, {0.5, 0, 0.5, 0}, {3. / 5, 0, 3. / 11, 0}, {11. / 16, 0, 5. / 16, 0}, {1, 0, 4, 0}},
		{{1, 0, 1}, {0.5, 0, 0.5}, {3. / 5, 0, 3. / 14}, {154. / 179, 0, 25. / 179}, {1, 0, 4}},
	} {
		got := result.Turns[turn]
		for i, m := range got.Matrices {
			if row := m.Cells[slices.Index(got.Examples, "01")]; !floats.EqualApprox(row, want[i], 1e-12) {
				t.Errorf("%s: %s has the row %v for 01, want %v", got.Heading(), m.Kind, row, want[i])
			}
		}
	}
	if second := result.Turns[1]; result.Turns[0].Given != "001" || slices.Contains(second.Examples, "10") {
		t.Errorf("got %+v", result)
	}
}

func TestANegativeExampleHasARowAtItsOwnTurnOnly(t *testing.T) {
	result, err := run(Small(), "not 01")
	if err != nil {
		t.Fatal(err)
	}
	// With its halves, the columns of L0 that it fits sum to 5/6 + 1/2 and 3/2 + 1/2.
	first, second := result.Turns[0], result.Turns[1]
	for i, want := range [][]float64{{0, 1, 0, 1}, {0, 0.5, 0, 0.5}, {0, 3. / 8, 0, 1. / 4}, {0, 0.6, 0, 0.4}} {
		if row := first.Matrices[i].Cells[5]; !floats.EqualApprox(row, want, 1e-12) {
			t.Errorf("%s has the row %v, want %v", first.Matrices[i].Kind, row, want)
		}
	}
	if !first.Outside || first.Examples[5] != "not 01" || slices.Contains(second.Examples, "not 01") {
		t.Errorf("got %+v", result)
	}
}

// numbered names a lexicon's rows and columns by number.
type numbered struct {
	domains.Domain
	lex *rsa.Lexicon
}

func (n numbered) Lexicon() *rsa.Lexicon    { return n.lex }
func (n numbered) ProgramName(w int) string { return fmt.Sprint(w) }
func (n numbered) ExampleName(u int) string { return fmt.Sprint(u) }
func (n numbered) Example(name string) (rsa.Example, error) {
	return n.lex.Example(int(name[0] - '0')), nil
}

func TestWhatIsShownAddsUp(t *testing.T) {
	checked := 0
	for i := range 200 {
		result, err := run(numbered{lex: rsatest.Random(seed.Rand(1, "", i), 6, 5, 0.45, rsa.Alternatives(i%2))}, "0", "1")
		if err != nil {
			continue // no program fits
		}
		checked++
		for _, turn := range result.Turns {
			l0, s1, l1 := turn.Matrices[1].Cells, turn.Matrices[2].Cells, turn.Matrices[3].Cells
			for u := range l0 {
				for w, cell := range l0[u] {
					column := 0.0
					for v := range l0 {
						column += l0[v][w]
					}
					if !(math.Abs(s1[u][w]*column-cell) < 1e-12 && math.Abs(floats.Sum(l1[u])-floats.Sum(l0[u])) < 1e-12) {
						t.Fatalf("lexicon %d: %+v", i, turn)
					}
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d lexicons were checked", checked)
	}
}

func TestRefusals(t *testing.T) {
	for want, examples := range map[string][]string{
		`no program fits: "111"`: {"111"}, "0s and 1s": {"x"}, "twice": {"01", "01"},
		`no program fits: "10"`: {"01", "10"},
	} {
		if _, err := run(Small(), examples...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", examples, err, want)
		}
	}
	if _, err := run(regex.FromGrammar()); err == nil || !strings.Contains(err.Error(), "823 programs") {
		t.Errorf("a large lexicon gave %v", err)
	}
}
