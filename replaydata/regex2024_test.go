package replaydata_test

import (
	"math"
	"regexp"
	"testing"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
	"pragrank/rsa"
)

func TestRegex2024(t *testing.T) {
	datatest.Read(t, replaydata.Regex2024Log) // skips the test if the folder lacks it
	d, err := replaydata.LoadRegex2024(t.Context(), datatest.Store(t), 1)
	if err != nil {
		t.Fatal(err)
	}
	log, err := replaydata.LoadRegex2024Log(t.Context(), datatest.Store(t), d)
	if err != nil {
		t.Fatal(err)
	}
	lex := d.Lexicon()
	// The logs are a fair test only while the way of sampling stays as it was before any listener but L0 met them.
	const checksum = "13b9b4aaa7665799fb3750eb2bc32fac591e947b1583d10abcd65c5fc0d6bb03"
	if got := lex.Checksum(); got != checksum {
		t.Errorf("the lexicon's checksum is %s, want %s", got, checksum)
	}

	targets, people, negatives := map[int]bool{}, map[string]bool{}, 0
	for _, in := range log.Interactions {
		targets[in.Target], people[in.Participant] = true, true
		target := regexp.MustCompile(`^(?:` + d.ProgramName(in.Target) + `)$`)
		for _, u := range in.Examples {
			said := domains.UtteranceOf(d, u)
			if !u.Programs.Has(in.Target) || target.MatchString(said.Text) == said.Negative {
				t.Errorf("%+v is false of %s", said, target)
			}
			if said.Negative {
				negatives++
			}
		}
	}
	got, want := [...]int{lex.Programs(), len(targets), len(people), negatives}, [...]int{25468, 340, 11, 691}
	if size := sizes([]game.Log{log}); got != want || size != "human H 340/2470; " {
		t.Errorf("programs, targets, people and negative examples are %v, want %v; the log is %s", got, want, size)
	}

	progress, err := log.Play(t.Context(), lex, func() rsa.Listener { return rsa.NewLiteral(lex) }, game.OneOrder, 0)
	if err != nil {
		t.Fatal(err)
	}
	for turn, want := range map[int]float64{1: 0.018904, 2: 0.038752, 3: 0.099451, 5: 0.228044, math.MaxInt: 0.407261} {
		got := 0.0
		for _, p := range progress {
			got += p.By(turn) / float64(len(progress))
		}
		if math.Abs(got-want) > 1e-6 {
			t.Errorf("L0 has %.7f by turn %d, want %.6f", got, turn, want)
		}
	}
}
