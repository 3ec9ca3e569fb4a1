package model

import (
	"math/rand/v2"
	"slices"

	"pragrank/internal/nn"
)

// A pass runs the network on one goroutine's tape.
type pass struct {
	*network
	tape    *nn.Tape
	dropout float64
	rng     *rand.Rand // for dropout
	lists   [][]int32  // space for the batches that the tape refers to
}

func (p *pass) reset() {
	p.tape.Reset()
	p.lists = p.lists[:0]
}

// alike returns space for sequences as long as the given ones.
func (p *pass) alike(sequences [][]int32) [][]int32 {
	for _, s := range sequences {
		p.lists = append(p.lists, p.tape.Ints(len(s)))
	}
	return p.lists[len(p.lists)-len(sequences):]
}

// flatten returns the sequences one after another.
func (p *pass) flatten(sequences [][]int32) []int32 {
	n := 0
	for _, s := range sequences {
		n += len(s)
	}
	flat := p.tape.Ints(n)[:0]
	for _, s := range sequences {
		flat = append(flat, s...)
	}
	return flat
}

// positions returns the sequences with each element replaced by its place in
// flatten's result.
func (p *pass) positions(sequences [][]int32) [][]int32 {
	places, next := p.alike(sequences), int32(0)
	for _, s := range places {
		for i := range s {
			s[i] = next
			next++
		}
	}
	return places
}

// reversed returns each of the sequences backwards.
func (p *pass) reversed(sequences [][]int32) [][]int32 {
	backwards := p.alike(sequences)
	for i, s := range sequences {
		copy(backwards[i], s)
		slices.Reverse(backwards[i])
	}
	return backwards
}

// embed returns the rows of table that the sequences use, once each, and the
// sequences renumbered to match.
func (p *pass) embed(table nn.Param, sequences [][]int32) (nn.Tensor, [][]int32) {
	all := p.tape.Param(table)
	used, place := p.tape.Ints(all.Value.Rows)[:0], p.tape.Ints(all.Value.Rows) // place counts from 1
	clear(place)
	renumbered := p.alike(sequences)
	for i, s := range sequences {
		for j, id := range s {
			if place[id] == 0 {
				used = append(used, id)
				place[id] = int32(len(used))
			}
			renumbered[i][j] = place[id] - 1
		}
	}
	return p.tape.Gather(all, used), renumbered
}

// begin returns a reader's learned state for each of n sequences.
func (p *pass) begin(r reader, n int) nn.Tensor {
	first := p.tape.Ints(n)
	clear(first)
	return p.tape.Gather(p.tape.Param(r.start), first)
}
