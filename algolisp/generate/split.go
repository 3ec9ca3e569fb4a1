package generate

import (
	"hash/fnv"
	"slices"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/internal/seed"
)

// everydayConcepts is the size of the tasks that people type, such as "the sum
// of the odd elements of a". They all belong to training.
const everydayConcepts = 3

// withheld lists the combinations, a concept and an operand of it, that occur
// only in the hard split. Each concept alone is common in training.
var withheld = [...][2]string{
	{"median", "map"}, {"median", "second-half"}, {"product", "suffix"}, {"product", "divisors"},
	{"average", "range"}, {"minimum", "skip"}, {"factorial", "length"}, {"reversed-number", "sum"},
	{"fibonacci", "minimum"}, {"square", "median"}, {"digits", "product"}, {"reverse", "prefix"},
	{"first-half", "digits"}, {"sort", "at-positions"}, {"greater", "average"}, {"symmetric", "filter"},
}

func (t task) isHard() bool {
	return slices.ContainsFunc(t.nodes, func(e *expr) bool {
		return slices.ContainsFunc(e.operands, func(operand *expr) bool {
			return operand.concept != nil && slices.Contains(withheld[:], [2]string{e.concept.name, operand.concept.name})
		})
	})
}

// A shape identifies a program, whatever letters its arguments have.
type shape uint64

func shapeOf(program *algolisp.Tree) shape {
	var text, letters []byte
	for n := range program.Nodes() {
		if c := n.Name[0]; n.IsArgument() {
			if !slices.Contains(letters, c) {
				letters = append(letters, c)
			}
			text = append(text, '$', byte(slices.Index(letters, c)))
		} else {
			text = append(append(text, n.Name...), byte(len(n.Args)))
		}
	}
	h := fnv.New64a()
	_, _ = h.Write(text) // a hash's Write never fails
	return shape(h.Sum64())
}

// split returns the split that a task without a withheld combination belongs to.
func (t task) split(s shape, runSeed uint64) string {
	if len(t.nodes) <= everydayConcepts {
		return dataset.Train
	}
	switch seed.Source(runSeed^uint64(s), "algolisp split").Uint64() % 10 {
	case 0:
		return dataset.Dev
	case 1:
		return dataset.Test
	}
	return dataset.Train
}
