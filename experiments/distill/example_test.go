package distill_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/domains/regex"
	"pragrank/experiments/distill"
)

func Example() {
	p := distill.Params{Settings: distill.Defaults(), Algorithms: []distill.Algorithm{distill.Single}, Repeats: 1}
	result, err := distill.Run(context.Background(), regex.FromGrammar(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s keeps %.0f%% of L1's preferences\n", result.Methods[0].Name, 100*result.Methods[0].Runs[0].Pairwise)
	// Output: single keeps 98% of L1's preferences
}
