package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
)

// participate plays a whole study, and returns the last view of each interaction.
func (v visitor) participate(speaker *study.Speaker, timed func(time.Duration)) (seen []study.View, err error) {
	for p := v.start(); !p.has("You have finished"); {
		if p.status != http.StatusOK || p.has("literal") || p.has("ranked") || p.has(`id="refusal"`) {
			return nil, fmt.Errorf("a failure, or a listener's name: %v", p)
		}
		view := p.view()
		if p.has(`id="next"`) {
			seen = append(seen, view)
			p = v.get("next")
		} else if example, ok := speaker.Next(view); ok {
			start := time.Now()
			p = v.press(p, "example", example)
			timed(time.Since(start))
		} else {
			p = v.press(p, "give-up", "")
		}
	}
	return seen, nil
}

// crowd has 100 participants play at once, with no pause, and returns what each saw and the time of every turn.
func (l lab) crowd(t testing.TB) (seen []string, times []time.Duration) {
	var mu sync.Mutex
	seen = make([]string, 100)
	err := parallel.For(t.Context(), len(seen), len(seen), func(i int) error {
		speaker := study.NewSpeaker(l.domain, seed.Rand(1, "crowd", i))
		views, err := l.visitor().participate(speaker, func(d time.Duration) {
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
	l := newLab(t, regex.FromGrammar(), sizes(1, 5, 100), Options{})
	seen, _ := l.crowd(t)
	var recorded []string
	for _, p := range l.record().Participants {
		var views []study.View
		for _, in := range p.Interactions {
			views = append(views, study.View{Target: in.Target, Turns: in.Turns})
		}
		recorded = append(recorded, fmt.Sprint(views))
	}
	slices.Sort(seen)
	slices.Sort(recorded)
	if !slices.Equal(seen, recorded) {
		t.Errorf("participants saw\n%v\nand the record has\n%v", seen, recorded)
	}
	l.visitor().get("").wants(t, "The study is full")
}

// BenchmarkCrowd times a turn as a browser takes it: the post, and the page that it leads to.
func BenchmarkCrowd(b *testing.B) {
	d, err := regex.Grown(b.Context(), 3500)
	if err != nil {
		b.Fatal(err)
	}
	var times []time.Duration
	for b.Loop() {
		_, more := newLab(b, d, study.SimulationDefaults(), Options{}).crowd(b)
		times = append(times, more...)
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(times)/b.N), "turns/op")
	b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*times[len(times)*99/100].Seconds(), "p99-ms")
}

func TestGuards(t *testing.T) {
	l := newLab(t, regex.FromGrammar(), sizes(4, 30, 5), Options{Hosts: []string{"Lab.test"}})
	v := l.visitor()
	step := v.start().find(actionPattern)
	for _, c := range []struct {
		method, address, body, header, value string
		status                               int
		want                                 string
	}{
		{"POST", step, "give-up=", "Sec-Fetch-Site", "cross-site", 403, "cross-origin"},
		{"POST", "", "", "Origin", "http://elsewhere.test", 403, "cross-origin"},
		{"GET", "", "", "Host", "elsewhere.test", 403, "--host"},
		{"GET", "", "", "Host", "lab.test:80", 200, "Teach the robots"},
		{"GET", "", "", "Host", "[::1]:80", 200, "Teach the robots"},
		{"GET", "p/1/1", "", "", "", 404, "no such page"},
		{"GET", "round?n=2", "", "", "", 200, "Round 1 of 8"},
		{"POST", strings.Replace(step, "n=1", "n=x", 1), "give-up=", "", "", 200, "Round 1 of 8"},
		{"GET", step + "&give-up=", "", "", "", 200, "Your first example"},
		{"POST", step, "turn=1&example=%22><b>", "", "", 200, "&#34;&gt;&lt;b&gt;"},
		{"POST", step, "turn=1&example=" + strings.Repeat("0", maxBodyBytes), "", "", 200, "at most 40 characters"},
		{"POST", step, "example=0", "", "", 200, "out of date"},
		{"POST", step, "take-back=1", "", "", 200, "out of date"},
	} {
		request, err := http.NewRequestWithContext(t.Context(), c.method, l.url+c.address, strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if c.header == "Host" {
			request.Host = c.value
		} else if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		if p := v.read(v.client.Do(request)); p.status != c.status || !p.has(c.want) || p.has("<b>") {
			t.Errorf("%.60v: got %v", c, p)
		}
	}
	l.visitor().post("", "").wants(t, "needs a cookie")
	if record := l.record(); len(record.Participants) != 1 || len(record.Result().Trials) != 0 {
		t.Errorf("refused requests left %v", record)
	}
}

func TestALeftTabTakesNoStepForTheNextPerson(t *testing.T) {
	v := newLab(t, regex.FromGrammar(), sizes(1, 3, 2), Options{}).visitor()
	left := v.start()
	v.post("new", "")
	v.start()
	v.press(left, "give-up", "")
	if record := v.record(); len(record.Participants) != 2 || len(record.Result().Trials) != 0 {
		t.Errorf("the record has %v", record.Result())
	}
	v.post("new", "").wants(t, "The study is full")
	v.get("next").wants(t, "Round 1 of 2")
}

func TestOwnLinksAndOldBookmarksLeadBack(t *testing.T) {
	v := newLab(t, regex.FromGrammar(), sizes(1, 3, 1), Options{}).visitor()
	first := v.start()
	v.press(first, "give-up", "")
	for _, below := range []string{"", "/1", "/1/give-up"} {
		v.visitor().get(first.find(personalPattern)+below).wants(t, "Round 2 of 2")
	}
}

func TestFailuresReachOnlyTheResearcher(t *testing.T) {
	var told error
	response, failure := httptest.NewRecorder(), errors.New("disk full at /secret")
	s := site{templates: parseTemplates(regex.FromGrammar()), Options: Options{Failed: func(err error) { told = err }}}
	s.explain(response, failure)
	if body := response.Body.String(); !errors.Is(told, failure) || !strings.Contains(body, "not saved") || strings.Contains(body, "secret") {
		t.Errorf("the researcher got %v and the participant %s", told, body)
	}
}
