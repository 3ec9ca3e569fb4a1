package rsa_test

import (
	"fmt"

	"pragrank/rsa"
)

func Example() {
	// Program 0 is "any number" and program 1 is "an even number".
	rows := rsa.NewSets(2, 2)
	rows[0].Add(0) // example 0, the number 4, fits both
	rows[0].Add(1)
	rows[1].Add(0) // example 1, the number 7, fits only the first
	lex := rsa.NewLexicon(2, rows, rsa.AllExamples)

	// L1 reasons that a speaker who meant any number would rather have said 7.
	for _, listener := range []rsa.Ranker{rsa.NewLiteral(lex), rsa.NewPragmatic(lex)} {
		listener.Hear(lex.Example(0))
		best := listener.Best(1)[0]
		fmt.Printf("top %v, probability %.2f\n", listener.Top(nil), best.Score)
	}
	// Output:
	// top [0 1], probability 0.50
	// top [1], probability 0.75
}
