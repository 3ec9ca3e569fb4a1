package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"

	"pragrank/internal/bounds"
	"pragrank/internal/seed"
)

// A Part is a side of the line that divides a file, for want of a train split.
// All the records of a program are on one side.
type Part string

// The parts. HeldOut is also the name of the split that it makes.
const (
	Learning Part = "learning"
	HeldOut  Part = "held-out"
)

// A Selection is some of a file's clean records.
type Selection struct {
	Path string
	Real bool // whether the file is known to be one of the real AlgoLisp
	Part Part // empty for the whole file
	// Limit, unless 0, is the size of a random sample, drawn by Seed. The real
	// files are not shuffled, so their first records would be no fair one.
	Limit int
	Seed  uint64
}

// Scan calls visit for each selected record, in the file's order. It returns how
// many records of the whole file are not clean.
func (s Selection) Scan(ctx context.Context, workers int, visit func(Line) error) (dropped int, err error) {
	if err := bounds.AtLeast("limit", s.Limit, 0); err != nil {
		return 0, err
	}
	all := s.Part == "" && s.Limit == 0
	var clean []entry
	err = ScanJudged(ctx, s.Path, workers, func(l Line, fault error) error {
		if fault == nil {
			clean = append(clean, s.entryOf(l))
		} else {
			dropped++
		}
		if fault == nil && all {
			return visit(l)
		}
		return nil
	})
	switch {
	case err == nil && len(clean) == 0:
		return dropped, fmt.Errorf("%s: no record's program passes its own tests", s.Path)
	case err != nil || all:
		return dropped, err
	}
	chosen := s.choose(clean)
	if len(chosen) == 0 {
		return dropped, fmt.Errorf("%s has too few programs for a %s part", s.Path, s.Part)
	}
	return dropped, scanSome(ctx, s.Path, workers, func(number int) bool { return chosen[number] }, visit)
}

// An entry is what choosing needs to know of a record.
type entry struct {
	line    int
	program uint64 // a hash, if a part is selected
}

func (s Selection) entryOf(l Line) entry {
	if s.Part == "" {
		return entry{line: l.Number}
	}
	sum := sha256.Sum256([]byte(l.Program.String()))
	return entry{l.Number, binary.BigEndian.Uint64(sum[:])}
}

// choose returns the numbers of the selected lines.
func (s Selection) choose(entries []entry) map[int]bool {
	if s.Part != "" {
		isHeldOut := heldOutAmong(entries)
		entries = slices.DeleteFunc(entries, func(e entry) bool { return isHeldOut(e) != (s.Part == HeldOut) })
	}
	if 0 < s.Limit && s.Limit < len(entries) {
		seed.Rand(s.Seed, "algolisp sample").Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		entries = entries[:s.Limit]
	}
	chosen := make(map[int]bool, len(entries))
	for _, e := range entries {
		chosen[e.line] = true
	}
	return chosen
}

// heldOutAmong holds out a tenth of the programs, the same for every seed. One
// with over half a percent of the records stays in, or it would decide every choice alone.
func heldOutAmong(entries []entry) func(entry) bool {
	records, most := map[uint64]int{}, max(1, len(entries)/200)
	for _, e := range entries {
		records[e.program]++
	}
	return func(e entry) bool { return e.program%10 == 0 && records[e.program] <= most }
}
