package game_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/game"
	"pragrank/rsa"
)

func Example() {
	// Example 0 fits programs 0 and 1, and example 1 only program 0.
	rows := rsa.NewSets(2, 2)
	rows[0].Add(0)
	rows[0].Add(1)
	rows[1].Add(0)
	lex := rsa.NewLexicon(2, rows, rsa.AllExamples)

	played := game.Log{Interactions: []game.Interaction{
		{Target: 0, Examples: []rsa.Example{lex.Example(0), lex.Example(1)}},
	}}
	newListener := func() rsa.Listener { return rsa.NewLiteral(lex) }
	progress, err := played.Play(context.Background(), lex, newListener, game.OneOrder, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("chance of success by turns 1 and 2:", progress[0].By(1), progress[0].By(2))
	// Output: chance of success by turns 1 and 2: 0.5 1
}
