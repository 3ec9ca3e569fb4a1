package custom

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// warnings reports what makes a lexicon unfit for the paper's theorem or keeps
// a program from ever being picked out. RSA is defined all the same.
func (m matrix) warnings(ctx context.Context, file string) ([]string, error) {
	var emptyRows, emptyColumns, copies userfile.Tally
	for u, row := range m.rows {
		if isEmpty(row) {
			emptyRows.Add(func() string { return fmt.Sprintf("%.60q", m.examples.name(u)) })
		}
	}
	// Columns are compared by 64-bit hashes, a band at a time, to spare a second copy of the cells.
	const band = 1024
	seed, firstWith := maphash.MakeSeed(), make(map[uint64]int32, m.programs.count)
	part := make([]rsa.Set, len(m.rows))
	for first := 0; first < m.programs.count; first += band {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for u, row := range m.rows {
			part[u] = row[first/64:]
		}
		for i, column := range rsa.Transpose(part, min(band, m.programs.count-first)) {
			w, hash := first+i, hashOf(seed, column)
			if isEmpty(column) {
				emptyColumns.Add(func() string { return fmt.Sprintf("%.60q", m.programs.name(w)) })
			} else if earlier, seen := firstWith[hash]; seen {
				copies.Add(func() string {
					return fmt.Sprintf("%.60q, like %.60q", m.programs.name(w), m.programs.name(int(earlier)))
				})
			} else {
				firstWith[hash] = int32(w)
			}
		}
	}
	warnings := emptyRows.Warn(nil, file, "empty rows, whose example is true of no program")
	warnings = emptyColumns.Warn(warnings, file, "empty columns, whose program no example can describe")
	return copies.Warn(warnings, file, "columns identical to an earlier one, which no example tells apart"), nil
}

func isEmpty(s rsa.Set) bool {
	return !slices.ContainsFunc(s, func(word uint64) bool { return word != 0 })
}

func hashOf(seed maphash.Seed, s rsa.Set) uint64 {
	var block [16]uint64 // the hash so far, then the next words
	for words := range slices.Chunk(s, len(block)-1) {
		copy(block[1:], words)
		block[0] = maphash.Comparable(seed, block)
	}
	return block[0]
}
