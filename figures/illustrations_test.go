package figures

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pragrank/domains/animals"
)

func TestIllustrationsSay(t *testing.T) {
	largest := HeatGroup{
		Columns: slices.Repeat([]string{strings.Repeat("W", 99)}, 24),
		Rows:    slices.Repeat([]string{awkwardName}, 40),
		Maps:    slices.Repeat([]HeatMap{{"L1", slices.Repeat([][]HeatCell{make([]HeatCell, 24)}, 40)}}, 5),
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
		{HeatMaps(Caption{}, []HeatGroup{largest, largest}), []string{"The first 1 of 2 groups.", "W…W"}},
		{Patterns(Caption{Title: "Patterns"}, d, ring, d.Lexicon().Programs()-1), []string{"1 1 G R G 2 2 G G 3 3 G R G 4 4 5", "pebble"}},
	} {
		text := svgText(t, c.figure) + c.figure.Caption().Text()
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
