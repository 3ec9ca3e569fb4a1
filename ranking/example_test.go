package ranking_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/ranking"
	"pragrank/rsa"
)

func Example() {
	// Example 0 fits programs 0 and 1, and example 1 only program 0.
	rows := rsa.NewSets(2, 2)
	rows[0].Add(0)
	rows[0].Add(1)
	rows[1].Add(0)
	lex := rsa.NewLexicon(2, rows, rsa.AllExamples)

	r := ranking.Single(lex)
	fmt.Printf("scores %.2f\n", r)
	fmt.Println("guess after example 0:", ranking.NewListener(lex, r).Hear(lex.Example(0)))

	d, err := ranking.NewDataset(context.Background(), lex, ranking.PaperLength, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("agreement with L1:", d.Agreement(r).Pairwise)
	// Output:
	// scores [-0.41 0.69]
	// guess after example 0: 1
	// agreement with L1: 1
}
