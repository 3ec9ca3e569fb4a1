package web

import (
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
	"pragrank/ranking"
	"pragrank/rsa"
)

// A lab is a study served on loopback.
type lab struct {
	*httptest.Server
	domain domains.Domain
	record string
}

func newLab(t testing.TB, d domains.Domain, p study.Params) lab {
	lex, record := d.Lexicon(), filepath.Join(t.TempDir(), "record.jsonl")
	s, err := study.Open(record, d, [2]study.Robot{
		{Name: "literal", Listener: rsa.NewLiteral(lex)},
		{Name: "ranked", Listener: ranking.NewListener(lex, ranking.Single(lex))},
	}, p)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	server := httptest.NewServer(Handler(s, Options{Hosts: []string{"Lab.test"}, Failed: func(err error) { t.Error(err) }}))
	server.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = 100
	t.Cleanup(server.Close)
	return lab{server, d, record}
}

// A page is where a request ended up, after redirects.
type page struct {
	status    int
	url, body string
}

func read(response *http.Response, err error) (page, error) {
	if err != nil {
		return page{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return page{response.StatusCode, response.Request.URL.String(), string(body)}, err
}

var (
	targetPattern = regexp.MustCompile(`id="target">([^<]*)`)
	turnPattern   = regexp.MustCompile(`<td><code>([^<]*)</code><td><code>([^<]*)`)
)

// view returns the target and turns that the page shows.
func (p page) view() (v study.View) {
	v.Target = html.UnescapeString(targetPattern.FindStringSubmatch(p.body)[1])
	for _, match := range turnPattern.FindAllStringSubmatch(p.body, -1) {
		v.Turns = append(v.Turns, study.Turn{Example: match[1], Guess: html.UnescapeString(match[2])})
	}
	return v
}

// participate plays a whole study, and returns the last view of each interaction.
func (l lab) participate(speaker *study.Speaker, timed func(time.Duration)) (seen []study.View, err error) {
	p, err := read(l.Client().PostForm(l.URL, nil))
	for err == nil && !strings.Contains(p.body, "You have finished") {
		if p.status != http.StatusOK || strings.Contains(p.body, "literal") || strings.Contains(p.body, "ranked") {
			return nil, fmt.Errorf("a failure, or a listener's name: %v", p)
		}
		view := p.view()
		if strings.Contains(p.body, `id="next"`) {
			seen = append(seen, view)
			p, err = read(l.Client().Get(p.url[:strings.LastIndex(p.url, "/")]))
		} else if example, ok := speaker.Next(view); ok {
			start := time.Now()
			p, err = read(l.Client().PostForm(p.url, url.Values{"turn": {strconv.Itoa(len(view.Turns) + 1)}, "example": {example}}))
			timed(time.Since(start))
		} else {
			p, err = read(l.Client().PostForm(p.url+"/give-up", nil))
		}
	}
	return seen, err
}

// crowd has 100 participants play at once, with no pause, and returns what each saw and the time of every turn.
func (l lab) crowd(t testing.TB) (seen []string, times []time.Duration) {
	var mu sync.Mutex
	seen = make([]string, 100)
	err := parallel.For(t.Context(), len(seen), len(seen), func(i int) error {
		views, err := l.participate(study.NewSpeaker(l.domain, seed.Rand(1, "crowd", i)), func(d time.Duration) {
			mu.Lock()
			defer mu.Unlock()
			times = append(times, d)
		})
		seen[i] = fmt.Sprint(views)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return seen, times
}

func TestACrowdLosesNothing(t *testing.T) {
	l := newLab(t, regex.FromGrammar(), study.Params{Targets: 1, Turns: 5, Participants: 100, Ties: study.Redraw})
	seen, _ := l.crowd(t)
	record, err := study.Read(l.record)
	var recorded []string
	for _, p := range record.Participants {
		recorded = append(recorded, fmt.Sprint([]study.View{{Target: p[0].Target, Turns: p[0].Turns}, {Target: p[1].Target, Turns: p[1].Turns}}))
	}
	slices.Sort(seen)
	slices.Sort(recorded)
	if err != nil || !slices.Equal(seen, recorded) {
		t.Errorf("participants saw\n%v\nand the record has\n%v, %v", seen, recorded, err)
	}
	if p, err := read(l.Client().PostForm(l.URL, nil)); err != nil || !strings.Contains(p.body, "The study is full") {
		t.Errorf("one participant too many got %v, %v", p, err)
	}
}

// BenchmarkCrowd times a turn as a browser takes it: the post, and the page that it leads to.
func BenchmarkCrowd(b *testing.B) {
	d, err := regex.Grown(b.Context(), 3500)
	if err != nil {
		b.Fatal(err)
	}
	var times []time.Duration
	for b.Loop() {
		_, more := newLab(b, d, study.SimulationDefaults()).crowd(b)
		times = append(times, more...)
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)/b.N), "turns/op")
	b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*times[len(times)*99/100].Seconds(), "p99-ms")
}

func TestGuards(t *testing.T) {
	l := newLab(t, regex.FromGrammar(), study.Defaults())
	first, err := read(l.Client().PostForm(l.URL, nil))
	if err != nil {
		t.Fatal(err)
	}
	home := strings.TrimSuffix(first.url, "/1")
	for _, c := range []struct {
		method, url, body, header, value string
		status                           int
		want                             string
	}{
		{"POST", first.url + "/give-up", "", "Sec-Fetch-Site", "cross-site", 403, "cross-origin"},
		{"POST", l.URL, "", "Origin", "http://elsewhere.test", 403, "cross-origin"},
		{"GET", l.URL, "", "Host", "elsewhere.test", 403, "--host"},
		{"GET", l.URL, "", "Host", "lab.test:80", 200, "Start"},
		{"GET", l.URL, "", "Host", "[::1]:80", 200, "Start"},
		{"GET", l.URL + "/p/1/1", "", "", "", 404, "no such page"},
		{"GET", home + "/2", "", "", "", 404, "no such page"},
		{"POST", home + "/x/give-up", "", "", "", 404, "no such page"},
		{"GET", first.url + "/give-up", "", "", "", 405, ""},
		{"GET", home, "", "", "", 200, "Round 1 of 8"},
		{"POST", first.url, "turn=1&example=%22><b>", "", "", 422, "&#34;&gt;&lt;b&gt;"},
		{"POST", first.url, "turn=1&example=" + strings.Repeat("0", maxBodyBytes), "", "", 422, "too long"},
		{"POST", first.url, "example=0", "", "", 422, "out of date"},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, c.url, strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if c.header == "Host" {
			request.Host = c.value
		} else if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		p, err := read(l.Client().Do(request))
		if err != nil || p.status != c.status || !strings.Contains(p.body, c.want) || strings.Contains(p.body, "<b>") {
			t.Errorf("%.60v: got %v, %v", c, p, err)
		}
	}
	if record, err := study.Read(l.record); err != nil || len(record.Participants) != 1 || len(record.Result().Trials) != 0 {
		t.Errorf("refused requests left %v, %v", record, err)
	}
}

func TestFailuresReachOnlyTheResearcher(t *testing.T) {
	var told error
	response, failure := httptest.NewRecorder(), errors.New("disk full at /secret")
	site{templates: parseTemplates(), failed: func(err error) { told = err }}.explain(response, failure)
	if body := response.Body.String(); !errors.Is(told, failure) || !strings.Contains(body, "not saved") || strings.Contains(body, "secret") {
		t.Errorf("the researcher got %v and the participant %s", told, body)
	}
}
