package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/harness/catalog"
	"pragrank/internal/table"
)

func load(t *testing.T, path string) Run {
	t.Helper()
	r, err := Load(t.Context(), path, catalog.Options())
	must(t, err)
	return r
}

func metricsFile(t *testing.T, rows string) Run {
	t.Helper()
	path := filepath.Join(t.TempDir(), "metrics.csv")
	must(t, os.WriteFile(path, []byte("metric,value,lo,hi,n\n"+rows), 0o644))
	return load(t, path)
}

func markdown(t *testing.T, a, b Run, o Selection) string {
	t.Helper()
	compared, err := Compare(a, b, o)
	must(t, err)
	var text strings.Builder
	must(t, table.Write(&text, table.Markdown, compared))
	return text.String()
}

func TestFindings(t *testing.T) {
	a := metricsFile(t, "a/success,0.5,0.4,0.6,9\nb/success,0.5,0.4,0.6,9\nc/success,1,,,\nc/success-by-turn/1,0.5,,,\nd,7,,,\ne/seconds,2e-8,,,\ngone,1,,,\n")
	b := metricsFile(t, "new,1,,,\na/success,0.6,0.5,0.7,9\nb/success,0.2,0.1,0.3,9\nc/success,1,,,\nc/success-by-turn/1,0.4,,,\nd,7,,,\ne/seconds,3e-8,,,\n")
	want := `| a/success | 50.00% ±10.0 | 60.00% ±10.0 | +10.00 | \~ |
| b/success | 50.00% ±10.0 | 20.00% ±10.0 | -30.00 | lower |
| c/success | 100.00% | 100.00% | 0 | turns |
| e/seconds | 20.0 ns | 30.0 ns | 1.50x | higher |
| gone | 1 |  |  | only A |
| new |  | 1 |  | only B |
`
	if got := markdown(t, a, b, Selection{Changed: true}); !strings.Contains(got, want) {
		t.Errorf("got\n%swant it to hold\n%s", got, want)
	}
	if got := markdown(t, a, b, Selection{Only: []string{"d"}}); !strings.Contains(got, "|---|\n| d | 7 | 7 | 0 | = |\n\n") {
		t.Errorf("--only d gave\n%s", got)
	}
	if _, err := Compare(a, b, Selection{Only: []string{"z"}}); err == nil {
		t.Error("a prefix that matches nothing was accepted")
	}
}

func TestFoldersOfOtherSizesAreMarked(t *testing.T) {
	a, b := measure(t, checked(t, 2)), measure(t, checked(t, 3))
	got := markdown(t, Run{"a", a[0].Metrics, a}, Run{"b", b[0].Metrics, b}, Selection{})
	if !strings.Contains(got, "| theorem/lexicons | 2 | 3 | +1 | higher |") || !strings.Contains(got, "Not measured alike: theorem, lexicons") {
		t.Errorf("got\n%s", got)
	}
}
