package randomlexicon_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"pragrank/rsa/randomlexicon"
)

func Example() {
	lex, err := randomlexicon.Draw(rand.NewPCG(1, 2), 3, 4, 0.5)
	if err != nil {
		log.Fatal(err)
	}
	for u := range lex.Examples() {
		fmt.Println("example", u, "fits", lex.Example(u).Programs.Count(), "of", lex.Programs())
	}
	// Output:
	// example 0 fits 3 of 4
	// example 1 fits 3 of 4
	// example 2 fits 3 of 4
}
