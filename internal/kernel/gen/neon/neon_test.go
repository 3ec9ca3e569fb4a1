package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Older versions of LLVM have no models of their own for these cores.
const (
	assembler = "llvm-mc-19"
	analyser  = "llvm-mca-19"
)

func run(t *testing.T, input, name string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), "GOARCH=arm64"), strings.NewReader(input), &complaints
	out, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v\n%s", name, err, &complaints)
	}
	return string(out)
}

// disassemble returns LLVM's reading of each word, which is eight hexadecimal digits.
func disassemble(t *testing.T, words []string) []string {
	t.Helper()
	var bytes, instructions []string
	for _, w := range words {
		bytes = append(bytes, "0x"+w[6:], "0x"+w[4:6], "0x"+w[2:4], "0x"+w[:2])
	}
	for line := range strings.Lines(run(t, strings.Join(bytes, " "), assembler, "-triple=aarch64", "-disassemble")) {
		if line = strings.Join(strings.Fields(line), " "); line != ".text" {
			instructions = append(instructions, line)
		}
	}
	if len(words) == 0 || len(instructions) != len(words) {
		t.Fatalf("%d words gave %d instructions", len(words), len(instructions))
	}
	return instructions
}

func TestWordsAreWhatTheirCommentsSay(t *testing.T) {
	var words, comments []string
	for _, m := range regexp.MustCompile(`WORD \$0x(\w+) // (.*)`).FindAllStringSubmatch(assembly(kernels()...), -1) {
		words, comments = append(words, m[1]), append(comments, m[2])
	}
	for i, got := range disassemble(t, words) {
		if got != comments[i] {
			t.Errorf("%s is %q, not %q", words[i], got, comments[i])
		}
	}
}

// innerLoop returns the first loop in the machine code of tile, which is that of a whole tile.
func innerLoop(t *testing.T) []string {
	t.Helper()
	source, object := filepath.Join(t.TempDir(), "tile.s"), filepath.Join(t.TempDir(), "tile.o")
	if err := os.WriteFile(source, []byte(assembly(tile())), 0o600); err != nil {
		t.Fatal(err)
	}
	include := filepath.Join(strings.TrimSpace(run(t, "", "go", "env", "GOROOT")), "pkg", "include")
	listing := run(t, "", "go", "tool", "asm", "-S", "-p", "kernel", "-I", include, "-o", object, source)
	var words []string
	for _, line := range regexp.MustCompile(`(?m)^\t0x\w{4}((?: \w\w){16})  `).FindAllStringSubmatch(listing, -1) {
		for b := range slices.Chunk(strings.Fields(line[1]), 4) {
			words = append(words, b[3]+b[2]+b[1]+b[0])
		}
	}
	code := disassemble(t, words[:200])
	for i, instruction := range code {
		if back, ok := strings.CutPrefix(instruction, "b.ne #-"); ok {
			return code[i-int(number(t, back))/4 : i+1]
		}
	}
	t.Fatalf("no loop in %q", code)
	return nil
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

// This is an estimate from a model of each core, in which every load hits the first-level cache.
func TestTileIsEstimatedNearThePeak(t *testing.T) {
	const steps = 128 // kernel's panelDepth
	loop := strings.Join(innerLoop(t), "\n")
	products := strings.Count(loop, "fmla")
	if products != tileRows*tileVectors {
		t.Fatalf("this is not the loop of a whole tile:\n%s", loop)
	}
	// A core's peak is one multiply-add a cycle in each of its vector pipes.
	for core, pipes := range map[string]float64{"neoverse-n1": 2, "neoverse-v1": 4, "neoverse-v2": 4} {
		report := run(t, loop, analyser, "-mtriple=aarch64", "-mcpu="+core, "-iterations="+strconv.Itoa(steps))
		_, rest, _ := strings.Cut(report, "Total Cycles:")
		cycles := number(t, strings.Fields(rest)[0]) / steps
		share := float64(products) / pipes / cycles
		t.Logf("%s: %.2f cycles a step, an estimated %.0f%% of the peak", core, cycles, 100*share)
		if share < 0.8 {
			t.Errorf("%s is under 80%%:\n%s", core, report)
		}
	}
}
