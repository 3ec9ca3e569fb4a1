package survey_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"pragrank/algolisp/generate"
	"pragrank/algolisp/survey"
	"pragrank/internal/progress"
)

func Example() {
	dir, err := os.MkdirTemp("", "survey")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	g := survey.Generation{Params: generate.Params{Seed: 1, Records: generate.MinRecords}, Dir: dir}
	tables, err := g.Run(context.Background(), progress.New(io.Discard))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(tables[0].Columns[:3], tables[0].Caveat)
	// Output: [split records programs] generated data, not the real AlgoLisp
}
