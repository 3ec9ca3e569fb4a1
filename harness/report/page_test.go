package report

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"pragrank/harness/catalog"
	"pragrank/harness/store"
	"pragrank/internal/browsertest"
	"pragrank/section"
)

func filesOf(t *testing.T, r *Report) map[string][]byte {
	t.Helper()
	files, err := r.Files(t.Context())
	must(t, err)
	contents := map[string][]byte{}
	for _, f := range files {
		contents[f.Path] = f.Content
	}
	return contents
}

func TestAPageOfOwnFilesHasNothingOfThePapersClaims(t *testing.T) {
	parts, err := store.Read(t.Context(), "../../cmd/reproduce/testdata/released/results")
	must(t, err)
	parts = slices.DeleteFunc(parts, func(p catalog.Part) bool { return p.Experiment != catalog.Replay || p.Domain != "custom" })
	r, err := New(t.Context(), parts, catalog.Options())
	must(t, err)
	page := regexp.MustCompile(`(?s)<style>.*</style>|<[^>]*>`).ReplaceAllString(string(filesOf(t, r)[PageFile]), "")
	if !regexp.MustCompile(`^[^.]*Your results(?s:.{0,600})succeeds in .* Against the best other, .* cannot tell`).MatchString(page) {
		t.Errorf("the page opens with\n%.1200s", page)
	}
	if stray := regexp.MustCompile(`not run|not testable|Figure \d|talk`).FindString(page); stray != "" {
		t.Errorf("the page speaks of %q", stray)
	}
}

func TestTermsAreLinkedAndTextStaysText(t *testing.T) {
	g := newGlossary(catalog.Glossary())
	const want = `&lt;b&gt; a single <a class="term" href="#term-S1-sharp">S1-sharp</a>, S1-sharp, XL1`
	if got := g.Prose("<b> a single S1-sharp, S1-sharp, XL1"); got != want {
		t.Errorf("got %s", got)
	}
	if got := g.Cell("L1:alpha=2"); !strings.Contains(string(got), `#term-L1">L1:alpha=2<`) {
		t.Errorf("got %s", got)
	}
	for _, term := range catalog.Glossary() {
		if term.Definition == "" {
			t.Errorf("%s has no definition", term.Name)
		}
	}
}

func TestThePageAloneInABrowser(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	ctx, r, dir := browsertest.New(t), released(t), t.TempDir()
	files := filesOf(t, r)
	must(t, os.WriteFile(filepath.Join(dir, PageFile), files[PageFile], 0o666))
	browsertest.Run(ctx, t, chromedp.Navigate("file://"+filepath.Join(dir, PageFile)))
	ask := func(script string) string {
		return browsertest.Run(ctx, t, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	}

	if dead := ask(`[...document.querySelectorAll('a[href^="#"]')].map(a => a.hash).filter(h => !document.getElementById(h.slice(1))).join()`); dead != "" {
		t.Errorf("dead links: %s", dead)
	}

	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir, EventsEnabled: new(true)})
	must(t, err)
	for _, path := range []string{"figures/scale.pdf", "tables/success.tex"} {
		progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
		ask(`document.querySelector('a[download="` + filepath.Base(path) + `"]').click(), ""`)
		for event, err := range progress {
			if must(t, err); event.State != "inProgress" {
				break
			}
		}
		if got, err := os.ReadFile(filepath.Join(dir, filepath.Base(path))); err != nil || !bytes.Equal(got, files[path]) {
			t.Errorf("the download of %s differs from the file: %v", path, err)
		}
	}

	extract := exec.CommandContext(t.Context(), "pdftotext", "-raw", "-enc", "UTF-8", "-", "-")
	extract.Stdin = bytes.NewReader(browsertest.Run(ctx, t, chromedp.PrintToPDF()))
	printed, err := extract.Output()
	must(t, err)
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for _, shown := range r.document(section.Nowhere).Tables {
		last := ""
		for _, cell := range shown.Rows[len(shown.Rows)-1] {
			last += cell.String()
		}
		if !strings.Contains(squeezed(string(printed)), squeezed(last)) {
			t.Errorf("printing loses or clips the last row of %s: %s", shown.Name, last)
		}
	}

	// On a phone nothing scrolls sideways, and no figure is shown smaller than it was drawn.
	browsertest.Run(ctx, t, chromedp.EmulateViewport(360, 700))
	browsertest.Run(ctx, t, chromedp.Reload())
	if faults := ask(`[...document.images].filter(i => i.width < i.naturalWidth).map(i => i.alt).join() +
		(document.documentElement.scrollWidth > innerWidth ? "it scrolls" : "")`); faults != "" {
		t.Errorf("on a phone: %s", faults)
	}
}
