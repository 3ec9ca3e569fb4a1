package web

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"pragrank/experiments/study"
)

const (
	cookieName    = "study-seat"
	cookieSeconds = 30 * 24 * 60 * 60
)

var errNoCookie = errors.New("the browser sent no cookie")

// idOf returns the secret id that the browser holds, or "". It need not have joined.
func idOf(r *http.Request) string {
	cookie, err := r.Cookie(cookieName)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// remember gives the browser an id. The cookie names no path, so it gets the
// study's folder, wherever a proxy has put that.
func remember(w http.ResponseWriter, r *http.Request, id string) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: id, MaxAge: cookieSeconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

// markOf says whose a form is, so that a tab left open by one person takes no step for the next.
func markOf(id string) string {
	sum := sha256.Sum256([]byte("form " + id))
	return hex.EncodeToString(sum[:8])
}

// personal answers a participant's own link, p/ID, and the bookmarks below it that the first
// release gave out. It leads up to the study's folder, since only there can the cookie be set.
func (s *site) personal(w http.ResponseWriter, r *http.Request) error {
	up := strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
	return redirect(w, up+"resume?id="+url.QueryEscape(r.PathValue("id")))
}

// resume only redirects, so the id never stays in the browser's Back list.
func (s *site) resume(w http.ResponseWriter, r *http.Request) error {
	id := r.FormValue("id")
	if _, err := s.study.Current(id); err != nil {
		return err
	}
	remember(w, r, id)
	return redirect(w, "next")
}

// next leads to wherever the browser's participant is now.
func (s *site) next(w http.ResponseWriter, r *http.Request) error {
	n, err := s.study.Current(idOf(r))
	switch {
	case errors.Is(err, study.ErrUnknown):
		return redirect(w, "./")
	case err != nil:
		return err
	case n > 0:
		return redirect(w, roundAddress(n))
	case r.Method != http.MethodGet:
		return redirect(w, "next")
	}
	return s.render(w, http.StatusOK, "finished.html", s.Recruiting)
}
