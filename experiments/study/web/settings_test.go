package web

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/rsa"
)

func TestZeroOptionsSurviveAFailure(t *testing.T) {
	d := regex.FromGrammar()
	l0 := rsa.NewLiteral(d.Lexicon())
	pair := [2]study.Robot{{Name: "a", Listener: l0}, {Name: "b", Listener: l0}}
	s, err := study.Open(filepath.Join(t.TempDir(), "record.jsonl"), d, pair, study.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	s.Close() // so that joining cannot be recorded
	response := httptest.NewRecorder()
	request := httptest.NewRequest(http.MethodPost, "http://localhost/", nil)
	request.AddCookie(&http.Cookie{Name: cookieName, Value: study.NewID()})
	Handler(s, Options{}).ServeHTTP(response, request)
	if response.Code != http.StatusInternalServerError {
		t.Errorf("got the status %d, want 500", response.Code)
	}
}
