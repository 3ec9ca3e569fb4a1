package study

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/game"
	"pragrank/internal/seed"
	"pragrank/ranking"
	"pragrank/rsa"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func said(text string) rsa.Utterance { return rsa.Utterance{Text: text} }

// tiny has regexes that 01, 001 and 0011 cannot all tell apart.
func tiny() domains.Domain {
	return must(regex.FromLists("tiny", []string{"0+1+", "0*1*", "0+1*", "[01]+"}, []string{"01", "001", "0011", "0", "1", "10"}))
}

func pairOf(d domains.Domain) [2]Robot {
	lex := d.Lexicon()
	single := ranking.NewListener(lex, ranking.Single(lex))
	return [2]Robot{{Name: "single", Listener: single}, {Name: "L0", Listener: rsa.NewLiteral(lex)}}
}

var small = Params{Targets: 2, Turns: 3, Participants: 5, Ties: Redraw}

func open(t *testing.T, path string) *Study {
	t.Helper()
	s, err := Open(path, tiny(), pairOf(tiny()), small)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

// joinHard admits a participant whose first robot is single and cannot guess their target from 01, 001 or 0011.
func joinHard(s *Study) string {
	for i := 0; ; i++ {
		if first := s.plan(seed.Rand(1, "", i), small.Targets)[0]; first.Target == "[01]+" && first.Listener == "single" {
			id := NewID()
			return must(id, s.join(id, Admission{}, seed.Rand(1, "", i)))
		}
	}
}

func begin(t *testing.T) (s *Study, path, id string) {
	path = filepath.Join(t.TempDir(), "new", "record.jsonl")
	s = open(t, path)
	id = joinHard(s)
	check(t, s.Say(id, 1, 1, said(" 01 ")))
	return s, path, id
}

func TestRefusalsChangeNothing(t *testing.T) {
	s, path, id := begin(t)
	before := must(os.ReadFile(path))
	for _, c := range []struct {
		n, turn    int
		text, want string
	}{
		{1, 2, " ", "Type an example"},
		{1, 2, "012", "Use only 0 and 1. Character 3 is “2”."},
		{1, 2, "0\u00a01", "Character 2 is a space."},
		{1, 2, "1.0", "Character 2 is “.”."},
		{1, 2, `""`, "The empty string does not match"},
		{1, 2, strings.Repeat("0", MaxExampleLength+1), "at most 40"},
		{1, 2, "01", "already given"},
		{1, 1, "001", "out of date"},
		{1, 3, "001", "out of date"},
		{2, 1, "001", "no such"},
		{0, 1, "001", "no such"},
	} {
		if err := s.Say(id, c.n, c.turn, said(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Say(%d, %d, %q) = %v, want %q", c.n, c.turn, c.text, err, c.want)
		}
	}
	if err := s.Say(keyOf(id), 1, 2, said("001")); !errors.Is(err, ErrUnknown) {
		t.Errorf("the record's name for a participant served as an id: %v", err)
	}
	if after := must(os.ReadFile(path)); string(after) != string(before) || strings.Contains(string(after), id) {
		t.Errorf("the record changed, or holds the id:\n%s", after)
	}
	if _, err := s.accept(said("10"), "0+1*"); err == nil || !strings.Contains(err.Error(), "cannot begin with") {
		t.Errorf("a false example gave %v", err)
	}
}

func TestRetriesCountOnce(t *testing.T) {
	s, path, id := begin(t)
	var retries sync.WaitGroup
	for range 8 {
		retries.Go(func() {
			err := errors.Join(s.Say(id, 1, 2, said("001")), s.Say(id, 1, 3, said("0011")),
				s.GiveUp(id, 1), s.GiveUp(id, 2))
			if err != nil {
				t.Error(err)
			}
		})
	}
	retries.Wait()
	want := []Trial{{1, "[01]+", "single", 3, OutOfTurns}, {1, "[01]+", "L0", 0, GaveUp}}
	if got := must(Read(path)).Result().Trials; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestResumesAfterACrashAtAnyByte(t *testing.T) {
	s, path, id := begin(t)
	acknowledged := len(must(os.ReadFile(path)))
	check(t, s.Say(id, 1, 2, said("001")))
	s.Close()
	whole := must(os.ReadFile(path))
	for cut := acknowledged - 1; cut <= len(whole); cut++ {
		check(t, os.WriteFile(path, whole[:cut], 0o644))
		s := open(t, path)
		want := 1
		if cut >= len(whole)-1 {
			want = 2
		}
		if got := len(must(s.View(id, 1)).Turns); got != want {
			t.Fatalf("cut at %d of %d: %d turns, want %d", cut, len(whole), got, want)
		}
		check(t, s.Say(id, 1, 2, said("001")))
		s.Close()
		if got := must(Read(path)).Result().Trials[0]; got.Turns != 2 || got.Outcome != Unfinished {
			t.Fatalf("cut at %d: after the retry the record has %v", cut, got)
		}
	}
}

func TestAFailedWriteIsNotAcknowledged(t *testing.T) {
	s, _, id := begin(t)
	check(t, s.journal.file.Close())
	if err := s.Say(id, 1, 2, said("001")); err == nil || len(must(s.View(id, 1)).Turns) != 1 {
		t.Errorf("got %v and %v, want an error and one turn", err, must(s.View(id, 1)))
	}
}

func TestOpenRefuses(t *testing.T) {
	s, path, _ := begin(t)
	d, lex := tiny(), tiny().Lexicon()
	refuses := func(want string, d domains.Domain, pair [2]Robot, p Params) {
		t.Helper()
		before := must(os.ReadFile(path))
		if _, err := Open(path, d, pair, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if string(must(os.ReadFile(path))) != string(before) {
			t.Errorf("refusing with %q changed the file", want)
		}
	}
	refuses("another server", d, pairOf(d), small)
	s.Close()
	literal := pairOf(d)[1]
	other := must(regex.FromLists("tiny", []string{"0+", "1+"}, []string{"0", "1"}))
	refuses("the domain tiny, not regex-grammar", regex.FromGrammar(), pairOf(regex.FromGrammar()), small)
	refuses("another lexicon", other, pairOf(other), small)
	refuses("the listeners L0 and single", d, [2]Robot{literal, {Name: "L1", Listener: rsa.NewPragmatic(lex)}}, small)
	reranked := ranking.NewListener(lex, ranking.Ranking{1, 2, 3, 4})
	refuses("another ranking for single", d, [2]Robot{literal, {Name: "single", Listener: reranked}}, small)
	refuses("--turns 3", d, pairOf(d), Params{2, 4, 5, Redraw, false})
	refuses("--ties redraw", d, pairOf(d), Params{2, 3, 5, OneOrder, false})
	refuses("L0 twice", d, [2]Robot{literal, literal}, small)
	refuses("only 4 programs", d, pairOf(d), Params{5, 3, 5, Redraw, false})
	refuses("--turns must be", d, pairOf(d), Params{2, 0, 5, Redraw, false})
	good := string(must(os.ReadFile(path)))
	for want, content := range map[string]string{
		"not a pragrank study record": "my notes",
		"version 3":                   strings.Replace(good, `"version":2`, `"version":3`, 1),
		"settings":                    strings.Replace(good, `"targets":2`, `"targets":-2`, 1),
		":2: the record is damaged":   strings.Replace(good, `"plans"`, `"plans`, 1),
		":3: the record is damaged":   strings.Replace(good, `"interaction":1`, `"interaction":9`, 1),
	} {
		check(t, os.WriteFile(path, []byte(content), 0o644))
		refuses(want, d, pairOf(d), small)
	}
}

func TestSettingsMayChangeUntilSomeoneComes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.jsonl")
	must(Open(path, tiny(), pairOf(tiny()), Params{1, 9, 1, OneOrder, false})).Close()
	check(t, open(t, path).Join(NewID(), Admission{}))
	if record := must(Read(path)); record.Settings.Turns != small.Turns || len(record.Participants) != 1 {
		t.Errorf("got %v", record)
	}
}

func TestAdmitsSoManyAcrossRestarts(t *testing.T) {
	s, path, _ := begin(t)
	s.Close()
	s = open(t, path)
	for range small.Participants - 1 {
		check(t, s.Join(NewID(), Admission{}))
	}
	if err := s.Join(NewID(), Admission{}); !errors.Is(err, ErrFull) {
		t.Errorf("got %v, want ErrFull", err)
	}
}

func TestVersion1Resumes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.jsonl")
	check(t, os.WriteFile(path, must(os.ReadFile("testdata/version1.jsonl")), 0o644))
	check(t, open(t, path).Join(NewID(), Admission{}))
	want := []Trial{{1, "[01]+", "single", 2, Guessed}, {1, "[01]+", "L0", 0, GaveUp}, {2, "[01]+", "single", 1, Unfinished}}
	if got := must(Read(path)).Result().Trials; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlansAndTiesFavourNothing(t *testing.T) {
	const draws = 4000
	r, random := must(newRobots(tiny(), pairOf(tiny()), 2)), seed.Rand(1, "plans")
	counts := map[string]int{}
	for range draws {
		p := r.plan(random, 2)
		if p[0].Target != p[1].Target || p[0].Target == p[2].Target || p[0].Listener == p[1].Listener ||
			(p[0].Listener == p[2].Listener) != (p[0].Colour == p[2].Colour) {
			t.Fatalf("bad plan %v", p)
		}
		counts[fmt.Sprint("first ", p[0].Listener, p[0].Colour)]++
		counts[fmt.Sprint("order ", p[0].Listener, p[2].Listener)]++
		counts["target "+p[0].Target]++
		in := Interaction{Plan: Plan{Listener: "L0", Seed: p[0].Seed}}
		guess := must(r.guess(&in, Turn{Example: "01"}, OneOrder))
		counts["guess "+guess]++
		in.Turns = Turns{{Example: "01", Guess: guess}}
		if must(r.guess(&in, Turn{Example: "001"}, OneOrder)) != guess {
			t.Fatal("an example that rules nothing out changed L0's guess")
		}
		first := must(r.guess(&Interaction{Plan: in.Plan}, Turn{Example: "01"}, Redraw))
		second := must(r.guess(&in, Turn{Example: "001"}, Redraw))
		counts["redrawn "+second]++
		if first == second {
			counts["redrawn alike"]++
		}
	}
	for what, n := range counts { // each has a chance of one in four
		if len(counts) != 21 || math.Abs(float64(n)-draws/4) > 4*math.Sqrt(draws*3/16) {
			t.Errorf("%s, one of %d values, came %d times in %d", what, len(counts), n, draws)
		}
	}
}

func TestSpeakerRulesOutTheGuess(t *testing.T) {
	speaker := NewSpeaker(regex.FromGrammar(), seed.Rand(1, "speaker"))
	for range 50 {
		example, ok := speaker.Next(View{Target: "0+1+", Turns: Turns{{Example: "01", Guess: "0{1}1+"}}})
		if !ok || !regexp.MustCompile(`^00+1+$`).MatchString(example) {
			t.Fatalf("said %q, %v", example, ok)
		}
	}
	if example, ok := speaker.Next(View{Target: "0{2}", Turns: Turns{{Example: "00", Guess: "0+"}}}); ok {
		t.Errorf("said %q, with nothing left to say", example)
	}
}

func TestSimulationRepeatsAndFavoursTheRanking(t *testing.T) {
	d, p := regex.FromGrammar(), Params{Targets: 4, Turns: 10, Participants: 20, Ties: Redraw}
	result := must(Simulate(t.Context(), d, pairOf(d), p, 1))
	if !reflect.DeepEqual(result, must(Simulate(t.Context(), d, pairOf(d), p, 1))) {
		t.Error("one seed gave two results")
	}
	guessed := map[string]int{}
	for _, trial := range result.Trials {
		if trial.Outcome == Guessed {
			guessed[trial.Listener]++
		}
	}
	if result.Source != game.Simulated || len(result.Trials) != 160 || guessed["single"] <= guessed["L0"] {
		t.Errorf("got %d %s trials, with successes %v", len(result.Trials), result.Source, guessed)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/version1.jsonl")))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := parse("record", data)
		if err != nil {
			return
		}
		if again, err := parse("record", data[:c.whole]); err != nil || !reflect.DeepEqual(again.Record, c.Record) {
			t.Errorf("dropping the torn line changed the record: %v", err)
		}
	})
}
