package ranking

import (
	"math"
	"strings"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestBadSettingsAreRefused(t *testing.T) {
	d, lex := acyclic(t), rsatest.Lexicon(rsa.AllExamples, "11")
	errOf := func(_ any, err error) error { return err }
	anneal := func(s AnnealSettings) error { return errOf(Anneal(t.Context(), d, s, 1)) }
	neural := func(s NeuralSettings) error {
		return errOf(Neural(t.Context(), d, octal{}, NeuralRun{NeuralSettings: s}))
	}
	if err := (Ranking{-1, 0}).Check(lex); err != nil {
		t.Errorf("a good ranking got the error %v", err)
	}
	for _, c := range []struct {
		want string
		err  error
	}{
		{"window", anneal(AnnealSettings{0, 2, 1, 1})},
		{"patience", anneal(AnnealSettings{1, 1, 1, 1})},
		{"threshold", anneal(AnnealSettings{1, 2, -1, 1})},
		{"max-draws", anneal(AnnealSettings{1, 2, 1, 0})},
		{"networks", neural(NeuralSettings{-1, 1})},
		{"epochs", neural(NeuralSettings{1, 0})},
		{"length", errOf(NewDataset(t.Context(), lex, 0, 1))},
		{"the ranking has 3 scores", Ranking{1, 2, 3}.Check(lex)},
		{"the score of program 1", Ranking{1, math.NaN()}.Check(lex)},
		{"the score of program 0", Ranking{math.Inf(-1), 1}.Check(lex)},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got the error %v, want one that starts with %q", c.err, c.want)
		}
	}
}

func TestAgreementPanicsForAnotherSize(t *testing.T) {
	defer func() {
		if got, _ := recover().(string); !strings.HasPrefix(got, "ranking: ") {
			t.Errorf("got the panic %q, want one of this package's", got)
		}
	}()
	acyclic(t).Agreement(Ranking{1})
}
