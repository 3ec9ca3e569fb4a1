package web

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"pragrank/experiments/study"
)

// Recruiting is what a platform such as Prolific needs. Each part may be empty.
type Recruiting struct {
	// Consent is plain text that a participant must agree to before anything is recorded.
	Consent string
	// Parameter is the name in the study's link, such as PROLIFIC_PID, whose value is a recruit's id.
	Parameter string
	// CompletionCode and CompletionURL are shown only to those who have finished.
	CompletionCode, CompletionURL string
}

var (
	errNoRecruit = errors.New("the link has no recruit's id")
	errNoConsent = errors.New("consent was not given")

	// recruitPattern refuses a placeholder that the platform did not fill in, such as {{%PROLIFIC_PID%}}.
	recruitPattern = regexp.MustCompile(`^[\w.@-]{1,100}$`)
	blankLines     = regexp.MustCompile(`\n\s*\n`)
)

// recruitOf returns the recruit's id in a request's address. It is empty, with no error, if none is asked for.
func (o Recruiting) recruitOf(r *http.Request) (string, error) {
	if o.Parameter == "" {
		return "", nil
	}
	if id := strings.TrimSpace(r.URL.Query().Get(o.Parameter)); recruitPattern.MatchString(id) {
		return id, nil
	}
	return "", errNoRecruit
}

// query carries a recruit's id on to the next address.
func (o Recruiting) query(recruit string) string {
	if recruit == "" {
		return ""
	}
	return "?" + url.Values{o.Parameter: {recruit}}.Encode()
}

func (o Recruiting) paragraphs() []string {
	if o.Consent == "" {
		return nil
	}
	return blankLines.Split(strings.TrimSpace(o.Consent), -1)
}

func (o Recruiting) consentChecksum() string {
	if o.Consent == "" {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(o.Consent)))
}

// admission reads what someone who presses Start brings. The form says which
// text they agreed to, since the server may have been restarted with another.
func (o Recruiting) admission(r *http.Request) (a study.Admission, err error) {
	if a.Recruit, err = o.recruitOf(r); err != nil {
		return a, err
	}
	if a.Consent = o.consentChecksum(); r.PostFormValue("consent") != a.Consent {
		return a, errNoConsent
	}
	return a, nil
}
