package web_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/experiments/study/web"
	"pragrank/rsa"
)

func Example() {
	dir, err := os.MkdirTemp("", "study")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	d := regex.FromGrammar()
	robots := [2]study.Robot{
		{Name: "L0", Listener: rsa.NewLiteral(d.Lexicon())},
		{Name: "L1", Listener: rsa.NewPragmatic(d.Lexicon())},
	}
	s, err := study.Open(filepath.Join(dir, "record.jsonl"), d, robots, study.Defaults())
	if err != nil {
		fmt.Println(err)
		return
	}
	defer s.Close()

	response := httptest.NewRecorder()
	web.Handler(s, web.Options{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost/", nil))
	fmt.Println(response.Code, strings.Contains(response.Body.String(), "Teach the robots"))
	// Output: 200 true
}
