package talk_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/figures"
	"pragrank/internal/report/section"
	"pragrank/internal/report/talk"
	"pragrank/internal/results"
)

// stored returns a model's result on 100 test records, of which it missed the first few.
func stored(tokens, missed int, generated bool) results.Stored {
	split := tokenpairing.Split{Name: "test", Solved: map[tokenpairing.Measure]string{}}
	for i := range 100 {
		split.Programs = append(split.Programs, i/2)
	}
	for _, m := range tokenpairing.Measures() {
		split.Solved[m] = strings.Repeat("0", missed) + strings.Repeat("1", 100-missed)
	}
	s := model.Defaults()
	s.Tokens = tokens
	data, _ := json.Marshal(tokenpairing.Result{Name: s.Name(), Settings: s, Splits: []tokenpairing.Split{split}})
	params, _ := json.Marshal(tokenpairing.Defaults())
	return results.Stored{Header: results.Header{Experiment: talk.Experiment, Domain: fmt.Sprint(tokens), Simulated: generated, Params: params}, Data: data, Path: s.Name()}
}

func build(t *testing.T, files ...results.Stored) (s section.Section, err error) {
	err = talk.Build(t.Context(), section.NewRun(section.Defaults(), files), &s)
	return s, err
}

func TestGeneratedDataIsLabelledAndTestsNoClaim(t *testing.T) {
	s, err := build(t, stored(200, 2, true), stored(0, 12, true))
	if err != nil || len(s.Tables) != 5 || len(s.Claims) != 8 {
		t.Fatalf("%d tables, %d claims, error %v", len(s.Tables), len(s.Claims), err)
	}
	for _, table := range s.Tables {
		if table.Caveat != talk.NotReal {
			t.Errorf("%s has the caveat %q", table.Name, table.Caveat)
		}
	}
	// Five clusters differ, all one way: p = 2/32, doubled by Holm for two tests.
	if row := fmt.Sprint(s.Tables[3].Rows[0]); !strings.Contains(row, "Model_81 top-1 -10.0") || !strings.HasSuffix(row, "0.125]") {
		t.Errorf("comparison = %s", row)
	}
	for _, f := range s.Figures {
		if svg, err := f.Draw(f.Caption).Render(figures.SVG); err != nil || !strings.Contains(string(svg), talk.NotReal) {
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

func TestDamagedOutcomesAreRefused(t *testing.T) {
	file := stored(200, 2, true)
	file.Data = json.RawMessage(strings.Replace(string(file.Data), `"001`, `"`, 1))
	if _, err := build(t, file); !errors.Is(err, results.ErrDamaged) {
		t.Errorf("error %v, want ErrDamaged", err)
	}
}
