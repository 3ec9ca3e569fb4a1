// Package sharing writes a repeated part of a program once. It goes beyond the
// talk, and comes before token pairing.
//
// AlgoLisp has no variables for intermediate values, so the first half of X is
//
//	(slice X 0 (/ (len X) 2))
//
// and a model must write all of X twice. Folded, that is
//
//	(slice X 0 (/ (len @3.0) 2))
//
// where the reference @3.0 means "go up three calls, then down into argument 0".
// It is the same for every X, so pairing can make one token of the whole idiom.
//
// [Learn] finds the usual repeats, [Rules.Fold] replaces them, and [Unfold] undoes that.
package sharing

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pragrank/algolisp"
)

const mark = "@"

// Rules are the places where repeats are usual. Folding only there keeps a
// chance repeat from giving an idiom a second spelling.
type Rules struct{ routes map[string]bool }

// Learn returns the rules for the repeats that at least two programs, and one
// in 2,000, have.
func Learn(programs []*algolisp.Tree) Rules {
	counts := map[string]int{}
	for _, program := range programs {
		fold(program, func(from, to *place) bool {
			if from.tree.Size() < 3 { // these often repeat by chance
				return false
			}
			route, _ := from.routeTo(to)
			counts[route]++
			return true
		})
	}
	r := Rules{map[string]bool{}}
	for route, n := range counts {
		r.routes[route] = n >= max(2, len(programs)/2000)
	}
	return r
}

// Fold returns program with a reference for each repeat that the rules cover.
func (r Rules) Fold(program *algolisp.Tree) *algolisp.Tree {
	return fold(program, func(from, to *place) bool {
		route, _ := from.routeTo(to)
		return r.routes[route]
	})
}

// A place is a node of a program.
type place struct {
	tree   *algolisp.Tree
	parent *place
	index  int // among the parent's arguments
	depth  int
}

// routeTo returns the way to an earlier place: with the operators on it, and as
// a reference.
func (from *place) routeTo(to *place) (route, reference string) {
	ups, downs := 0, ""
	for from != to {
		if from.depth >= to.depth {
			route += "^" + from.parent.tree.Name + strconv.Itoa(from.index)
			from, ups = from.parent, ups+1
		} else {
			route += " " + to.parent.tree.Name + strconv.Itoa(to.index)
			to, downs = to.parent, "."+strconv.Itoa(to.index)+downs
		}
	}
	return route, mark + strconv.Itoa(ups) + downs
}

// fold replaces each largest subtree that uses an argument, equals an earlier
// one, and that shares accepts.
func fold(program *algolisp.Tree, shares func(from, to *place) bool) *algolisp.Tree {
	var earlier []*place
	var visit func(at *place) *algolisp.Tree
	visit = func(at *place) *algolisp.Tree {
		for _, to := range earlier {
			if to.tree.Equal(at.tree) && shares(at, to) {
				_, reference := at.routeTo(to)
				return algolisp.New(reference)
			}
		}
		args := make([]*algolisp.Tree, len(at.tree.Args))
		for i, arg := range at.tree.Args {
			args[i] = visit(&place{arg, at, i, at.depth + 1})
		}
		if usesArgument(at.tree) {
			earlier = append(earlier, at)
		}
		if slices.Equal(args, at.tree.Args) {
			return at.tree
		}
		return algolisp.New(at.tree.Name, args...)
	}
	return visit(&place{tree: program})
}

func usesArgument(t *algolisp.Tree) bool {
	return t.IsArgument() || slices.ContainsFunc(t.Args, usesArgument)
}

// Unfold undoes Fold, whatever the rules were. It fails if a reference leads
// nowhere, or if the program would have more than limit nodes.
func Unfold(folded *algolisp.Tree, limit int) (*algolisp.Tree, error) {
	var open []*algolisp.Tree // the calls around the node in hand, with their finished arguments
	var visit func(t *algolisp.Tree) (*algolisp.Tree, error)
	visit = func(t *algolisp.Tree) (*algolisp.Tree, error) {
		if isReference(t) {
			target := follow(t.Name, open)
			if target == nil {
				return nil, fmt.Errorf("the reference %.40s leads nowhere", t.Name)
			}
			if limit -= target.Size(); limit < 0 {
				return nil, errTooLarge
			}
			return target, nil
		}
		if limit--; limit < 0 {
			return nil, errTooLarge
		}
		node := algolisp.New(t.Name)
		open = append(open, node)
		for _, arg := range t.Args {
			unfolded, err := visit(arg)
			if err != nil {
				return nil, err
			}
			node.Args = append(node.Args, unfolded)
		}
		open = open[:len(open)-1]
		return node, nil
	}
	return visit(folded)
}

var errTooLarge = errors.New("the unfolded program is too large")

func isReference(t *algolisp.Tree) bool { return strings.HasPrefix(t.Name, mark) }

// follow returns the finished subtree that a reference names, or nil.
func follow(reference string, open []*algolisp.Tree) *algolisp.Tree {
	first, rest, _ := strings.Cut(strings.TrimPrefix(reference, mark), ".")
	ups, err := strconv.Atoi(first)
	if err != nil || ups < 1 || ups > len(open) {
		return nil
	}
	at := open[len(open)-ups]
	for step := range strings.SplitSeq(rest, ".") {
		i, err := strconv.Atoi(step)
		if err != nil || i < 0 || i >= len(at.Args) {
			return nil
		}
		at = at.Args[i]
	}
	return at
}

// Checkable returns template with each reference replaced by an expression that
// has every type, so that a type checker can judge the rest.
func Checkable(template *algolisp.Tree) *algolisp.Tree {
	if isReference(template) {
		return algolisp.MustParse("(invoke1 (lambda1 (self arg1)) 0)") // it never returns
	}
	t := algolisp.New(template.Name)
	for _, arg := range template.Args {
		t.Args = append(t.Args, Checkable(arg))
	}
	return t
}
