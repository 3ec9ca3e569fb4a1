// Listener shows how to replay a log against a listener of your own, from a
// module of your own. Run it in this folder with `go run .`; the file go.work
// says where pragrank is.
package main

import (
	"context"
	"fmt"
	"log"

	"pragrank/domains/custom"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/replaydata"
	"pragrank/rsa"
)

func main() {
	if err := run(context.Background(), "../lexicon.csv", "../log.csv"); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, lexiconPath, logPath string) error {
	domain, lexiconWarnings, err := custom.ReadFile(ctx, lexiconPath, rsa.AllExamples)
	if err != nil {
		return err
	}
	logs, logWarnings, err := replaydata.ReadLogFile(ctx, logPath, domain, replaydata.RefuseUnknown)
	if err != nil {
		return err
	}
	for _, warning := range append(lexiconWarnings, logWarnings...) {
		log.Print(warning)
	}
	lex := domain.Lexicon()
	mine := replay.Listener{Name: "narrowest", Runs: []func() rsa.Listener{
		func() rsa.Listener { return newNarrowest(lex) },
	}}
	result, err := replay.Run(ctx, domain, replay.Params{
		Listeners: []replay.Listener{replay.Literal(lex), replay.Pragmatic(lex), mine},
		Logs:      logs,
	})
	if err != nil {
		return err
	}
	for _, replayed := range result.Logs {
		for _, outcome := range replayed.Outcomes {
			fmt.Printf("%-8s %-9s %5.1f%%\n", replayed.Name, outcome.Listener, 100*successBy(replayed.Turns, outcome.Runs[0]))
		}
	}
	return nil
}

// successBy returns the share of interactions that have succeeded by a turn.
func successBy(turn int, interactions []game.Progress) float64 {
	sum := 0.0
	for _, progress := range interactions {
		sum += progress.By(turn)
	}
	return sum / float64(len(interactions))
}
