package figures

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pragrank/domains/animals"
	"pragrank/experiments/explain"
	"pragrank/ranking"
)

func TestIllustrationsSay(t *testing.T) {
	small := explain.Small()
	explained, err := explain.Run(small, "single", ranking.NewListener(small.Lexicon(), ranking.Single(small.Lexicon())), []string{"001"})
	if err != nil {
		t.Fatal(err)
	}
	largest := explain.Turn{
		Programs: slices.Repeat([]string{strings.Repeat("W", 99)}, explain.MaxPrograms),
		Examples: slices.Repeat([]string{awkwardName}, explain.MaxExamples),
		Matrices: slices.Repeat([]explain.Matrix{{Kind: explain.L1, Cells: slices.Repeat([][]float64{make([]float64, explain.MaxPrograms)}, explain.MaxExamples)}}, 5),
	}
	d := animals.New()
	ring, err := d.Program("x0-2_y1-3_w1_CE_x_GR")
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range []struct {
		figure Figure
		wants  []string
	}{
		{HeatMaps(Caption{Title: "RSA"}, explained), []string{"Turn 2, after 001", "place in single", "0.69 0.31"}},
		{HeatMaps(Caption{}, explain.Result{Turns: []explain.Turn{largest, largest}}), []string{"The first 1 of 2 turns.", "W…W"}},
		{Patterns(Caption{Title: "Patterns"}, d, ring, d.Lexicon().Programs()-1), []string{"1 1 G R G 2 2 G G 3 3 G R G 4 4 5", "pebble"}},
	} {
		text := svgText(t, c.figure)
		for _, want := range c.wants {
			if !strings.Contains(text, want) {
				t.Errorf("figure %d lacks %q in %q", i, want, text)
			}
		}
		if *keepIn != "" {
			if err := os.WriteFile(filepath.Join(*keepIn, fmt.Sprintf("illustration-%d.png", i)), mustRender(t, c.figure, PNG), 0o644); err != nil {
				t.Error(err)
			}
		}
	}
}
