// Package latextest sets LaTeX in tests.
package latextest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

var faults = regexp.MustCompile(`Overfull.*\n.*|Float too large.*|.*multiply defined`)

// Fits fails the test unless pdflatex, run in dir, sets body in an article of two columns and in one of a single
// column, with nothing over the margins. It skips the test where LaTeX is not installed.
func Fits(t *testing.T, dir, body string) {
	t.Helper()
	if exec.CommandContext(t.Context(), "kpsewhich", "booktabs.sty").Run() != nil {
		t.Skip("LaTeX with booktabs is not installed")
	}
	for _, columns := range []string{"twocolumn", "onecolumn"} {
		source := `\documentclass[` + columns + `]{article}\usepackage{booktabs,graphicx}\begin{document}Text.` +
			"\n" + body + `\end{document}`
		if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		command := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-draftmode", "paper.tex")
		command.Dir = dir
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("pdflatex: %v\n%s", err, out)
		}
		for _, fault := range faults.FindAll(out, -1) {
			t.Errorf("%s: %s", columns, fault)
		}
	}
}
