package scale_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/experiments/scale"
	"pragrank/rsa"
)

func Example() {
	p := scale.Defaults()
	p.MaxPrograms = 1000
	p.Candidates = []scale.Candidate{{Name: "L1", Prepare: func(_ context.Context, lex *rsa.Lexicon) (func() rsa.Listener, error) {
		return func() rsa.Listener { return rsa.NewPragmatic(lex) }, nil
	}}}
	result, err := scale.Run(context.Background(), scale.Families()[1], p)
	if err != nil {
		log.Fatal(err)
	}
	for _, size := range result.Sizes {
		fmt.Println(result.Domain, size.Programs, size.Listeners[0].Name, len(size.Listeners[0].Success), "interactions")
	}
	// Output:
	// regex 100 L1 300 interactions
	// regex 1000 L1 300 interactions
}
