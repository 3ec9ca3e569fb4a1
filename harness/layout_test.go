package harness

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers has the top folders from the highest. One may import its own packages and those of a lower layer.
var layers = [][]string{
	{"cmd", "bench", "examples"}, {"harness"}, {"experiments"}, {"section"}, {"figures"}, {"external"},
	{"replaydata"}, {"domains", "algolisp"}, {"ranking"}, {"game"}, {"rsa"}, {"stats"}, {"internal"},
}

// drawing is what neither the pipeline nor an experiment's Run may import.
var drawing = []string{"figures", "section", "internal/table", "harness/report"}

// fault says why one package may not import another, or is empty.
func fault(from, to string) string {
	a, b := strings.Split(from, "/"), strings.Split(to, "/")
	layer := func(top string) int {
		return slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, top) })
	}
	presents := func(p []string) bool { return p[len(p)-1] == "present" }
	switch {
	case layer(a[0]) < 0:
		return "its folder has no layer"
	case a[0] != b[0] && layer(a[0]) >= layer(b[0]):
		return "that is not below it"
	case a[0] == "experiments" && b[0] == a[0] && a[1] != b[1]:
		return "no experiment imports another"
	case (a[0] == "experiments" && !presents(a) || from == "harness/pipeline") && (slices.Contains(drawing, to) || presents(b)):
		return "what runs experiments draws nothing"
	case from == "harness/report" && (b[0] == "experiments" || to == "harness/pipeline"):
		return "the report runs no experiment"
	}
	return ""
}

func TestFoldersImportOnlyThoseBelow(t *testing.T) {
	root, imports := os.DirFS(".."), 0
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if to, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "pragrank/"); ours {
				imports++
				if why := fault(path.Dir(name), to); why != "" {
					t.Errorf("%s imports %s, but %s", name, to, why)
				}
			}
		}
		return nil
	})
	if err != nil || imports < 100 {
		t.Errorf("saw %d imports, and the error %v", imports, err)
	}
}

func TestTheRulesCanFail(t *testing.T) {
	for from, to := range map[string]string{
		"internal/table": "stats", "ranking": "domains", "figures": "experiments/distill", "domains/regex": "algolisp", "misc": "rsa",
		"experiments/replay/present": "experiments/distill", "experiments/scale": "figures",
		"harness/pipeline": "experiments/study/present", "harness/report": "experiments/explain",
	} {
		if fault(from, to) == "" {
			t.Errorf("%s may import %s", from, to)
		}
	}
}
