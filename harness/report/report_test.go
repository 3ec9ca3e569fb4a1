package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"regexp"
	"testing"

	"pragrank/harness/catalog"
	"pragrank/harness/store"
	"pragrank/internal/table"
	"pragrank/section"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func released(t *testing.T) *Report {
	t.Helper()
	parts, err := store.Read(t.Context(), "../../cmd/reproduce/testdata/released/results")
	must(t, err)
	r, err := New(t.Context(), parts, catalog.Options())
	must(t, err)
	return r
}

func TestFilesKeepNamesAsText(t *testing.T) {
	contents := filesOf(t, released(t))
	for name, want := range map[string]string{
		"metrics.csv":                  "\nreplay/custom/careless/L1/success,0.714285714,",
		"tables/theorem.tex":           "5 & 500 & 0 & ",
		"tables/claims.csv":            "not run",
		"rankings/custom-anneal-2.csv": "\nprime,",
		"figures/scale.svg":            "Simulated speakers",
		"figures/success-custom.pdf":   "%PDF",
		PageFile:                       "<td>my|r_{&lt;b&gt;</td>",
	} {
		if !bytes.Contains(contents[name], []byte(want)) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
	if outside := regexp.MustCompile(`<script|<link|(src|href)="[^d#]`).FindString(string(contents[PageFile])); outside != "" {
		t.Errorf("the page needs another file: %s", outside)
	}
}

func TestDocumentsParseAndFit(t *testing.T) {
	r := released(t)
	for _, format := range []table.Format{table.Terminal, table.CSV, table.JSON} {
		for _, d := range []table.Document{r.Summary(), r.document(section.Nowhere), r.ClaimsDocument(format)} {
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
