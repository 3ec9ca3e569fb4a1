package custom_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pragrank/domains/custom"
	"pragrank/rsa"
)

func TestRowsThatOnlyFilterStayOutsideTheLexicon(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ programs, column int }{{1, 0}, {3, 3}, {64, 0}, {64, 64}, {130, 63}, {130, 64}} {
		var header []string
		cells := make([][]string, 3)
		for w := range c.programs {
			header = append(header, fmt.Sprint("p", w))
			for u := range cells {
				cells[u] = append(cells[u], fmt.Sprint(r.IntN(2)))
			}
		}
		line := func(name string, cells []string, mark string) string {
			return name + "," + strings.Join(slices.Insert(slices.Clone(cells), c.column, mark), ",") + "\n"
		}
		text := line("example", header, "is_alternative") +
			line("a", cells[0], "1") + line("b", cells[1], "False") + line("c", cells[2], "True")
		d, _, err := custom.Read(t.Context(), "lexicon.csv", strings.NewReader(text), rsa.AllExamples)
		if err != nil || d.Lexicon().Programs() != c.programs || d.Lexicon().Examples() != 2 {
			t.Fatalf("%+v: %v, or the wrong size", c, err)
		}
		for row, number := range []int{0, rsa.Outside, 1} {
			name, want := "abc"[row:row+1], rsa.NewSet(c.programs)
			for w, cell := range cells[row] {
				if cell == "1" && d.ProgramName(w) == header[w] {
					want.Add(w)
				}
			}
			u, err := d.Example(name)
			if err != nil || u.Number != number || !slices.Equal(u.Programs, want) ||
				number < 0 && u.Said.Text != name {
				t.Errorf("%+v: example %s is %+v, %v", c, name, u, err)
			}
		}
	}
}

func TestALexiconNeedsAnAlternativeAndAProgram(t *testing.T) {
	for text, want := range map[string]string{
		"example,p,is_alternative\na,1,0\n": "0 in every row",
		"example,is_alternative\na,1\n":     "names no program",
	} {
		_, _, err := custom.Read(t.Context(), "lexicon.csv", strings.NewReader(text), rsa.AllExamples)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
