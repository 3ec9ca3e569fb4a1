package search_test

import (
	"fmt"
	"log"
	"strings"

	"pragrank/algolisp"
	"pragrank/algolisp/search"
	"pragrank/algolisp/solve"
)

func Example() {
	m, err := solve.Embedded()
	if err != nil {
		log.Fatal(err)
	}
	typed := algolisp.NewPrefix([]algolisp.Arg{{Name: "a", Type: algolisp.TypeInts}}, algolisp.TypeInt)
	text := strings.Fields("given an array of numbers a , find the sum of elements of a")
	found := search.New(m, search.DefaultWidth).Search([]search.Query{{Text: text, Typed: &typed}})
	fmt.Println(found[0][0].Program)
	// Output: (reduce a 0 +)
}
