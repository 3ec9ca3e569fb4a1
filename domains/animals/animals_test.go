package animals

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// draw is the definition of a pattern: its atoms, column by column.
func draw(p []int, side int) []byte {
	var cells []byte
	for x := range side {
		for y := range side {
			animal := p[8]
			if depth := min(x-p[2], p[3]-x, y-p[4], p[5]-y); depth < 0 {
				animal = 2
			} else if depth <= p[6] {
				animal = p[7]
			}
			colour := strings.IndexByte("RGB", "RRGGBBGRBGRB"[2*p[11]+[]int{x, y, x + y}[p[10]]%2])
			cells = append(cells, []byte{byte(colour), byte(3 + colour), 6}[animal])
		}
	}
	return cells
}

// everyProgram lists the valid programs by counting, with left the fastest digit.
func everyProgram(side int) (programs [][]int) {
	limits := []int{1, 1, side, side, side, side, 3, 2, 3, 1, 3, 6}
	for p := make([]int, 12); p[11] < 6; {
		if min(p[3]-p[2], p[5]-p[4]) >= max(2, 2*p[6]-1) {
			programs = append(programs, slices.Clone(p))
		}
		p[0]++
		for i := 0; i < 11 && p[i] == limits[i]; i++ {
			p[i], p[i+1] = 0, p[i+1]+1
		}
	}
	return programs
}

func TestAgainstDrawingEveryProgram(t *testing.T) {
	for _, side := range []int{MinSide, 4, PaperSide, 8} {
		d, err := Grown(t.Context(), side)
		if err != nil {
			t.Fatal(err)
		}
		numbers := map[string]int{}
		for _, p := range everyProgram(side) {
			cells := draw(p, side)
			w, seen := numbers[string(cells)]
			if !seen {
				w = len(numbers)
				numbers[string(cells)] = w
				checkPattern(t, d, w, p, cells)
			}
			if got, err := d.Program(fmt.Sprint(p)); got != w || err != nil {
				t.Fatalf("side %d: Program(%v) = %d, %v, want %d", side, p, got, err, w)
			}
		}
		cells := 0
		for u := range d.Lexicon().Examples() {
			cells += d.Lexicon().Example(u).Programs.Count()
		}
		if d.Lexicon().Programs() != len(numbers) || cells != len(numbers)*side*side {
			t.Errorf("side %d: %d patterns with %d true cells, want %d with one per grid cell", side, d.Lexicon().Programs(), cells, len(numbers))
		}
	}
}

func checkPattern(t *testing.T, d *Domain, w int, p []int, cells []byte) {
	t.Helper()
	if got := d.Productions(w); !slices.Equal(got, p) || slices.Max(got) >= d.Choices() {
		t.Fatalf("Productions(%d) = %v, want %v, all below %d", w, got, p, d.Choices())
	}
	grid := d.Grid(w)
	for cell, atom := range cells {
		if !d.Lexicon().Example(7*cell+int(atom)).Programs.Has(w) || grid[cell%d.Side()][cell/d.Side()] != Atom(atom) {
			t.Fatalf("pattern %v lacks atom %d in cell %d", p, atom, cell)
		}
	}
}

func TestPaperDomain(t *testing.T) {
	d := New()
	if lex := d.Lexicon(); d.Name() != "animals" || lex.Programs() != 17976 || lex.Examples() != 343 || d.Choices() != 7 {
		t.Fatalf("%s has %d patterns, %d examples and %d choices", d.Name(), lex.Programs(), lex.Examples(), d.Choices())
	}
	for w := range d.Lexicon().Programs() {
		if got, err := d.Program(d.ProgramName(w)); got != w || err != nil {
			t.Fatalf("Program(%q) = %d, %v, want %d", d.ProgramName(w), got, err, w)
		}
	}
	for u := range d.Lexicon().Examples() {
		if got, err := d.Example(d.ExampleName(u)); got.Number != u || err != nil {
			t.Fatalf("Example(%q) = %d, %v, want %d", d.ExampleName(u), got.Number, err, u)
		}
	}
}

func TestNames(t *testing.T) {
	d := New()
	for _, name := range []string{"3-2-CG", "3,2,CG", "3, 2, cg", "3 2 CG", `[3, 2, "CG"]`, "(3,2,'CG')"} {
		if got, err := d.Example(name); got.Number != (7*3+2)*7+1 || err != nil {
			t.Errorf("Example(%q) = %d, %v", name, got.Number, err)
		}
	}
	for _, name := range []string{"", "3,2", "7,2,CG", "-3,2,CG", "3,-2,CG", "3,2,ER", "3,2,CG,1", "1.5,CG"} {
		if _, err := d.Example(name); err == nil {
			t.Errorf("Example(%q) is accepted", name)
		}
	}
	for name, want := range map[string]string{
		"pig":                          "12 numbers",
		"x2-7_y1-5_w1_SC_xy_GR":        "right edge",
		"x2-4_y1-5_w0_SC_xy_GR":        "wall is out",
		"x2-4_y1-5_w3_SC_xy_GR":        "too small",
		"x2-4_y1-5_w1_EC_xy_GR":        "outer animal",
		"x2-4_y1-5_w1_SC_xy_RG":        "palette",
		"[0,0,-2,4,1,5,0,1,0,0,1,1]":   "left edge",
		"[0,0,2,4,1,5,0,256,0,0,1,1]":  "outer animal",
		"[0,0,2,4,1,5,0,1,0,0,1,1, 1]": "12 numbers",
	} {
		if _, err := d.Program(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Program(%q): error %v, want %q", name, err, want)
		}
	}
}

func TestGrownRefuses(t *testing.T) {
	for _, side := range []int{-1, MinSide - 1, MaxSide + 1} {
		if _, err := Grown(t.Context(), side); err == nil {
			t.Errorf("Grown(%d) is accepted", side)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Grown(ctx, 9); !errors.Is(err, context.Canceled) {
		t.Errorf("Grown after cancelling: %v", err)
	}
}

func BenchmarkGrown(b *testing.B) {
	for _, side := range []int{PaperSide, MaxSide} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				if _, err := Grown(b.Context(), side); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
