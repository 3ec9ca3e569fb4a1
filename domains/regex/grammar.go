package regex

import (
	"context"
	"fmt"
	"hash/maphash"
	"strconv"
)

const (
	// GrammarName names the domain of FromGrammar.
	GrammarName = "regex-grammar"
	// MaxPrograms is the most that Grown makes. Their lexicon takes 256 MB.
	MaxPrograms = 1 << 20
)

// FromGrammar returns the 823 meanings of regexes of at most three atoms, over
// all 2,046 strings of 1 to 10 digits. It needs no data.
func FromGrammar() *Domain {
	d, _ := enumerated(context.Background(), GrammarName, 3, MaxPrograms) // only the context could fail
	return d
}

// Grown returns the first so many meanings of the grammar over all strings of
// 1 to 10 digits, fewest atoms first. It is named such as regex-grammar-5000.
func Grown(ctx context.Context, programs int) (*Domain, error) {
	if programs < 1 || programs > MaxPrograms {
		return nil, fmt.Errorf("a grown regex domain has from 1 to %d programs, not %d", MaxPrograms, programs)
	}
	return enumerated(ctx, fmt.Sprintf("%s-%d", GrammarName, programs), maxAtoms, programs)
}

func enumerated(ctx context.Context, name string, mostAtoms, mostPrograms int) (*Domain, error) {
	programs, err := distinct(ctx, mostAtoms, mostPrograms)
	if err != nil {
		return nil, err
	}
	var sample []string
	for n := uint64(2); n < meaningBits; n++ {
		sample = append(sample, strconv.FormatUint(n, 2)[1:])
	}
	return newDomain(ctx, name, programs, sample)
}

// distinct returns the first regex of each meaning that is true of some example,
// breadth first. It remembers meanings by 64-bit hashes, at a thirtieth of the
// memory; the chance that two of a million collide is 3e-8.
func distinct(ctx context.Context, mostAtoms, mostPrograms int) ([]expression, error) {
	seed := maphash.MakeSeed()
	// 0* and 0+ differ only in the empty string. They are one program but two
	// prefixes, so each meaning notes whether it came without it (1), with it (2) or both.
	seen := map[uint64]uint8{maphash.Comparable(seed, meaning{}): 1}
	var programs []expression
	for queue := []expression{""}; len(queue) > 0 && len(queue[0]) < mostAtoms; queue = queue[1:] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		prefix := queue[0].meaning()
		for a := range atom(atoms) {
			m := prefix
			m.extend(a)
			hash, form := maphash.Comparable(seed, m.withoutEmpty()), max(1, uint8(m[0]&emptyString))
			forms := seen[hash]
			if forms&form != 0 {
				continue
			}
			seen[hash] = forms | form
			e := queue[0] + expression(a)
			if queue = append(queue, e); forms == 0 {
				programs = append(programs, e)
			}
			if len(programs) == mostPrograms {
				return programs, nil
			}
		}
	}
	return programs, nil
}
