package replay

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"pragrank/game"
)

// A Column holds a value for each interaction of a log. A long log has few
// different ones, so each is kept once: interaction i has Values[Index[i]].
type Column[T any] struct {
	Values []T      `json:"values"`
	Index  []uint32 `json:"index"`
}

// columnOf returns the column of n values. Equal values have equal keys.
func columnOf[T any](n int, value func(i int) T, appendKey func([]byte, T) []byte) Column[T] {
	c, places := Column[T]{Index: make([]uint32, n)}, map[string]uint32{}
	var key []byte
	for i := range c.Index {
		v := value(i)
		key = appendKey(key[:0], v)
		place, known := places[string(key)]
		if !known {
			place, c.Values = uint32(len(c.Values)), append(c.Values, v)
			places[string(key)] = place
		}
		c.Index[i] = place
	}
	return c
}

// At returns the value of an interaction.
func (c Column[T]) At(i int) T { return c.Values[c.Index[i]] }

// All returns the value of every interaction.
func (c Column[T]) All() []T {
	all := make([]T, len(c.Index))
	for i := range all {
		all[i] = c.At(i)
	}
	return all
}

// covers reports whether the column has a value for each of n interactions.
func (c Column[T]) covers(n int) bool {
	return len(c.Index) == n && (n == 0 || int(slices.Max(c.Index)) < len(c.Values))
}

// Pack returns the column of a run.
func Pack(run []game.Progress) Column[game.Progress] {
	return columnOf(len(run), func(i int) game.Progress { return run[i] }, func(key []byte, p game.Progress) []byte {
		for _, step := range p {
			key = binary.LittleEndian.AppendUint64(binary.AppendVarint(key, int64(step.Turn)), math.Float64bits(step.Chance))
		}
		return key
	})
}

// Interactions are those of a log. In JSON they are a list for each field.
type Interactions []Interaction

type interactionColumns struct {
	Target      []int          `json:"target"`
	Turns       []int          `json:"turns"`
	Participant Column[string] `json:"participant"`
}

// MarshalJSON writes the columns.
func (list Interactions) MarshalJSON() ([]byte, error) {
	c := interactionColumns{Target: make([]int, len(list)), Turns: make([]int, len(list))}
	for i, in := range list {
		c.Target[i], c.Turns[i] = in.Target, in.Turns
	}
	c.Participant = columnOf(len(list), func(i int) string { return list[i].Participant },
		func(key []byte, name string) []byte { return append(key, name...) })
	return json.Marshal(c)
}

// UnmarshalJSON reads the columns, or the list of objects that format 1 has.
func (list *Interactions) UnmarshalJSON(encoded []byte) error {
	if encoded[0] != '{' {
		return json.Unmarshal(encoded, (*[]Interaction)(list))
	}
	var c interactionColumns
	if err := json.Unmarshal(encoded, &c); err != nil {
		return err
	}
	if len(c.Turns) != len(c.Target) || !c.Participant.covers(len(c.Target)) {
		return errors.New("the columns of its interactions do not fit each other")
	}
	*list = make(Interactions, len(c.Target))
	for i := range *list {
		(*list)[i] = Interaction{c.Target[i], c.Participant.At(i), c.Turns[i]}
	}
	return nil
}
