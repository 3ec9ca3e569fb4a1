package scale

import (
	"errors"
	"fmt"
	"slices"
)

// A Result is one family of lexicons measured at growing sizes, with simulated speakers.
type Result struct {
	Domain   string  `json:"domain"`
	Speaker  string  `json:"speaker"`  // the simulated speaker's name
	Targets  int     `json:"targets"`  // interactions at each size
	Examples int     `json:"examples"` // in each interaction, at most
	Sizes    []Point `json:"sizes"`    // smallest first
}

// A Point is the measurements of one lexicon.
type Point struct {
	Programs  int        `json:"programs"`
	Examples  int        `json:"examples"`
	Listeners []Listener `json:"listeners"`
}

// Listener is one listener's cost and accuracy at one size.
type Listener struct {
	Name string `json:"name"`
	// Setup is the seconds to distil a ranking, or to build L1's tables.
	Setup float64 `json:"setup"`
	// MedianTurn and WorstTurn are in seconds.
	MedianTurn float64 `json:"median_turn"`
	WorstTurn  float64 `json:"worst_turn"`
	// Bytes is the memory that the listener reads: the lexicon and its own tables.
	Bytes int `json:"bytes"`
	// Success is each interaction's chance of success by its last turn.
	Success []float64 `json:"success"`
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	if len(r.Sizes) == 0 {
		return errors.New("it has no sizes")
	}
	return nil
}

// Part names the part of a result that has this size.
func (p Point) Part() string { return fmt.Sprint("n", p.Programs) }

// Parts yields each size, under its name.
func (r Result) Parts(yield func(name string, part Result) bool) {
	for _, size := range r.Sizes {
		part := r
		part.Sizes = []Point{size}
		if !yield(size.Part(), part) {
			return
		}
	}
}

// Join is the inverse of Parts.
func Join(parts []Result) Result {
	r := parts[0]
	r.Sizes = nil
	for _, part := range parts {
		r.Sizes = append(r.Sizes, part.Sizes...)
	}
	slices.SortFunc(r.Sizes, func(a, b Point) int { return a.Programs - b.Programs })
	return r
}
