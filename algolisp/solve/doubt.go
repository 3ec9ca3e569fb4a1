package solve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pragrank/algolisp"
	"pragrank/algolisp/search"
)

// ErrRefused means that there is no example to check an answer, and a reason to doubt it:
// the model does not know a word or a pair of them, is unsure, or has left a part of the description out.
var ErrRefused = errors.New("reword the description, or give an example to check the answer")

// leastUnchecked is the least probability at which a program is returned with no example to check it.
// It was chosen on the held-out part of the real dev split, and on testdata/calibration.tsv.
const leastUnchecked = 0.9

// negligible is the probability below which a candidate is not worth running.
const negligible = 0.01

// unchecked returns the first candidate, unless it is in doubt.
func (t *Task) unchecked(found []search.Candidate, allowed []algolisp.Arg) (Solution, error) {
	// While the text's numbers are letters, random inputs can tell "above 1000" from "at least 1000".
	best, rival := lettered(exact(found[0].Program), found[0], allowed), ""
	for _, c := range found[1:] {
		switch other := lettered(exact(c.Program), c, allowed); {
		case other.Probability < negligible:
		case best.agrees(other):
			best.Probability += other.Probability
		case rival == "":
			rival = fmt.Sprintf(", and %s has %.2f", t.restored(other).Program, other.Probability)
		}
	}
	if best = t.restored(best); best.Probability < leastUnchecked {
		return Solution{}, fmt.Errorf("the model is unsure: its best guess, %s, has probability %.2f%s; %w", best.Program, best.Probability, rival, ErrRefused)
	}
	if left := t.leftOut(found[0].Program); len(left) > 0 {
		return Solution{}, fmt.Errorf("the model's best guess, %s, does nothing with %.200q; %w", best.Program, t.asTyped(left), ErrRefused)
	}
	if pair := t.model.Cues.Unfamiliar(t.description.Words); pair != nil {
		return Solution{}, fmt.Errorf("the model has never met %q, so it may be wrong to guess %s; %w", t.asTyped(pair), best.Program, ErrRefused)
	}
	return best, nil
}

// leftOut returns the names, numbers and words of the description that program has no trace of.
func (t *Task) leftOut(program *algolisp.Tree) (left []string) {
	tokens := program.Tokens()
	for _, letter := range t.description.Mentioned {
		if !slices.Contains(tokens, algolisp.Token{Name: letter}) {
			left = append(left, letter)
		}
	}
	return append(left, t.model.Cues.Unexplained(t.description.Words, program)...)
}

// asTyped joins words, with the person's names and numbers in place of letters.
func (t *Task) asTyped(words []string) string {
	typed := make([]string, len(words))
	for i, word := range words {
		typed[i] = t.description.Restore(algolisp.New(word)).Name
	}
	return strings.Join(typed, " ")
}
