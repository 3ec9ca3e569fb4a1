package results

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"pragrank/stats"
)

type data struct{ Scores []float64 }

func open(t *testing.T) *Folder {
	t.Helper()
	f, err := Open(filepath.Join(t.TempDir(), "out [1]"))
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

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

func TestSaveAndLoad(t *testing.T) {
	f := open(t)
	h := Header{Experiment: "replay", Domain: "regex-grammar", Seed: 1<<64 - 1, Inputs: []Input{{Lexicon, "ab"}}}
	must(t, Save(f, h, 7, data{[]float64{0.1, 1e-300}}))
	got, err := Load[data](f.Dir, "replay", "regex-grammar")
	must(t, err)
	if got.Seed != h.Seed || got.Data.Scores[1] != 1e-300 || string(got.Params) != "7" || len(got.Build) != 8 || got.Machine.Kernel == "" {
		t.Errorf("loaded %+v", got)
	}
	if _, err := Load[data](f.Dir, "theorem", ""); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent result gave %v", err)
	}
	put(t, f.Dir, "baseline.json", "{}")
	put(t, f.Dir, "replay-regex-grammar copy.json", "{}")
	if paths, err := List(f.Dir, "replay"); err != nil || len(paths) != 1 || paths[0] != got.Path {
		t.Errorf("List = %v, %v; want only %s", paths, err, got.Path)
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	for content, want := range map[string]error{
		``:                                   ErrDamaged,
		`{}`:                                 ErrDamaged,
		`{"format":1,"experiment":"theorem"`: ErrDamaged,
		`{"format":1,"experiment":"theorem","data":null}`:         ErrDamaged,
		`{"format":1,"experiment":"theorem","data":{"Scores":1}}`: ErrDamaged,
		`{"experiment":{"name":"theorem"},"format":2}`:            ErrNewer,
	} {
		path := put(t, t.TempDir(), "theorem.json", content)
		if _, err := Load[data](filepath.Dir(path), "theorem", ""); !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s gave %v, want the path and %q", content, err, want)
		}
	}
}

func TestMayReplace(t *testing.T) {
	full, quick, simulated := Header{Experiment: "x"}, Header{Experiment: "x", Quick: true}, Header{Experiment: "x", Simulated: true}
	for _, c := range []struct {
		old, next Header
		force, ok bool
	}{
		{full, full, false, true}, {quick, full, false, true}, {simulated, full, false, true}, {quick, quick, false, true},
		{full, quick, false, false}, {full, simulated, false, false}, {quick, simulated, false, false}, {full, quick, true, true},
	} {
		f := open(t)
		must(t, Save(f, c.old, 0, data{[]float64{1}}))
		f.Force = c.force
		err := Save(f, c.next, 0, data{})
		if stored, _ := Load[data](f.Dir, "x", ""); (err == nil) != c.ok || (stored.Data.Scores == nil) != c.ok {
			t.Errorf("%+v: error %v, and the file holds %v", c, err, stored.Data)
		}
	}
	f := open(t)
	put(t, f.Dir, "x.json", "{")
	must(t, f.MayReplace(quick))
	put(t, f.Dir, "x.json", `{"format":2}`)
	if err := f.MayReplace(full); !errors.Is(err, ErrNewer) {
		t.Errorf("replacing a newer file gave %v", err)
	}
}

func TestOneRunAtATime(t *testing.T) {
	f := open(t)
	leftover, own := put(t, f.Dir, "figures/.123.partial", ""), put(t, f.Dir, "figures/mine.partial", "")
	if _, err := Open(f.Dir); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Fatalf("a second Open gave %v", err)
	}
	must(t, f.Close())
	second, err := Open(f.Dir)
	must(t, err)
	must(t, second.Close())
	if _, err := os.Stat(leftover); err == nil {
		t.Error("a killed run's file was left")
	}
	_, err = os.Stat(own)
	must(t, err)
}

func TestCommand(t *testing.T) {
	got := Command([]string{"replay", "--out", "a", "-workers=2", "--force", "--log", "data", "--ranking", "it's=a b", "--seed", "3"})
	if want := `reproduce replay --log data --ranking 'it'\''s=a b' --seed 3`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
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
