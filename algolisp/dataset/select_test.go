package dataset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pragrank/algolisp/dataset"
	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
)

// constants writes a record for each number, whose program is that number. A negative one fails its test.
func constants(t *testing.T, numbers []int) string {
	t.Helper()
	var lines strings.Builder
	for _, n := range numbers {
		fmt.Fprintf(&lines, `{"text":["x"],"short_tree":"%d","args":{},"return_type":"int","tests":[{"input":{},"output":%d}]}`+"\n", n, max(n, 0))
	}
	path := filepath.Join(t.TempDir(), "records.jsonl")
	if err := os.WriteFile(path, []byte(lines.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func selected(t *testing.T, s dataset.Selection) (lines []int, programs map[string]int) {
	t.Helper()
	programs = map[string]int{}
	if _, err := s.Scan(t.Context(), 2, func(l dataset.Line) error {
		lines = append(lines, l.Number)
		programs[l.Program.String()]++
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return lines, programs
}

func TestALimitSamplesTheWholeFileBySeed(t *testing.T) {
	numbers := make([]int, 1000)
	for i := range numbers {
		if numbers[i] = i; i%2 == 1 {
			numbers[i] = -i
		}
	}
	s := dataset.Selection{Path: constants(t, numbers), Limit: 200, Seed: 1}
	first, _ := selected(t, s)
	again, _ := selected(t, s)
	s.Seed++
	other, _ := selected(t, s)
	if len(first) != 200 || !slices.IsSorted(first) || !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Fatalf("seed 1 gave %v and then %v, and seed 2 %v", first, again, other)
	}
	if median := first[100]; median < 400 || median > 600 || slices.ContainsFunc(first, func(line int) bool { return line%2 == 0 }) {
		t.Errorf("%v is no fair sample of the clean lines", first)
	}
}

func TestPartsDivideByProgram(t *testing.T) {
	var numbers []int
	for i := range 3000 {
		numbers = append(numbers, i%1000)
	}
	path := constants(t, numbers)
	_, held := selected(t, dataset.Selection{Path: path, Part: dataset.HeldOut, Seed: 1})
	_, learning := selected(t, dataset.Selection{Path: path, Part: dataset.Learning, Seed: 2})
	if len(held) < 70 || len(held) > 130 || len(held)+len(learning) != 1000 {
		t.Fatalf("%d programs are held out, and %d are not", len(held), len(learning))
	}
	heavy := slices.IndexFunc(numbers, func(n int) bool { return held[fmt.Sprint(n)] == 3 })
	path = constants(t, append(numbers, slices.Repeat([]int{heavy}, 100)...))
	if _, now := selected(t, dataset.Selection{Path: path, Part: dataset.HeldOut}); len(now) != len(held)-1 || now[fmt.Sprint(heavy)] > 0 {
		t.Errorf("with 100 more records of %d, %d programs are held out in place of %d", heavy, len(now), len(held))
	}
}

// Five of these pass only if slice counts a negative start from the end.
func TestTheRealDevSplitPassesItsTests(t *testing.T) {
	path := datatest.Path(t, replaydata.AlgoLispDev)
	lines, _ := selected(t, dataset.Selection{Path: path})
	if len(lines) != 10_556 || slices.ContainsFunc([]int{2401, 3233, 3472, 3888, 4166}, func(n int) bool { return !slices.Contains(lines, n) }) {
		t.Errorf("%d records are clean, want 10,556 with those five", len(lines))
	}
}
