package solve_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/search"
	"pragrank/algolisp/solve"
	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
)

// A tally counts what became of descriptions.
type tally struct{ right, wrong, refused int }

// try solves each description of a file, and returns the tallies of those in and out of the model's scope.
func try(t *testing.T, path string) (in, out tally) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields, into := strings.Split(strings.TrimSuffix(line, "\n"), "\t"), &in
		if fields[0] == "out" {
			into = &out
		}
		want, _ := algolisp.ParseValue([]byte(fields[3])) // nil if there is no right result
		switch got, err := result(t, fields[1], fields[2]); {
		case err != nil:
			into.refused++
		case want != nil && algolisp.Equal(got, want):
			into.right++
		default:
			into.wrong++
			t.Logf("%q is %s", fields[1], algolisp.Format(got))
		}
	}
	t.Logf("%s: in scope %+v, out of scope %+v", path, in, out)
	return in, out
}

func result(t *testing.T, text, input string) (algolisp.Value, error) {
	in, err := algolisp.ParseInput([]byte(input))
	if err != nil {
		t.Fatal(err)
	}
	task, err := solve.NewTask(embedded(t), text, in, nil)
	if err != nil {
		return nil, err
	}
	s, err := task.Solve(search.DefaultWidth)
	if err != nil {
		return nil, err
	}
	return algolisp.Evaluate(s.Program, s.Args, in)
}

// The calibration set helped to choose when to refuse, and the reserve did not. Both are model-written.
func TestEverydayWordsAreSolvedAndTheRestRefused(t *testing.T) {
	for _, path := range []string{"testdata/calibration.tsv", "testdata/reserve.tsv"} {
		if in, out := try(t, path); in.wrong > 1 || in.refused > in.right/7 || out.wrong > out.refused/10 {
			t.Errorf("%s: in scope %+v, out of scope %+v", path, in, out)
		}
	}
}

func TestAnswersToRealDescriptionsAreRight(t *testing.T) {
	path := datatest.Path(t, replaydata.AlgoLispDev)
	var got tally
	_, err := dataset.Selection{Path: path, Part: dataset.HeldOut}.Scan(t.Context(), 0, func(l dataset.Line) error {
		task, err := solve.NewTask(embedded(t), strings.Join(l.Text, " "), nil, nil)
		if err != nil {
			return err
		}
		switch s, err := task.Solve(search.DefaultWidth); {
		case errors.Is(err, solve.ErrRefused):
			got.refused++
		case err == nil && l.Judge(s.Program) == nil:
			got.right++
		default:
			got.wrong++
		}
		return nil
	})
	if err != nil || got.wrong > got.right/100 || got.refused > got.right/10 {
		t.Errorf("of the held-out descriptions: %+v, with the error %v", got, err)
	}
}
