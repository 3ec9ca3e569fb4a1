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
	source := model.Source{Generated: generated, Real: !generated}
	split := tokenpairing.Split{Name: "test", Source: source, Solved: map[tokenpairing.Measure]string{}}
	for i := range 100 {
		split.Programs = append(split.Programs, i/2)
	}
	for _, m := range tokenpairing.Measures() {
		split.Solved[m] = strings.Repeat("0", missed) + strings.Repeat("1", 100-missed)
	}
	s := tokenpairing.TalkSettings()
	s.Tokens = tokens
	return result{
		Domain: fmt.Sprint(tokens), Data: tokenpairing.Result{Name: s.Name(), Settings: s, History: model.History{Train: source}, Splits: []tokenpairing.Split{split}},
		Recipes: []recipe.Recipe{{Simulated: generated, Params: recipe.Encode(tokenpairing.Defaults())}},
	}
}

type result = section.Result[tokenpairing.Result]

func build(t *testing.T, results ...result) (section.Section, error) {
	return Section(t.Context(), results, section.Defaults())
}

func TestGeneratedDataIsLabelledAndTestsNoClaim(t *testing.T) {
	s, err := build(t, stored(200, 2, true), stored(0, 12, true))
	if err != nil || len(s.Tables) != 5 || len(s.Claims) != 12 {
		t.Fatalf("%d tables, %d claims, error %v", len(s.Tables), len(s.Claims), err)
	}
	for _, table := range s.Tables {
		if table.Caveat != dataset.NotReal {
			t.Errorf("%s has the caveat %q", table.Name, table.Caveat)
		}
	}
	// Five clusters differ, all one way: p = 2/32, doubled by Holm for two tests.
	if row := fmt.Sprint(s.Tables[3].Rows[0]); !strings.Contains(row, "Model_81 top-1 -10.0") || !strings.Contains(row, " 0.125 ") {
		t.Errorf("comparison = %s", row)
	}
	for _, f := range s.Figures {
		if svg, err := f.Draw(f.Caption).Render(figures.SVG); err != nil || !strings.Contains(string(svg), "not the real AlgoLisp") {
			t.Errorf("%s lacks the caveat, or has error %v", f.Name, err)
		}
	}
	for _, c := range s.Claims {
		if c.Verdict != section.NotRun {
			t.Errorf("%s is %s", c.ID, c.Verdict)
		}
	}
}

func TestRealDataTestsTheClaims(t *testing.T) {
	s, err := build(t, stored(200, 2, false), stored(0, 30, false))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []section.Verdict{section.NotRun, section.NotReproduced, section.NotRun, section.WithinError} {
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

// fromDev returns the results of a model that learned from the real dev split, one for each seed.
func fromDev(tokens int, missed ...int) (results []result) {
	for seed, n := range missed {
		r := stored(tokens, n, false)
		r.Data.History.Train.Part, r.Data.Settings.Seed = dataset.Learning, uint64(seed)
		r.Data.Name += fmt.Sprint("-dev-seed", seed)
		r.Domain = r.Data.Name
		results = append(results, r)
	}
	return results
}

func TestModelsOfDevTestEffectsButNoAccuracy(t *testing.T) {
	const pairing = 8
	for want, unpaired := range map[section.Verdict][]int{section.WithinError: {40, 42, 44}, section.NotReproduced: {2, 42, 82}} {
		s, err := build(t, append(fromDev(200, 2, 4, 6), fromDev(0, unpaired...)...)...)
		if c := s.Claims[pairing]; err != nil || c.Verdict != want || !strings.HasPrefix(c.Ours.String(), "+38.0") {
			t.Errorf("with %v missed, the claim is %+v, error %v", unpaired, c, err)
		}
		if c := s.Claims[3]; c.Verdict != section.NotRun || !strings.Contains(c.Remark, "needs the train split") {
			t.Errorf("got %+v", c)
		}
		if accuracy := s.Tables[0]; len(accuracy.Rows) != 2 || !strings.Contains(accuracy.Caveat, "an eighth of the talk's data") {
			t.Errorf("the table has the rows %v and the caveat %q", accuracy.Rows, accuracy.Caveat)
		}
	}
}

func TestTheCaveatHasBothKindsOfData(t *testing.T) {
	r := stored(200, 2, false)
	r.Data.History.Train, r.Recipes[0].Simulated = model.Source{Generated: true}, true
	if s, err := build(t, r); err != nil || s.Tables[0].Caveat != "judged on the real AlgoLisp; learned from generated data" || s.Claims[3].Verdict != section.NotRun {
		t.Errorf("got %q, %s, %v", s.Tables[0].Caveat, s.Claims[3].Verdict, err)
	}
}
