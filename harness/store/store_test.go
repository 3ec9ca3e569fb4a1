package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/experiments/theorem"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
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

func open(t *testing.T, dir string) *Folder {
	t.Helper()
	f, err := Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { must(t, f.Close()) })
	return f
}

func checked(quick, simulated bool) catalog.Part {
	r := catalog.Conditions{Seed: 1<<64 - 1, Quick: quick}.Recipe(catalog.Theorem, "", recipe.Encode(theorem.Defaults()))
	r.Simulated = simulated
	return catalog.Part{Recipe: r, Data: theorem.Result{Lexicons: 7}}
}

func TestASavedPartIsFoundByItsRecipe(t *testing.T) {
	f, part := open(t, filepath.Join(t.TempDir(), "out [1]")), checked(false, false)
	f.Add(part)
	must(t, f.Save())
	parts, err := Read(t.Context(), f.Dir)
	must(t, err)
	if found, ok := Find(parts, part.Recipe); !ok || found.Data.(theorem.Result).Lexicons != 7 || found.Machine.Kernel == "" {
		t.Errorf("found %+v", found)
	}
	if _, ok := Find(parts, checked(true, false).Recipe); ok {
		t.Error("a full result was taken for a quick one")
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	for content, want := range map[string]error{
		``:                                   ErrDamaged,
		`{"format":1,"experiment":"theorem"`: ErrDamaged,
		`{"format":1,"experiment":"theorem","data":null}`:                        ErrDamaged,
		`{"format":1,"experiment":"theorem","data":{"lexicons":"1"}}`:            ErrDamaged,
		`{"format":2,"experiment":"theorem","data":{"lexicons":1}}`:              ErrDamaged,
		`{"format":3,"experiment":"theorem","seed":{}}`:                          ErrNewer,
		`{"format":1,"experiment":"theorem","domain":"x","data":{"lexicons":1}}`: ErrNoResults,
		`{"mine": 1}`: ErrNoResults,
		`[1, 2`:       ErrNoResults,
	} {
		dir := t.TempDir()
		put(t, dir, "theorem.json", content)
		if _, err := Read(t.Context(), dir); !errors.Is(err, want) || !strings.Contains(err.Error(), dir) {
			t.Errorf("%s gave %v, want the path and %q", content, err, want)
		}
		if err := open(t, dir).Admit(checked(true, false).Recipe); (err == nil) != errors.Is(want, ErrDamaged) {
			t.Errorf("replacing %s gave %v", content, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ name, old, damaged string }{
		{"replay-custom.json", `"turn":1`, `"turn":99`},
		{"replay-custom.json", `"runs":[[`, `"runs":[[[],`},
		{"replay-custom.json", `"outcomes":[{"listener":"L0","runs"`, `"outcomes":[{"listener":"L0","other"`},
		{"distill-custom.json", `"programs":[`, `"programs":["extra",`},
		{"stability.json", `"cells":[`, `"other":[`},
		{"scale-regex.json", `"sizes":[`, `"other":[`},
		{"algolisp-embedded.json", `"top1-tests":"`, `"top1-tests":"1`},
		{"study-regex-grammar.json", `"trials":[`, `"other":[`},
	} {
		paths, _ := filepath.Glob("../../cmd/reproduce/testdata/released/[ro]*/" + c.name)
		content, err := os.ReadFile(paths[0])
		must(t, err)
		dir := t.TempDir()
		put(t, dir, c.name, strings.Replace(string(content), c.old, c.damaged, 1))
		if _, err := Read(t.Context(), dir); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s with %s gave %v", c.name, c.damaged, err)
		}
	}
}

func TestAdmit(t *testing.T) {
	full, quick, simulated := checked(false, false), checked(true, false), checked(false, true)
	for i, c := range []struct {
		old, next catalog.Part
		force, ok bool
	}{
		{full, full, false, true}, {quick, full, false, true}, {simulated, full, false, true}, {quick, quick, false, true},
		{full, quick, false, false}, {full, simulated, false, false}, {quick, simulated, false, false}, {full, quick, true, true},
	} {
		f := open(t, t.TempDir())
		f.Add(c.old)
		f.Force = c.force
		if err := f.Admit(c.next.Recipe); (err == nil) != c.ok {
			t.Errorf("case %d: got the error %v", i, err)
		}
	}
}

func TestOneRunAtATime(t *testing.T) {
	f := open(t, t.TempDir())
	leftover := put(t, f.Dir, "figures/.123.partial", "")
	if _, err := Open(t.Context(), f.Dir); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Fatalf("a second Open gave %v", err)
	}
	must(t, f.Close())
	open(t, f.Dir)
	if _, err := os.Stat(leftover); err == nil {
		t.Error("a killed run's file was left")
	}
}
