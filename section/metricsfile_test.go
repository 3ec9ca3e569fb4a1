package section

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"pragrank/stats"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func TestMetricsFile(t *testing.T) {
	metrics := []Metric{
		{Name: "replay/a,b/success", Estimate: stats.Estimate{Value: 0.75, Lo: 1.0 / 3, Hi: 1, N: 60}, Unit: Share, ByTurn: []float64{0, 0.75}},
		Counted("theorem/listeners", 1e6), Timed("theorem/seconds", 5.2e-8),
	}
	var b strings.Builder
	must(t, WriteMetrics(&b, metrics))
	want := `metric,value,lo,hi,n
"replay/a,b/success",0.750000,0.333333333,1.000000,60
"replay/a,b/success-by-turn/1",0.000000,,,60
"replay/a,b/success-by-turn/2",0.750000,,,60
theorem/listeners,1000000,,,
theorem/seconds,5.2e-08,,,
`
	if b.String() != want {
		t.Errorf("got\n%swant\n%s", &b, want)
	}
	got, err := ReadMetrics(t.Context(), put(t, t.TempDir(), "m.csv", "\ufeff"+strings.ReplaceAll(want, "\n", "\r\n")))
	must(t, err)
	if diff := cmp.Diff(metrics, got, cmpopts.EquateNaNs(), cmpopts.EquateApprox(0, 1e-9), cmpopts.IgnoreFields(Metric{}, "Unit", "Gate")); diff != "" {
		t.Error(diff)
	}
	for content, want := range map[string]string{
		"a,b\n": "not a metrics file", "metric,value\na,x\n": `m.csv:2: "x"`, "metric,value\na,1\na,2\n": "m.csv:3",
	} {
		if _, err := ReadMetrics(t.Context(), put(t, t.TempDir(), "m.csv", content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}
