package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pragrank/experiments/replay"
	"pragrank/experiments/stability"
	"pragrank/experiments/theorem"
	"pragrank/internal/report/reporttest"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
)

var must = reporttest.Must

// version1 returns a folder with results as the first release stored them. They
// are of the made-up files in examples/, and must never be regenerated.
func version1(t *testing.T) *results.Folder {
	t.Helper()
	f := reporttest.Folder(t)
	must(t, os.CopyFS(f.Dir, os.DirFS("../../cmd/reproduce/testdata/released/results")))
	return f
}

func loaded(t *testing.T, f *results.Folder) *Report {
	t.Helper()
	r, err := Load(t.Context(), f.Dir, Defaults())
	must(t, err)
	return r
}

func read(t *testing.T, f *results.Folder, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(f.Dir, name))
	must(t, err)
	return string(content)
}

func TestEverythingIsDerivedFromVersion1(t *testing.T) {
	f := version1(t)
	must(t, loaded(t, f).Write(t.Context(), f))
	for name, want := range map[string]string{
		"metrics.csv":                  "\nreplay/custom/careless/L1/success,0.714285714,",
		"tables/success.md":            `| custom | careful | my\|r\_{\<b\> | 7 | 85.7% [`,
		"tables/theorem.tex":           "5 & 500 & 0 & ",
		"tables/claims.csv":            "not run",
		"rankings/custom-anneal-2.csv": "\nprime,",
		"figures/scale.svg":            "Simulated speakers",
		"figures/success-custom.pdf":   "%PDF",
		PageFile:                       "<td>my|r_{&lt;b&gt;</td>",
	} {
		if !strings.Contains(read(t, f, name), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
	if outside := regexp.MustCompile(`<script|<link|(src|href)="[^d#]`).FindString(read(t, f, PageFile)); outside != "" {
		t.Errorf("the page needs another file: %s", outside)
	}

	drawn, err := os.Stat(filepath.Join(f.Dir, "figures/scale.png"))
	must(t, err)
	must(t, os.Remove(filepath.Join(f.Dir, "distill-custom.json")))
	must(t, loaded(t, f).Write(t.Context(), f))
	if now, err := os.Stat(filepath.Join(f.Dir, "figures/scale.png")); err != nil || !os.SameFile(drawn, now) {
		t.Errorf("a figure whose result is unchanged was written again (%v)", err)
	}
	for _, name := range []string{"figures/annealing.png", "rankings/custom-anneal.csv", "tables/dataset.md"} {
		if _, err := os.Stat(filepath.Join(f.Dir, name)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s outlived its result", name)
		}
	}
}

func TestDocumentsParseAndFit(t *testing.T) {
	r := loaded(t, version1(t))
	for _, format := range []table.Format{table.Terminal, table.CSV, table.JSON} {
		for _, d := range []table.Document{r.Digest(), r.document(section.Filed), r.ClaimsDocument(format)} {
			var b bytes.Buffer
			must(t, d.Write(&b, format))
			switch format {
			case table.CSV:
				_, err := csv.NewReader(&b).ReadAll()
				must(t, err)
			case table.JSON:
				must(t, json.Unmarshal(b.Bytes(), &struct{}{}))
			default:
				if wide := regexp.MustCompile(`.{101,}`).Find(b.Bytes()); wide != nil {
					t.Errorf("too wide: %s", wide)
				}
			}
		}
	}
}

func TestACommandPrintsOnlyItsOwnResults(t *testing.T) {
	f, h := version1(t), results.Header{Experiment: "replay", Domain: reporttest.Domain().Name(), Quick: true}
	reporttest.Replay(t, f, h, replay.Literal(reporttest.Domain().Lexicon()))
	d, err := loaded(t, f).Tables(t.Context(), h)
	must(t, err)
	var b strings.Builder
	must(t, d.Write(&b, table.Markdown))
	for text, want := range map[string]bool{
		"S1-sharp": true, "(quick run, simulated speakers)": true, "Quick run": true, "human logs were not replayed": true,
		"careless": false, "theorem": false,
	} {
		if strings.Contains(b.String(), text) != want {
			t.Errorf("holds %q: %t, want %t\n%s", text, !want, want, &b)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, c := range []struct{ name, old, damaged string }{
		{"replay-custom.json", `"turn":1`, `"turn":99`},
		{"distill-custom.json", `"programs":[`, `"programs":["extra",`},
		{"theorem.json", `"data": {"lexicons":5`, `"data": {"lexicons":0`},
		{"stability.json", `"cells":[`, `"cells":`},
		{"stability.json", `"cells":[`, `"other":[`},
		{"scale-regex.json", `"sizes":[`, `"other":[`},
	} {
		f := version1(t)
		must(t, os.WriteFile(filepath.Join(f.Dir, c.name), []byte(strings.Replace(read(t, f, c.name), c.old, c.damaged, 1)), 0o644))
		if _, err := Load(t.Context(), f.Dir, Defaults()); !errors.Is(err, results.ErrDamaged) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s with %s gave %v", c.name, c.damaged, err)
		}
	}
}

func TestTheoremVerdicts(t *testing.T) {
	few := theorem.Defaults()
	few.Lexicons = 10
	for _, c := range []struct {
		p          theorem.Params
		violations int
		want       section.Verdict
	}{{theorem.Defaults(), 0, section.Exact}, {few, 0, section.NotRun}, {few, 1, section.NotReproduced}} {
		f := reporttest.Folder(t)
		must(t, results.Save(f, results.Header{Experiment: "theorem"}, c.p, theorem.Result{Lexicons: c.p.Lexicons, Violations: c.violations}))
		claims := loaded(t, f).Claims()
		if got := claims[slices.IndexFunc(claims, func(c section.Claim) bool { return c.ID == "theorem" })].Verdict; got != c.want {
			t.Errorf("%d violations in %d lexicons: %q, want %q", c.violations, c.p.Lexicons, got, c.want)
		}
	}
}

func TestStabilityVerdicts(t *testing.T) {
	const yes, near, no = section.Exact, section.WithinError, section.NotReproduced
	for _, c := range []struct {
		means [2][3]float64 // by p, then size
		want  []section.Verdict
	}{
		{[2][3]float64{{0.81, 0.85, 0.9}, {0.9, 0.95, 0.97}}, []section.Verdict{yes, yes, yes}},
		{[2][3]float64{{0.9, 0.795, 0.95}, {0.9, 0.9, 0.97}}, []section.Verdict{near, yes, no}},
		{[2][3]float64{{0.9, 0.95, 0.97}, {0.7, 0.85, 0.9}}, []section.Verdict{no, no, yes}},
	} {
		var cells []stability.Cell
		for p, means := range c.means {
			for size, m := range means {
				cells = append(cells, stability.Cell{P: float64(p), Size: size, Values: []float64{m - 0.01, m + 0.01}, Mean: m, Lo: m - 0.01, Hi: m + 0.01})
			}
		}
		for i, claim := range stabilityClaims(cells) {
			if claim.Verdict != c.want[i] {
				t.Errorf("%v: %s is %q, want %q", c.means, claim.ID, claim.Verdict, c.want[i])
			}
		}
	}
}
