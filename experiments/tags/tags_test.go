package tags

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pragrank/internal/nn"
	"pragrank/internal/nn/nntest"
	"pragrank/replaydata/datatest"
)

// invented returns problems with three tags. If told is set, a statement has a word for each of its tags.
func invented(n int, told bool) []Problem {
	r := rand.New(rand.NewPCG(1, 2))
	problems := make([]Problem, n)
	for i := range problems {
		p := &problems[i]
		p.Contest = fmt.Sprint(i / 2)
		for range 6 {
			p.Words = append(p.Words, fmt.Sprint("w", r.IntN(30)))
		}
		for _, tag := range []string{"dp", "graphs", "math"} {
			if r.IntN(3) > 0 {
				continue
			}
			if p.Tags = append(p.Tags, tag); told {
				p.Words = append(p.Words, "about-"+tag, "uses-"+tag)
			}
		}
	}
	return problems
}

func crossValidate(t *testing.T, problems []Problem, p Params) (Result, map[string]float64) {
	t.Helper()
	r, err := Run(t.Context(), problems, p)
	if err = errors.Join(err, r.Validate()); err != nil {
		t.Fatal(err)
	}
	scores := map[string]float64{}
	for _, m := range r.Methods {
		scores[m.Name] = Count(r.Truth, m.Predicted).MacroF1(len(r.Tags))
	}
	return r, scores
}

func TestMethodsLearnWhatCanBeLearned(t *testing.T) {
	_, scores := crossValidate(t, invented(400, true), Params{Folds: 2, Methods: Methods()[1:]})
	for method, f1 := range scores {
		if f1 < 0.9 {
			t.Errorf("%s scores %.3f where words give the tags away", method, f1)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	one, _ := crossValidate(t, invented(30, false), Params{Folds: 2, Methods: Methods(), Workers: 1})
	several, _ := crossValidate(t, invented(30, false), Params{Folds: 2, Methods: Methods(), Workers: 3})
	if !reflect.DeepEqual(one, several) {
		t.Error("the result depends on the workers")
	}
}

// The two problems of a contest are made twins. A method that saw one of them,
// or a test fold's tags, would do better than saying yes to all.
func TestNothingLeaksFromTheTestFolds(t *testing.T) {
	problems := invented(240, false)
	for i := 0; i < len(problems); i += 2 {
		problems[i].Words = append(problems[i].Words, fmt.Sprint("story", i))
		problems[i+1] = problems[i]
	}
	_, scores := crossValidate(t, problems, Params{Folds: 2, Methods: Methods()})
	for method, f1 := range scores {
		if f1 > scores[AlwaysYes]+0.03 {
			t.Errorf("%s scores %.3f on noise, and always-yes %.3f", method, f1, scores[AlwaysYes])
		}
	}
}

func TestMacroF1(t *testing.T) {
	// Tag 0 has precision 1/2 and recall 1/2, tag 1 has 2/3 and 1, and tag 2 never occurs.
	tally := Count([]Set{0b01, 0b11, 0b10}, []Set{0b11, 0b10, 0b11})
	if got, want := tally.MacroF1(3), (0.5+0.8+0)/3; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNetworkGradients(t *testing.T) {
	train := []example{{words: []string{"x", "y", "x"}, tags: 1}, {words: []string{"z", "y"}, tags: 2}, {tags: 3}}
	for _, build := range []func(*nn.Params, vocabulary, int, *rand.Rand) network{newBagOfWords, transformerSize{width: 8, heads: 2, length: 3}.build} {
		var params nn.Params
		net := build(&params, newVocabulary(statements(train), 1), 2, rand.New(rand.NewPCG(1, 2)))
		batch, loss := each(statements(train), net.encode), newLoss(train, 2)
		nntest.CheckGradients(t, &params, func(tape *nn.Tape) float64 {
			return loss.of(net.forward(tape, batch, rand.New(rand.NewPCG(3, 4))), truth(train))
		})
	}
}

// At the optimum, each weight is its freedom times minus the slope of the loss.
func TestRegressionReachesItsOptimum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	rows, yes, freedom := make([][]feature, 100), make([]bool, 100), []float32{1, 0.5}
	for i := range rows {
		rows[i] = []feature{{0, r.Float32()}, {1, r.Float32()}}
		yes[i] = rows[i][0].value > 0.5+r.Float32()/2
	}
	m := fitRegression(rows, yes, freedom, 1, r)
	positive, negative := balance(yes)
	for id, weight := range m.weights {
		want := 0.0
		for i, x := range rows {
			pull := -negative * sigmoid(m.score(x))
			if yes[i] {
				pull = positive * sigmoid(-m.score(x))
			}
			want += pull * float64(x[id].value*freedom[id])
		}
		if math.Abs(float64(weight)-want) > 0.02*(1+math.Abs(want)) {
			t.Errorf("weight %d is %v, and the optimum needs %v", id, weight, want)
		}
	}
}

func TestRunRefusesAndStops(t *testing.T) {
	if _, err := Run(t.Context(), invented(10, true), Defaults()); err == nil {
		t.Error("five contests were cross-validated")
	}
	ctx, cancel := context.WithCancel(t.Context())
	p := Defaults()
	p.Progress = func(int, int) { cancel() }
	if _, err := Run(ctx, invented(100, true), p); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestRowsAreRead(t *testing.T) {
	got, err := appendProblems(nil, []byte(",description,tags,rating\n7/B1,sum $$$ n $$$,\"['dp', 'two pointers']\",800.0\n"))
	if want := []Problem{{"7", []string{"sum", "n"}, []string{"dp", "two pointers"}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

// The two figures were computed independently, on folds of their own.
func TestBaselinesOnThePublicData(t *testing.T) {
	problems, err := Load(t.Context(), datatest.Store(t))
	if err != nil {
		t.Fatal(err)
	}
	r, scores := crossValidate(t, problems, Params{Folds: 5, Methods: []string{AlwaysYes, Logistic}, Seed: 1})
	if len(r.Truth) != 2193 || len(r.Tags) != 20 || slices.Contains(r.Truth, 0) {
		t.Errorf("read %d problems with the tags %q", len(r.Truth), r.Tags)
	}
	if math.Abs(scores[AlwaysYes]-0.1964) > 0.0001 || math.Abs(scores[Logistic]-0.416) > 0.01 {
		t.Errorf("got %v, want 0.1964 and about 0.416", scores)
	}
}
