package web

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strconv"

	"pragrank/experiments/study"
)

//go:embed page
var files embed.FS

func parseTemplates() *template.Template {
	return template.Must(template.ParseFS(files, "page/*.html"))
}

type site struct {
	study     *study.Study
	templates *template.Template
	failed    func(error)
}

func routes(s *study.Study, failed func(error)) http.Handler {
	site := site{s, parseTemplates(), failed}
	mux := http.NewServeMux()
	for pattern, answer := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}":                 site.welcome,
		"POST /{$}":                site.join,
		"GET /p/{id}":              site.resume,
		"GET /p/{id}/{n}":          site.show,
		"POST /p/{id}/{n}":         site.say,
		"POST /p/{id}/{n}/give-up": site.giveUp,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := answer(w, r); err != nil {
				site.explain(w, err)
			}
		})
	}
	for _, name := range []string{"style.css", "icon.svg"} {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "max-age=3600")
			http.ServeFileFS(w, r, files, "page/"+name)
		})
	}
	return mux
}

func (s site) welcome(w http.ResponseWriter, _ *http.Request) error {
	s.render(w, http.StatusOK, "welcome.html", s.study.Settings().Targets)
	return nil
}

func (s site) join(w http.ResponseWriter, r *http.Request) error {
	id, err := s.study.Join()
	if err != nil {
		return err
	}
	return place{id, 1}.redirect(w, r)
}

func (s site) resume(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	n, err := s.study.Current(id)
	if err != nil {
		return err
	}
	if n > 0 {
		return place{id, n}.redirect(w, r)
	}
	s.render(w, http.StatusOK, "message.html", message{"Thank you!", "You have finished the study, and all your answers are saved. You can close this page."})
	return nil
}

func (s site) show(w http.ResponseWriter, r *http.Request) error { return s.interaction(w, r, "") }

func (s site) say(w http.ResponseWriter, r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return s.interaction(w, r, "That was too long, or not readable.")
	}
	at := placeOf(r)
	err := s.study.Say(at.ID, at.N, number(r.PostForm.Get("turn")), r.PostForm.Get("example"))
	if refusal, ok := errors.AsType[study.Refusal](err); ok {
		return s.interaction(w, r, refusal)
	}
	if err != nil {
		return err
	}
	return at.redirect(w, r)
}

func (s site) giveUp(w http.ResponseWriter, r *http.Request) error {
	at := placeOf(r)
	if err := s.study.GiveUp(at.ID, at.N); err != nil {
		return err
	}
	return at.redirect(w, r)
}

// A place is one interaction of one participant's.
type place struct {
	ID string
	N  int // from 1
}

func placeOf(r *http.Request) place { return place{r.PathValue("id"), number(r.PathValue("n"))} }

// number returns 0, which no turn or interaction has, for what is not a number.
func number(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}

func (p place) redirect(w http.ResponseWriter, r *http.Request) error {
	http.Redirect(w, r, fmt.Sprintf("/p/%s/%d", p.ID, p.N), http.StatusSeeOther)
	return nil
}

// interactionPage is what interaction.html shows.
type interactionPage struct {
	place
	study.View
	Last                   *study.Turn // nil before the first
	Interactions           int
	TargetNumber, Targets  int
	SecondRobot            bool
	NextTurn, TurnsLeft    int
	Refusal, RefusedAnswer string
}

func (s site) interaction(w http.ResponseWriter, r *http.Request, refusal study.Refusal) error {
	at, settings := placeOf(r), s.study.Settings()
	view, err := s.study.View(at.ID, at.N)
	if err != nil {
		return err
	}
	page := interactionPage{
		place: at, View: view, Interactions: 2 * settings.Targets,
		TargetNumber: (at.N + 1) / 2, Targets: settings.Targets, SecondRobot: at.N%2 == 0,
		NextTurn: len(view.Turns) + 1, TurnsLeft: settings.Turns - len(view.Turns),
	}
	if len(view.Turns) > 0 {
		page.Last = &view.Turns[len(view.Turns)-1]
	}
	status := http.StatusOK
	if refusal != "" {
		status, page.Refusal, page.RefusedAnswer = http.StatusUnprocessableEntity, string(refusal), r.PostForm.Get("example")
	}
	s.render(w, status, "interaction.html", page)
	return nil
}

// message is what message.html shows.
type message struct{ Title, Text string }

// explain never shows the error itself, which may name a file or a listener.
func (s site) explain(w http.ResponseWriter, err error) {
	switch {
	case errors.Is(err, study.ErrUnknown):
		s.render(w, http.StatusNotFound, "message.html", message{"There is no such page", "Check that you have the whole address."})
	case errors.Is(err, study.ErrFull):
		s.render(w, http.StatusForbidden, "message.html", message{"The study is full", "Thank you for coming. It takes no more participants."})
	default:
		s.failed(err)
		s.render(w, http.StatusInternalServerError, "message.html",
			message{"That was not saved", "Your earlier answers are safe. Please tell whoever runs the study, and then reload this page."})
	}
}

func (s site) render(w http.ResponseWriter, status int, name string, data any) {
	page := bytes.NewBuffer(make([]byte, 0, 4<<10))
	if err := s.templates.ExecuteTemplate(page, name, data); err != nil {
		panic("web: " + err.Error())
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(page.Len()))
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // fails only if the browser has gone
}
