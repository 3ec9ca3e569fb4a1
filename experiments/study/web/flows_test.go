package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/patterns"
	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/internal/seed"
	"pragrank/ranking"
)

// stubbornLab gives everyone the target [01]*, and robots that keep guessing 0*1{2} while it fits.
func stubbornLab(t *testing.T, p study.Params, o Options) lab {
	// No listed string is true of that guess, so it is nobody's target.
	d, err := regex.FromLists("stubborn", []string{"[01]*", "0*1{2}"}, []string{"0"})
	if err != nil {
		t.Fatal(err)
	}
	return labOfRanking(t, d, p, o)
}

// labOfRanking has robots that prefer the second of a domain's two programs.
func labOfRanking(t *testing.T, d domains.Domain, p study.Params, o Options) lab {
	listener := ranking.NewListener(d.Lexicon(), ranking.Ranking{0, 1})
	return labOf(t, d, [2]study.Robot{{Name: "a", Listener: listener}, {Name: "b", Listener: listener}}, p, o)
}

func wholeStudyByKeyboard(t *testing.T, b browser) {
	p := sizes(1, 3, 1)
	p.Practice = true
	l := newLab(t, regex.FromGrammar(), p, Options{})
	speaker := study.NewSpeaker(l.domain, seed.Rand(1, "browser"))
	b.open(l.url)
	b.look("welcome")
	var seen []study.View
	for p := b.press(kb.Tab, kb.Enter); !p.has("You have finished"); {
		view := p.view()
		example, ok := speaker.Next(view)
		switch {
		case p.has(`id="next"`):
			seen = append(seen, view)
			p = b.press(kb.Enter)
		case !ok || len(seen) == 1: // past Send, the empty string and the notation, to giving up
			p = b.press(kb.Tab, kb.Tab, kb.Tab, kb.Tab, kb.Enter, kb.Tab, kb.Enter)
		default:
			b.look("practice")
			p = b.press(example, kb.Enter)
		}
	}
	recorded := l.record().Participants[0].Interactions
	if len(seen) != 3 || recorded[0].Outcome != study.Guessed || recorded[1].Outcome != study.GaveUp {
		t.Fatalf("after %d interactions the record has %v", len(seen), recorded)
	}
	for i, in := range recorded {
		if !in.Outcome.Over() || in.Target != seen[i].Target || !slices.Equal(in.Turns, seen[i].Turns) {
			t.Errorf("the page showed %v and the record has %v", seen[i], in)
		}
	}
}

func comingBack(t *testing.T, b browser) {
	l := stubbornLab(t, sizes(1, 9, 1), Options{})
	b.open(l.url)
	// The first press of a double click takes the last seat, and the browser shows nothing of its answer.
	cookies, err := chromedp.Call(b.ctx, network.GetCookies, network.GetCookiesParams{})
	if err != nil || len(cookies.Cookies) != 1 {
		t.Fatalf("the browser has %v, %v", cookies, err)
	}
	if err := l.study.Join(cookies.Cookies[0].Value, study.Admission{}); err != nil {
		t.Fatal(err)
	}
	b.click("#start")
	b.press("0011", kb.Enter)
	b.open(l.url)
	b.look("returning")
	b.click("#start").wants(t, "<code>0011</code>")
	if n := len(l.record().Participants); n != 1 {
		t.Errorf("one person took %d seats", n)
	}
}

func nextPerson(t *testing.T, b browser) {
	l := stubbornLab(t, sizes(1, 9, 2), Options{})
	b.open(l.url)
	b.click("#start")
	b.press("0000011", kb.Enter)
	b.open(l.url)
	b.click("#new")
	b.click("#start")
	p := b.back()
	for !p.has(`id="target"`) { // to where the first person's round was
		p = b.back()
	}
	if p.has("0000011") {
		t.Errorf("the second person sees the first one's round: %v", p)
	}
	b.press("011", kb.Enter)
	for i, want := range []string{"0000011", "011"} {
		if turns := l.record().Participants[i].Interactions[0].Turns; len(turns) != 1 || turns[0].Example != want {
			t.Errorf("participant %d has %v", i+1, turns)
		}
	}
}

func mistakes(t *testing.T, b browser) {
	l := stubbornLab(t, sizes(1, 9, 1), Options{})
	b.open(l.url)
	b.click("#start")
	b.press("01x", kb.Enter).wants(t, "Character 3 is “x”")
	b.look("refused")
	b.press(kb.Backspace, "1", kb.Enter).wants(t, "<code>011</code>")
	if p := b.back(); p.status != 200 {
		t.Errorf("Back gave %v", p)
	}
	b.open(l.url + "next")
	b.press("0011", kb.Enter)
	b.look("turns")
	if !run(b, chromedp.Evaluate[bool](`stuck.getBoundingClientRect().top < turns.getBoundingClientRect().top`)) {
		t.Error("giving up is below the history")
	}
	b.click("#take-back")
	b.click("#empty").wants(t, "<i>the empty string</i>")
	turns := l.record().Participants[0].Interactions[0].Turns.Standing()
	if len(turns) != 2 || turns[0].Example != "011" || turns[1].Example != "" {
		t.Errorf("%v stand", turns)
	}
}

