package web

import (
	"errors"
	"net/http"
	"strconv"
	"time"

	"pragrank/experiments/study"
	"pragrank/rsa"
)

func roundAddress(n int) string { return "round?n=" + strconv.Itoa(n) }

// roundOf returns the number, from 1, of the interaction that a request is about.
func roundOf(r *http.Request) int { return number(r.URL.Query().Get("n")) }

// number returns 0, which no turn or interaction has, for what is not a number.
func number(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}

// A refusal is kept until the participant's next step. A refused post can then redirect
// like any other, so that neither Back nor a reload sends it again.
type refusal struct {
	round  int
	Reason study.Refusal
	Text   string // to be corrected
}

// roundPage is what round.html shows.
type roundPage struct {
	study.View
	ID, Mark            string
	N                   int // in addresses, which count practice too
	Rounds              int
	SecondRobot         bool
	Last                *study.Turn // the latest that stands, or nil
	NextTurn, TurnsLeft int
	Refused             refusal
}

func (s *site) round(w http.ResponseWriter, r *http.Request) error {
	id, n, settings := idOf(r), roundOf(r), s.study.Settings()
	view, err := s.study.View(id, n)
	if errors.Is(err, study.ErrUnknown) { // as when Back leads to the last person's round
		return s.next(w, r)
	} else if err != nil {
		return err
	}
	page := roundPage{
		View: view, ID: id, Mark: markOf(id), N: n, Rounds: 2 * settings.Targets,
		SecondRobot: view.Round > 0 && view.Round%2 == 0,
		NextTurn:    len(view.Turns) + 1, TurnsLeft: settings.Turns - len(view.Turns),
	}
	if latest := view.Turns.Latest(); latest > 0 {
		page.Last = &view.Turns[latest-1]
	}
	if kept, ok := s.refusals.Load(id); ok && kept.(refusal).round == n {
		page.Refused = kept.(refusal)
	}
	return s.render(w, http.StatusOK, "round.html", page)
}

func (s *site) step(w http.ResponseWriter, r *http.Request) error {
	id, n := idOf(r), roundOf(r)
	if _, err := s.study.View(id, n); err != nil || r.URL.Query().Get("of") != markOf(id) {
		return s.next(w, r)
	}
	// An external robot may think for longer than the server waits on a page, and has its own limit.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{})
	err := s.take(id, n, r)
	if reason, ok := errors.AsType[study.Refusal](err); ok {
		s.refusals.Store(id, refusal{n, reason, r.PostForm.Get("example")})
	} else if err != nil {
		return err
	} else {
		s.refusals.Delete(id)
	}
	return redirect(w, roundAddress(n))
}

// take does what the pressed button asks.
func (s *site) take(id string, n int, r *http.Request) error {
	if r.ParseForm() != nil {
		return study.TooLong
	}
	form := r.PostForm
	switch turn := number(form.Get("turn")); {
	case form.Has("give-up"):
		return s.study.GiveUp(id, n)
	case form.Has("take-back"):
		return s.study.TakeBack(id, n, number(form.Get("take-back")))
	case form.Has("empty"):
		return s.study.Say(id, n, turn, rsa.Utterance{Text: `""`, Negative: form.Get("empty") == "negative"})
	default:
		said := rsa.Utterance{Text: form.Get("example"), Negative: form.Get("label") == "negative"}
		return s.study.Say(id, n, turn, said)
	}
}
