package algolisp

import (
	"errors"
	"fmt"
	"slices"
)

// A Token is one node in the bracket-free form of a program. The call (+ _ _)
// and the function value + are different tokens, so a sequence needs no
// brackets to be read back.
type Token struct {
	Name  string
	Holes int // the number of arguments; 0 for an atom
}

// Token returns the token of t's root.
func (t *Tree) Token() Token { return Token{t.Name, len(t.Args)} }

// Tokens returns the bracket-free form of t: its nodes in pre-order.
func (t *Tree) Tokens() []Token {
	var tokens []Token
	for node := range t.Nodes() {
		tokens = append(tokens, node.Token())
	}
	return tokens
}

// Template returns the token as a tree with a hole for each argument.
func (t Token) Template() *Tree {
	return New(t.Name, slices.Repeat([]*Tree{New(Hole)}, t.Holes)...)
}

// String returns the token's template, such as (+ _ _).
func (t Token) String() string { return t.Template().String() }

// Assemble returns the program in which each template fills the first hole
// that the ones before it left open. It undoes Tokens, and token pairing.
func Assemble(templates []*Tree) (*Tree, error) {
	open := 1
	for i, t := range templates {
		if open == 0 {
			return nil, fmt.Errorf("the program is complete after %d of its %d tokens", i, len(templates))
		}
		open += t.Holes() - 1
	}
	if open > 0 {
		return nil, errors.New("the tokens end before the program is complete")
	}
	// Read backwards, each template finds its parts on top of the stack.
	var stack []*Tree
	for _, t := range slices.Backward(templates) {
		rest := len(stack) - t.Holes()
		slices.Reverse(stack[rest:])
		stack = append(stack[:rest], t.Fill(stack[rest:]...))
	}
	return stack[0], nil
}
