package study

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"pragrank/domains/regex"
	"pragrank/internal/seed"
	"pragrank/rsa"
)

func TestJoiningTwiceTakesOneSeat(t *testing.T) {
	path, id := filepath.Join(t.TempDir(), "record.jsonl"), NewID()
	s := open(t, path)
	s.capacity = 1
	var presses sync.WaitGroup
	for range 8 {
		presses.Go(func() {
			if err := s.Join(id, Admission{}); err != nil {
				t.Error(err)
			}
		})
	}
	presses.Wait()
	if n := len(must(Read(path)).Participants); n != 1 {
		t.Errorf("%d seats were taken", n)
	}
}

func TestTakingBack(t *testing.T) {
	s, path, id := begin(t)
	check(t, s.Say(id, 1, 2, said("001")))
	if err := s.TakeBack(id, 1, 1); err == nil {
		t.Error("an example was taken from under a later one")
	}
	check(t, s.TakeBack(id, 1, 2))
	check(t, s.TakeBack(id, 1, 2))
	check(t, s.Say(id, 1, 2, said("001"))) // a late copy of the first post
	s.Close()
	s = open(t, path)
	if got := must(s.View(id, 1)).Turns.Standing(); len(got) != 1 || got[0].Example != "01" {
		t.Fatalf("%v stand", got)
	}
	check(t, s.Say(id, 1, 3, said("001")))
	if got := must(Read(path)).Result().Trials[0]; got.Turns != 3 || got.Outcome != OutOfTurns {
		t.Errorf("the turn that was taken back did not count: %v", got)
	}
}

func TestTheRobotForgetsWhatIsTakenBack(t *testing.T) {
	r := must(newRobots(tiny(), pairOf(tiny()), 2))
	in := Interaction{Plan: Plan{Listener: "single"}, Turns: Turns{{Example: "10", TakenBack: true}}}
	if got := must(r.guess(&in, Turn{Example: "01"}, Redraw)); got != "0+1+" {
		t.Errorf("it guessed %s", got)
	}
}

func TestExhaustsCountsEveryMatch(t *testing.T) {
	d := regex.FromGrammar()
	r := must(newRobots(d, pairOf(d), 1))
	for w := range d.Lexicon().Programs() {
		matches, target := 0, d.ProgramName(w)
		for u := range d.Lexicon().Examples() {
			if d.Lexicon().Example(u).Programs.Has(w) {
				matches++
			}
		}
		if r.exhausts(matches-1, target) || r.exhausts(matches, target) == strings.ContainsAny(target, "*+") {
			t.Errorf("%s has %d matches in the lexicon", target, matches)
		}
	}
}

func TestVersion1ResumesWithNoExampleLeft(t *testing.T) {
	d := must(regex.FromLists("finite", []string{"0{2}", "0+"}, []string{"0", "00"}))
	path, p := filepath.Join(t.TempDir(), "record.jsonl"), Params{Targets: 1, Turns: 3, Participants: 1, Ties: Redraw}
	must(Open(path, d, pairOf(d), p)).Close()
	check(t, os.WriteFile(path, []byte(strings.Replace(string(must(os.ReadFile(path))), `"version":2`, `"version":1`, 1)+
		`{"participant":"a","plans":[{"target":"0{2}","listener":"L0"},{"target":"0{2}","listener":"single"}]}
{"participant":"a","interaction":1,"turn":{"example":"00","guess":"0+"}}`), 0o644))
	for range 2 {
		must(Open(path, d, pairOf(d), p)).Close()
	}
	want := []Trial{{1, "0{2}", "L0", 1, OutOfExamples}}
	if got := must(Read(path)).Result().Trials; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARefusalSaysWhereTheStringStopsMatching(t *testing.T) {
	for _, c := range [][3]string{
		{"0110", "0+1{2}", "at character 4: after “011”, “0” cannot"},
		{"001", "0+1{2}", "ends too soon"},
		{"11", "0+1{2}", "cannot begin with “1”"},
		{"", "0+1{2}", "The empty string does not"},
		{"é1 x", `^(é|b)*\d.?$`, "at character 4"},
		{"a b", `(a*)*b`, "a space cannot"},
	} {
		if got := mismatch(c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%q against %s: %s", c[0], c[1], got)
		}
	}
}

func TestARecruitsSeatOutlastsARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "record.jsonl")
	s := open(t, path)
	check(t, s.Join(NewID(), Admission{Recruit: "ann"}))
	s.Close()
	if err := open(t, path).Join(NewID(), Admission{Recruit: "Ann"}); !errors.Is(err, ErrTaken) {
		t.Errorf("got %v, want ErrTaken", err)
	}
}

func TestPracticeIsWonAndCountsNowhere(t *testing.T) {
	d, path := regex.FromGrammar(), filepath.Join(t.TempDir(), "record.jsonl")
	s := must(Open(path, d, pairOf(d), Params{1, 5, 20, Redraw, true}))
	defer s.Close()
	for i := range 20 {
		id, r := NewID(), seed.Rand(1, "practice", i)
		check(t, s.join(id, Admission{}, r))
		check(t, s.play(id, NewSpeaker(d, r)))
	}
	record := must(Read(path))
	for _, p := range record.Participants {
		if in := p.Interactions[0]; in.Outcome != Guessed || len(in.Turns) > 3 || in.Target == p.Interactions[1].Target {
			t.Errorf("practice was %v", in)
		}
	}
	if n := len(record.Result().Trials); n != 40 {
		t.Errorf("%d interactions count, want 40", n)
	}
}

func TestAStudyThatBeganWithoutPracticeGetsNone(t *testing.T) {
	path, p, id := filepath.Join(t.TempDir(), "record.jsonl"), small, NewID()
	released := must(os.ReadFile("../../cmd/reproduce/testdata/released/folder/study/record.jsonl"))
	check(t, os.WriteFile(path, released, 0o644))
	p.Practice = true
	s := must(Open(path, tiny(), pairOf(tiny()), p))
	defer s.Close()
	check(t, s.Join(id, Admission{}))
	if view := must(s.View(id, 1)); view.Round != 1 || len(must(Read(path)).Participants) != 3 {
		t.Errorf("a newcomer begins with %v", view)
	}
}

func TestASlowRobotHoldsUpNobodyElse(t *testing.T) {
	d, thinking, done := tiny(), make(chan struct{}), make(chan struct{})
	pair := pairOf(d)
	pair[0] = Robot{Name: "single", External: &External{Top: func(examples []rsa.Example) ([]string, error) {
		if d.ExampleName(examples[0].Number) == "0011" {
			close(thinking)
			<-done
		}
		return nil, nil
	}}}
	s := must(Open(filepath.Join(t.TempDir(), "record.jsonl"), d, pair, small))
	defer s.Close()
	waiter, failed := joinHard(s), make(chan error)
	go func() { failed <- s.Say(waiter, 1, 1, said("0011")) }()
	<-thinking
	other := joinHard(s)
	check(t, s.Say(other, 1, 1, said("01"))) // to the same robot
	check(t, s.GiveUp(other, 1))
	check(t, s.Say(other, 2, 1, said("0011"))) // to the built-in one
	close(done)
	check(t, <-failed)
}
