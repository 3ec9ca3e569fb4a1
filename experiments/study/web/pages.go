package web

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"net/http"
	"strconv"
	"sync"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/regex"
	"pragrank/experiments/study"
)

//go:embed page
var files embed.FS

// parseTemplates returns the pages, with the parts that suit a domain.
func parseTemplates(d domains.Domain) *template.Template {
	t, parts := template.New(""), []string{"page/strings.html", "page/patterns.html"}
	switch d := d.(type) {
	case *regex.Domain:
		parts = []string{"page/strings.html", "page/binary.html"}
	case *animals.Domain:
		t.Funcs(template.FuncMap{"grid": func(name string, turns study.Turns) [][]cell { return grid(d, name, turns) }})
		parts = []string{"page/animals.html"}
	}
	return template.Must(t.ParseFS(files, append(parts,
		"page/parts.html", "page/welcome.html", "page/round.html", "page/finished.html", "page/message.html")...))
}

type site struct {
	Options
	study     *study.Study
	templates *template.Template
	refusals  sync.Map // from an id to its refusal
}

// routes keeps all pages in one folder, so that they can name each other
// by relative addresses, which hold under any prefix that a proxy adds.
func routes(s *study.Study, o Options) http.Handler {
	site := &site{Options: o, study: s, templates: parseTemplates(s.Domain())}
	mux := http.NewServeMux()
	for pattern, answer := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}":          site.welcome,
		"POST /{$}":         site.join,
		"POST /new":         site.handOver,
		"GET /next":         site.next,
		"GET /round":        site.round,
		"POST /round":       site.step,
		"GET /resume":       site.resume,
		"/p/{id}":           site.personal,
		"/p/{id}/{rest...}": site.personal,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := answer(w, r); err != nil {
				site.explain(w, err)
			}
		})
	}
	for _, name := range []string{"style.css", "focus.js", "icon.svg"} {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "max-age=3600")
			http.ServeFileFS(w, r, files, "page/"+name)
		})
	}
	return mux
}

// redirect keeps an address relative, which http.Redirect would not.
func redirect(w http.ResponseWriter, to string) error {
	w.Header().Set("Location", to)
	w.WriteHeader(http.StatusSeeOther)
	return nil
}

// message is what message.html shows.
type message struct{ Title, Text string }

// explain never shows the error itself, which may name a file or a listener.
func (s *site) explain(w http.ResponseWriter, err error) {
	var m message
	status := http.StatusForbidden
	switch {
	case errors.Is(err, study.ErrUnknown):
		status, m = http.StatusNotFound, message{"There is no such page", "Check that you have the whole address."}
	case errors.Is(err, study.ErrFull):
		m = message{"The study is full", "Thank you for coming. It takes no more participants."}
	case errors.Is(err, study.ErrTaken):
		m = message{"You have begun in another browser",
			"Each person takes part once. Open the study's link in the browser that you began in, or use " +
				"your own link from one of your rounds. If you cannot, please tell whoever runs the study."}
	case errors.Is(err, errNoRecruit):
		m = message{"The link is not complete",
			"It lacks your id. Please open the study from the site where you found it."}
	case errors.Is(err, errNoConsent):
		m = message{"The study needs your consent",
			"Nothing was recorded. Open the study's link again, read the text, and tick the box if you agree."}
	case errors.Is(err, errNoCookie):
		m = message{"The study needs a cookie",
			"It keeps your place, and does nothing else. Allow cookies for this site, and open the study's link again."}
	default:
		s.Failed(err)
		status, m = http.StatusInternalServerError, message{"That was not saved",
			"Your earlier answers are safe. Reload this page to try again. " +
				"If that fails, please tell whoever runs the study."}
	}
	if err := s.render(w, status, "message.html", m); err != nil {
		s.Failed(err)
	}
}

func (s *site) render(w http.ResponseWriter, status int, name string, data any) error {
	page := bytes.NewBuffer(make([]byte, 0, 4<<10))
	if err := s.templates.ExecuteTemplate(page, name, data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(page.Len()))
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // fails only if the browser has gone
	return nil
}
