package survey

import (
	"context"
	"slices"

	"pragrank/algolisp"
	"pragrank/algolisp/pairing"
	"pragrank/internal/parallel"
	"pragrank/internal/table"
)

// pairingTable learns from the first file alone, and measures all of them at the talk's sizes.
func (s *survey) pairingTable(ctx context.Context, files []*file, workers int) (table.Table, error) {
	t := s.newTable("pairing", "Program length with token pairing", "split", "vocabulary", "mean", "longest", "shorter by")
	t.Notes = []string{"Lengths are in tokens, of the programs that pass. Pairs are learned from the training split alone; " +
		"a program with a token that it lacks is left out."}
	largest, err := pairing.Learn(ctx, files[0].passed, 300)
	if err != nil {
		return t, err
	}
	tables := slices.CompactFunc([]*pairing.Table{largest.Truncate(0), largest.Truncate(200), largest},
		func(a, b *pairing.Table) bool { return a.Len() == b.Len() })
	for _, f := range files {
		plain := 0
		for i, tokens := range tables {
			lengths, err := encodedLengths(ctx, tokens, f.passed, workers)
			if err != nil {
				return t, err
			}
			total := 0
			for _, n := range lengths {
				total += n
			}
			if i == 0 {
				plain = total
			}
			if total > 0 {
				t.Add(table.Text(f.name), table.Count(tokens.Len()), mean(total, len(lengths)), table.Count(slices.Max(lengths)),
					table.Percent(1-float64(total)/float64(plain), 1))
			}
		}
	}
	return t, nil
}

// encodedLengths returns the lengths of the programs that tokens can encode.
func encodedLengths(ctx context.Context, tokens *pairing.Table, programs []*algolisp.Tree, workers int) ([]int, error) {
	lengths := make([]int, len(programs))
	err := parallel.For(ctx, workers, len(programs), func(i int) error {
		ids, _ := tokens.Encode(programs[i]) // none after an error
		lengths[i] = len(ids)
		return nil
	})
	return slices.DeleteFunc(lengths, func(n int) bool { return n == 0 }), err
}
