package web

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/internal/browsertest"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder to leave screenshots in, to look at")

type browser struct {
	t      *testing.T
	ctx    context.Context
	looked map[string]bool
}

func newBrowser(t *testing.T) browser {
	return browser{t, browsertest.New(t), map[string]bool{}}
}

func run[T any](b browser, action chromedp.Action[T]) T {
	b.t.Helper()
	return browsertest.Run(b.ctx, b.t, action)
}

// load takes steps that lead to a new page, and returns it once the focus is in place.
func (b browser) load(steps ...chromedp.Action[chromedp.Void]) page {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	if err != nil {
		b.t.Fatal(err)
	}
	run(b, chromedp.Evaluate[bool](`new Promise(done => requestAnimationFrame(() => done(true)))`, chromedp.EvalAwaitPromise))
	body := run(b, chromedp.Evaluate[string](`document.body.innerHTML.replaceAll("</td>", "")`))
	return page{int(response.Status), body}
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

func (b browser) open(address string) page { return b.load(chromedp.Navigate(address)) }

func (b browser) press(keys ...string) page { return b.load(chromedp.KeyEvent(strings.Join(keys, ""))) }

func (b browser) click(selector string) page { return b.load(chromedp.Click(selector)) }

func (b browser) back() page { return b.load(chromedp.NavigateBack()) }

func (b browser) giveUp() {
	run(b, chromedp.Click("#stuck"))
	b.click("#give-up")
}

// TestInABrowser starts one browser for all flows, since that takes longer than any of them.
func TestInABrowser(t *testing.T) {
	b := newBrowser(t)
	for name, flow := range map[string]func(*testing.T, browser){
		"a whole study by keyboard": wholeStudyByKeyboard,
		"coming back":               comingBack,
		"the next person":           nextPerson,
		"a recruit":                 recruited,
		"Animals":                   revealingAnimals,
		"negative examples":         negativeExamples,
		"mistakes":                  mistakes,
		"no example left":           noExampleLeft,
	} {
		t.Run(name, func(t *testing.T) { flow(t, browser{t, b.ctx, b.looked}) })
	}
}
