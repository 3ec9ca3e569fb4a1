package tokenpairing_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/solve"
	"pragrank/experiments/tokenpairing"
)

func Example() {
	m, err := solve.Embedded()
	if err != nil {
		log.Fatal(err)
	}
	list := algolisp.List{algolisp.Int(2), algolisp.Int(3)}
	record := &dataset.Record{
		Text:    strings.Fields("given an array of numbers a , find the sum of elements of a"),
		Program: algolisp.MustParse("(reduce a 0 +)"),
		Args:    []algolisp.Arg{{Name: "a", Type: algolisp.TypeInts}},
		Result:  algolisp.TypeInt,
		Tests:   []algolisp.Test{{Input: []algolisp.Value{list}, Output: algolisp.Int(5)}},
	}
	splits := []tokenpairing.Data{{Name: "mine", Records: []*dataset.Record{record}}}
	result, err := tokenpairing.Run(context.Background(), "embedded", m, splits, tokenpairing.Defaults(), 1, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", result.Splits[0].Outcomes(tokenpairing.Top))
	// Output: solved: [1]
}
