package web

import (
	"cmp"
	"net/http"
	"strings"

	"pragrank/experiments/study"
)

// welcomePage is what welcome.html shows.
type welcomePage struct {
	study.Settings
	Query           string   // with the recruit's id, or empty
	Consent         []string // paragraphs
	ConsentChecksum string
	// Seated says that someone has joined at this browser. Only a recruit's id can tell whether it is the visitor.
	Seated, MayContinue, MayHandOver bool
}

// welcome hands out the id before Start is pressed, so that two presses are one person's.
func (s *site) welcome(w http.ResponseWriter, r *http.Request) error {
	recruit, err := s.recruitOf(r)
	sitter, seated := s.study.Recruit(idOf(r))
	page := welcomePage{
		Settings: s.study.Settings(), Query: s.query(recruit),
		Consent: s.paragraphs(), ConsentChecksum: s.consentChecksum(),
		Seated: seated, MayContinue: s.continues(r),
		MayHandOver: seated && err == nil && (recruit == "" || !strings.EqualFold(recruit, sitter)),
	}
	if !page.MayContinue {
		if err := cmp.Or(err, s.study.Admits(recruit)); err != nil {
			return err
		}
	}
	if idOf(r) == "" {
		remember(w, r, study.NewID())
	}
	return s.render(w, http.StatusOK, "welcome.html", page)
}

// continues reports whether the browser has a seat, and the link names no other recruit.
func (s *site) continues(r *http.Request) bool {
	recruit, _ := s.recruitOf(r)
	sitter, seated := s.study.Recruit(idOf(r))
	return seated && (recruit == "" || sitter == "" || strings.EqualFold(recruit, sitter))
}

func (s *site) join(w http.ResponseWriter, r *http.Request) error {
	if idOf(r) == "" {
		return errNoCookie
	}
	if s.continues(r) {
		return s.next(w, r)
	}
	admission, err := s.admission(r)
	if err != nil {
		return err
	}
	if err := s.study.Join(idOf(r), admission); err != nil {
		return err
	}
	if !s.continues(r) { // another recruit has joined at this browser since the page was opened
		return redirect(w, "./"+s.query(admission.Recruit))
	}
	return s.next(w, r)
}

// handOver makes the browser someone else's, unless there is no seat for them.
func (s *site) handOver(w http.ResponseWriter, r *http.Request) error {
	recruit, err := s.recruitOf(r)
	if err := cmp.Or(err, s.study.Admits(recruit)); err != nil {
		return err
	}
	remember(w, r, study.NewID())
	return redirect(w, "./"+s.query(recruit))
}
