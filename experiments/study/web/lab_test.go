package web

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/experiments/study"
	"pragrank/ranking"
	"pragrank/rsa"
)

// A lab is a study served on loopback, under a prefix as by a proxy.
type lab struct {
	t         testing.TB
	url       string
	transport http.RoundTripper
	domain    domains.Domain
	study     *study.Study
	path      string // of the record
}

func newLab(t testing.TB, d domains.Domain, p study.Params, o Options) lab {
	lex := d.Lexicon()
	return labOf(t, d, [2]study.Robot{
		{Name: "literal", Listener: rsa.NewLiteral(lex)},
		{Name: "ranked", Listener: ranking.NewListener(lex, ranking.Single(lex))},
	}, p, o)
}

func labOf(t testing.TB, d domains.Domain, pair [2]study.Robot, p study.Params, o Options) lab {
	path := filepath.Join(t.TempDir(), "record.jsonl")
	s, err := study.Open(path, d, pair, p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	o.Failed = func(err error) { t.Error(err) }
	proxy := http.NewServeMux()
	proxy.Handle("/study1/", http.StripPrefix("/study1", Handler(s, o)))
	proxy.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s is outside the prefix", r.URL) })
	server := httptest.NewServer(proxy)
	server.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 100
	t.Cleanup(server.Close)
	return lab{t, server.URL + "/study1/", server.Client().Transport, d, s, path}
}

func sizes(targets, turns, participants int) study.Params {
	return study.Params{Targets: targets, Turns: turns, Participants: participants, Ties: study.Redraw}
}

func (l lab) record() study.Record {
	record, err := study.Read(l.path)
	if err != nil {
		l.t.Fatal(err)
	}
	return record
}

// A visitor is a browser without a screen.
type visitor struct {
	lab
	client *http.Client
}

func (l lab) visitor() visitor {
	jar, _ := cookiejar.New(nil) // never fails
	return visitor{l, &http.Client{Transport: l.transport, Jar: jar}}
}

func (v visitor) get(address string) page { return v.read(v.client.Get(v.url + address)) }

func (v visitor) post(address, form string) page {
	return v.read(v.client.Post(v.url+address, "application/x-www-form-urlencoded", strings.NewReader(form)))
}

func (v visitor) start() page {
	v.get("")
	return v.post("", "")
}

// press submits a round's form.
func (v visitor) press(p page, name, value string) page {
	return v.post(p.find(actionPattern), url.Values{"turn": {p.find(nextTurnPattern)}, name: {value}}.Encode())
}

func (v visitor) read(response *http.Response, err error) page {
	if err != nil {
		v.t.Error(err)
		return page{}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Error(err)
	}
	return page{response.StatusCode, string(body)}
}

// A page is where a request ended up, after redirects.
type page struct {
	status int
	body   string
}

var (
	targetPattern   = regexp.MustCompile(`id="target">([^<]*)`)
	actionPattern   = regexp.MustCompile(`action="(round[^"]*)`)
	nextTurnPattern = regexp.MustCompile(`name="turn" value="(\d+)`)
	personalPattern = regexp.MustCompile(`id="personal" href="([^"]*)`)
	turnPattern     = regexp.MustCompile(`<tr><td><code>([^<]*)</code><td><code>([^<]*)`)
)

func (p page) find(pattern *regexp.Regexp) string {
	if match := pattern.FindStringSubmatch(p.body); match != nil {
		return html.UnescapeString(match[1])
	}
	return ""
}

func (p page) has(text string) bool { return strings.Contains(p.body, text) }

func (p page) wants(t testing.TB, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !p.has(text) {
			t.Fatalf("no %q in %v", text, p)
		}
	}
}

// view returns the target and turns that the page shows.
func (p page) view() (v study.View) {
	v.Target = p.find(targetPattern)
	for _, match := range turnPattern.FindAllStringSubmatch(p.body, -1) {
		v.Turns = append(v.Turns, study.Turn{Example: match[1], Guess: html.UnescapeString(match[2])})
	}
	return v
}
