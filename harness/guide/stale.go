package main

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	timing  = regexp.MustCompile(`[\d.]+ (ns|µs|ms|s)\b|[\d.]+x\b`)
	decimal = regexp.MustCompile(` *\d+\.\d+`)
	// chaotic finds the first cells of a row about a ranking whose training makes much of any last digit.
	chaotic = regexp.MustCompile(`^\|.*\bneural \|`)
)

// stale returns an error for the first line of the guide that a new run contradicts.
func stale(old, fresh string) error {
	before, after := strings.Split(old, "\n"), strings.Split(fresh, "\n")
	for i := range min(len(before), len(after)) {
		if !alike(before[i], after[i]) {
			return fmt.Errorf("%s:%d is stale; `go run ./harness/guide FOLDER` renews it\n has: %s\nwant: %s", guideFile, i+1, before[i], after[i])
		}
	}
	return nil // a table that grew or shrank has moved its closing comment
}

// alike reports whether two lines could come from the same program on different
// machines. Timings may be anything, and a decimal may be one off in its last
// place. For averaged a last digit may tip one interaction in 60 the other way.
// The numbers of a chaotic row are left to `reproduce check`.
func alike(a, b string) bool {
	if start := chaotic.FindString(a); start != "" {
		return start == chaotic.FindString(b)
	}
	a, b = timing.ReplaceAllString(a, "TIME"), timing.ReplaceAllString(b, "TIME")
	if decimal.ReplaceAllString(a, "#") != decimal.ReplaceAllString(b, "#") {
		return false
	}
	others := decimal.FindAllString(b, -1)
	for i, text := range decimal.FindAllString(a, -1) {
		room := 1.5 * math.Pow10(strings.Index(text, ".")+1-len(text))
		if strings.Contains(a, "| averaged |") {
			room = 2
		}
		if math.Abs(number(text)-number(others[i])) > room {
			return false
		}
	}
	return true
}

func number(text string) float64 {
	x, _ := strconv.ParseFloat(strings.TrimSpace(text), 64) // decimal matched it
	return x
}
