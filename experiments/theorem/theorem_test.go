package theorem

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pragrank/internal/kernel/kerneltest"
	"pragrank/rsa"
)

func TestOneRankingExplainsEveryListener(t *testing.T) {
	cases := map[string]Params{
		"the paper's sizes":      {Lexicons: 200, MinSize: 10, MaxSize: 20, P: 0.5, Listeners: 100},
		"past float64's range":   {Lexicons: 10, MinSize: 4, MaxSize: 12, P: 0.25, Listeners: 3000},
		"more than a word a row": {Lexicons: 2, MinSize: 65, MaxSize: 140, P: 0.1, Listeners: 20},
	}
	kerneltest.EachPath(t, func(t *testing.T) {
		for name, p := range cases {
			done := 0
			p.Progress = func(n, _ int) { done = n }
			got, err := Run(t.Context(), p)
			if err != nil || got.Violations != 0 || got.Listeners != p.Lexicons*p.Listeners || done != p.Lexicons {
				t.Errorf("%s: got %+v, %v after progress to %d", name, got, err, done)
			}
			if want := 1 - math.Pow(0.05, 1/float64(p.Lexicons)); math.Abs(got.Bound-want) > 1e-9 {
				t.Errorf("%s: the bound is %v, want %v", name, got.Bound, want)
			}
		}
	})
}

// triangle has three examples, each consistent with two of three programs.
func triangle() *rsa.Lexicon {
	return rsa.NewLexicon(3, []rsa.Set{{0b011}, {0b110}, {0b101}}, rsa.AllExamples)
}

func TestPlantedCycleIsReported(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		var c checker
		c.reset(triangle())
		if failed, _ := c.unexplained(t.Context(), 3); len(failed) > 0 {
			t.Fatalf("the true listeners %v are reported", failed)
		}
		// Example u now prefers program u to u+1, by little, all the way round.
		for u := range 3 {
			c.listener.Column(u)[u] *= 1 + 1e-6
		}
		for _, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			if copy(c.order, order); c.explained() {
				t.Errorf("the ranking %v explains a cycle", order)
			}
		}
		if failed, _ := c.unexplained(t.Context(), 3); !reflect.DeepEqual(failed, []int{1, 2, 3}) {
			t.Errorf("reported the listeners %v, want all three", failed)
		}
	})
}

func TestRecordKeepsTheFirstLexicons(t *testing.T) {
	var r Result
	for i := 11; i >= 0; i-- {
		r.record(i, triangle(), []int{4, 7})
	}
	want := Counterexample{Lexicon: 0, Listener: 4, Rows: []string{"110", "011", "101"}}
	if diff := cmp.Diff(want, r.Counterexamples[0]); diff != "" || r.Violating != 12 || r.Violations != 24 || len(r.Counterexamples) != 10 {
		t.Errorf("got %+v\n%s", r, diff)
	}
}

func TestRunRefuses(t *testing.T) {
	cases := map[string]func(*Params){
		"lexicons must":            func(p *Params) { p.Lexicons = 0 },
		"listeners must":           func(p *Params) { p.Listeners = -1 },
		"p must":                   func(p *Params) { p.P = math.NaN() },
		"min-size must":            func(p *Params) { p.MinSize = -3 },
		"min-size 30 is above":     func(p *Params) { p.MinSize = 30 },
		"max-size must be below 8": func(p *Params) { p.MinSize = 3 },
	}
	for want, change := range cases {
		p := Defaults()
		change(&p)
		if _, err := Run(t.Context(), p); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := Defaults()
	p.Progress = func(int, int) { cancel() }
	if _, err := Run(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want context.Canceled", err)
	}
}

func BenchmarkRun(b *testing.B) {
	p := Defaults()
	p.Workers = 1
	for b.Loop() {
		if _, err := Run(b.Context(), p); err != nil {
			b.Fatal(err)
		}
	}
}
