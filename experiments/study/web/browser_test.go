package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/internal/seed"
)

var screenshots = flag.String("screenshots", "", "a folder to leave screenshots in, to look at")

type browser struct {
	t      *testing.T
	ctx    context.Context
	looked map[string]bool
}

func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoFirstRun,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	for _, name := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-proxy-server"} {
		options = append(options, chromedp.Flag(name, true))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return browser{t, ctx, map[string]bool{}}
}

func run[T any](b browser, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// load takes steps that lead to a new page, and returns it once the focus is in place.
func (b browser) load(steps ...chromedp.Action[chromedp.Void]) page {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	if err != nil {
		b.t.Fatal(err)
	}
	run(b, chromedp.Evaluate[bool](`new Promise(done => requestAnimationFrame(() => done(true)))`, chromedp.EvalAwaitPromise))
	return page{int(response.Status), response.URL, run(b, chromedp.Evaluate[string](`document.body.innerHTML.replaceAll("</td>", "")`))}
}

// look checks that the first page of a kind fits a desktop and a small phone.
func (b browser) look(name string) {
	b.t.Helper()
	if b.looked[name] {
		return
	}
	b.looked[name] = true
	for _, width := range []int64{1000, 340} {
		run(b, chromedp.EmulateViewport(width, 700))
		if run(b, chromedp.Evaluate[bool](`document.documentElement.scrollWidth > innerWidth`)) {
			b.t.Errorf("%s scrolls sideways at %d pixels", name, width)
		}
		if *screenshots != "" {
			path := filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, width))
			if err := os.WriteFile(path, run(b, chromedp.FullScreenshot(100)), 0o644); err != nil {
				b.t.Error(err)
			}
		}
	}
}

func TestAWholeStudyByKeyboard(t *testing.T) {
	b := newBrowser(t)
	l := newLab(t, regex.FromGrammar(), study.Params{Targets: 4, Turns: 3, Participants: 1, Ties: study.Redraw})
	press := func(keys ...string) page { return b.load(chromedp.KeyEvent(strings.Join(keys, ""))) }
	speaker := study.NewSpeaker(l.domain, seed.Rand(1, "browser"))

	run(b, chromedp.Navigate(l.URL))
	b.look("welcome")
	press(kb.Tab, kb.Enter)
	b.look("first")
	if p := press("<i>2", kb.Enter); !strings.Contains(p.body, `"&lt;i&gt;2" is not a string of 0s and 1s`) {
		t.Errorf("a bad example gave %v", p)
	}
	b.look("refused")

	var seen []study.View
	p := b.load(chromedp.Navigate(run(b, chromedp.Location())))
	for !strings.Contains(p.body, "You have finished") {
		view := p.view()
		example, ok := speaker.Next(view)
		switch {
		case strings.Contains(p.body, `id="next"`):
			seen = append(seen, view)
			b.look("over")
			if again := b.load(chromedp.Reload()); again.body != p.body {
				t.Errorf("a reload turned\n%s\ninto\n%s", p.body, again.body)
			}
			p = press(kb.Enter)
		case !ok || len(seen) == 1:
			p = press(kb.Tab, kb.Tab, kb.Tab, kb.Enter, kb.Tab, kb.Enter) // past Send and the notation, to giving up
		default:
			b.look(fmt.Sprint("turn", len(view.Turns)+1))
			p = press(example, kb.Enter)
		}
	}
	b.look("finished")

	record, err := study.Read(l.record)
	if err != nil || len(seen) != 8 || record.Participants[0][1].Outcome != study.GaveUp {
		t.Fatalf("after %d interactions the record is %v, %v", len(seen), record, err)
	}
	for i, in := range record.Participants[0] {
		if !in.Outcome.Over() || in.Target != seen[i].Target || !slices.Equal(in.Turns, seen[i].Turns) {
			t.Errorf("the page showed %v and the record has %v", seen[i], in)
		}
	}
}
