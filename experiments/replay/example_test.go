package replay_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"pragrank/domains/custom"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/rsa"
)

func Example() {
	ctx := context.Background()
	d, _, err := custom.Read(ctx, "lexicon", strings.NewReader("example,wide,narrow\nboth,1,1\nonly,1,0\n"), rsa.AllExamples)
	if err != nil {
		log.Fatal(err)
	}
	lex := d.Lexicon()
	meansNarrow := game.Interaction{Target: 1, Examples: []rsa.Example{lex.Example(0)}}
	result, err := replay.Run(ctx, d, replay.Params{
		Listeners: []replay.Listener{replay.Literal(lex), replay.Pragmatic(lex)},
		Logs:      []game.Log{{Name: "made up", Source: game.Own, Interactions: []game.Interaction{meansNarrow}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range result.Logs[0].Outcomes {
		fmt.Println(outcome.Listener, outcome.Runs[0][0].By(1))
	}
	// Output:
	// L0 0.5
	// L1 1
}