func noExampleLeft(t *testing.T, b browser) {
	d, err := regex.FromLists("finite", []string{"0{2}0{1}0{1}1{2}", "0*1{2}"}, []string{"000011"})
	if err != nil {
		t.Fatal(err)
	}
	l := labOfRanking(t, d, sizes(2, 9, 1), Options{})
	b.open(l.url)
	p := b.click("#start")
	for p.view().Target != d.ProgramName(0) {
		b.giveUp()
		p = b.click("#next")
	}
	b.press("000011", kb.Enter).wants(t, "Some rounds cannot be won", `id="next"`)
	b.look("exhausted")
	if trials := l.record().Result().Trials; trials[len(trials)-1].Outcome != study.OutOfExamples {
		t.Errorf("the record has %v", trials)
	}
}

func recruited(t *testing.T, b browser) {
	l := stubbornLab(t, sizes(1, 9, 2), Options{Recruiting: prolific})
	b.open(l.url+"?STUDY_ID=7&PROLIFIC_PID=ann").wants(t, "<p>You may stop &lt;at any time&gt;.</p>")
	b.look("consent")
	run(b, chromedp.Click("#consent"))
	b.click("#start")
	b.giveUp()
	b.click("#next")
	b.giveUp()
	b.click("#next").wants(t, prolific.CompletionCode, prolific.CompletionURL)
	b.look("finished")
	if p := l.record().Participants[0]; p.Recruit != "ann" || p.Consent == "" || !p.Finished() {
		t.Errorf("the record has %v", p)
	}
}

func revealingAnimals(t *testing.T, b browser) {
	d, p := animals.New(), sizes(1, 9, 1)
	p.Practice = true // whose robot cannot be right before the third cell, since two neighbours settle no pattern
	l := newLab(t, d, p, Options{})
	b.open(l.url)
	b.look("animals-welcome")
	b.click("#start")
	b.press(kb.ArrowDown, kb.ArrowDown, kb.ArrowRight, kb.Enter)
	b.press(kb.ArrowLeft, kb.ArrowLeft, kb.Enter) // on from that cell, and no further than the edge
	b.look("animals")
	in := l.record().Participants[0].Interactions[0]
	guess, err := d.Program(in.Turns[1].Guess)
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, atom := range slices.Concat(d.Grid(guess)...) {
		want = append(want, atom.String())
	}
	drawn := run(b, chromedp.Evaluate[[]string](`Array.from(document.querySelectorAll(".picture .cell > span"),
		s => ({chicken: "C", pig: "S", pebble: "E"})[s.classList[0]] + s.textContent)`))
	if !slices.Equal(drawn, want) {
		t.Errorf("shapes and letters say %v, and the guess is %v", drawn, want)
	}
	b.click("#target .row:last-child .cell:nth-child(4)").wants(t, "Got it!")
	b.look("animals-over")
	for i, turn := range l.record().Participants[0].Interactions[0].Turns {
		if place := []string{"1-2-", "0-2-", "3-6-"}[i]; !strings.HasPrefix(turn.Example, place) {
			t.Errorf("cell %s was revealed as %s", place, turn.Example)
		}
	}
}

func negativeExamples(t *testing.T, b browser) {
	// Only the first is true of the listed string, and so it is the target. The robots prefer the second.
	d, err := patterns.New(t.Context(), "custom", []string{`a?\s\d+`, `\s\d*`}, []string{"a 1"})
	if err != nil {
		t.Fatal(err)
	}
	l := labOfRanking(t, d, sizes(1, 9, 1), Options{})
	b.open(l.url)
	b.look("patterns-welcome")
	b.click("#start")
	b.press(" 12", kb.Enter)
	b.press("<b>", kb.Tab, kb.Tab, kb.Enter).wants(t, "not <code>&lt;b&gt;</code>")
	b.press(" 7", kb.Tab, kb.Tab, kb.Enter).wants(t, "That does match")
	b.look("patterns")
	b.click("#not-empty")
	b.press(" ", kb.Tab, kb.Tab, kb.Enter).wants(t, "Got it!")
	var got []string
	for _, turn := range l.record().Participants[0].Interactions[0].Turns {
		got = append(got, fmt.Sprintf("%q %v", turn.Example, turn.Negative))
	}
	if want := []string{`" 12" false`, `"<b>" true`, `"" true`, `" " true`}; !slices.Equal(got, want) {
		t.Errorf("the record has %v", got)
	}
}
