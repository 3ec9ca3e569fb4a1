package pairing_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/algolisp"
	"pragrank/algolisp/pairing"
)

func Example() {
	programs := []*algolisp.Tree{algolisp.MustParse("(reduce a 0 +)"), algolisp.MustParse("(reduce b 0 +)")}
	table, err := pairing.Learn(context.Background(), programs, 10)
	if err != nil {
		log.Fatal(err)
	}
	ids, err := table.Encode(programs[0])
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range ids {
		fmt.Println(table.Template(id))
	}
	// Output:
	// (reduce _ 0 +)
	// a
}
