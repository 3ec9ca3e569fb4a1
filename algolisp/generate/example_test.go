package generate_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/generate"
)

func Example() {
	counts := map[string]int{}
	p := generate.Params{Seed: 1, Records: generate.MinRecords}
	err := generate.Records(context.Background(), p, func(split string, r *dataset.Record) error {
		counts[split]++
		return r.Fault() // nil, since every program passes its tests
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(counts)
	// Output: map[dev:2 hard:1 test:2 train:46]
}
