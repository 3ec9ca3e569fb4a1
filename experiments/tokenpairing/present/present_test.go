package present

import (
	"fmt"
	"strings"
	"testing"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/figures"
	"pragrank/internal/recipe"
	"pragrank/section"
)

// stored returns a model's result on 100 test records, of which it missed the first few.
func stored(tokens, missed int, generated bool) result {
	split := tokenpairing.Split{Name: "test", Solved: map[tokenpairing.Measure]string{}}
	for i := range 100 {
		split.Programs = append(split.Programs, i/2)
	}
	for _, m := range tokenpairing.Measures() {
		split.Solved[m] = strings.Repeat("0", missed) + strings.Repeat("1", 100-missed)
	}
	s := model.Defaults()
	s.Tokens = tokens
	s.Width, s.Embedding, s.Rate = 512, 128, 0.001 // the talk's
	return result{
		Domain: fmt.Sprint(tokens), Data: tokenpairing.Result{Name: s.Name(), Settings: s, Splits: []tokenpairing.Split{split}},
		Recipes: []recipe.Recipe{{Simulated: generated, Params: recipe.Encode(tokenpairing.Defaults())}},
	}
}

type result = section.Result[tokenpairing.Result]

func build(t *testing.T, results ...result) (section.Section, error) {
	return Section(t.Context(), results, section.Defaults())
}

func TestGeneratedDataIsLabelledAndTestsNoClaim(t *testing.T) {
	s, err := build(t, stored(200, 2, true), stored(0, 12, true))
	if err != nil || len(s.Tables) != 5 || len(s.Claims) != 8 {
		t.Fatalf("%d tables, %d claims, error %v", len(s.Tables), len(s.Claims), err)
	}
	for _, table := range s.Tables {
		if table.Caveat != dataset.NotReal {
			t.Errorf("%s has the caveat %q", table.Name, table.Caveat)
		}
	}
	// Five clusters differ, all one way: p = 2/32, doubled by Holm for two tests.
	if row := fmt.Sprint(s.Tables[3].Rows[0]); !strings.Contains(row, "Model_81 top-1 -10.0") || !strings.HasSuffix(row, "0.125]") {
		t.Errorf("comparison = %s", row)
	}
	for _, f := range s.Figures {
		if svg, err := f.Draw(f.Caption).Render(figures.SVG); err != nil || !strings.Contains(string(svg), "not the real AlgoLisp") {
			t.Errorf("%s lacks the caveat, or has error %v", f.Name, err)
		}
	}
	for _, c := range s.Claims {
		if c.Verdict != section.NotTestable {
			t.Errorf("%s is %s", c.ID, c.Verdict)
		}
	}
}

func TestRealDataTestsTheClaims(t *testing.T) {
	s, err := build(t, stored(200, 2, false), stored(0, 30, false))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []section.Verdict{section.NotTestable, section.NotReproduced, section.NotTestable, section.WithinError} {
		if c := s.Claims[i]; c.Verdict != want {
			t.Errorf("%s is %s, want %s", c.ID, c.Verdict, want)
		}
	}
}

func TestANarrowerModelTestsNoClaim(t *testing.T) {
	narrow := stored(200, 2, false)
	narrow.Data.Settings.Width = 192
	if s, err := build(t, narrow); err != nil || s.Claims[3].Verdict != section.NotRun || !strings.Contains(s.Claims[3].Remark, "--width is 192, not 512") {
		t.Errorf("got %+v, %v", s.Claims[3], err)
	}
}
