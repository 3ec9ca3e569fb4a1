package english_test

import (
	"fmt"
	"log"
	"strings"

	"pragrank/algolisp"
	"pragrank/algolisp/english"
)

func Example() {
	known := func(word string) bool { return word != "x" } // usually a model's Knows
	d, err := english.Read("Count the elements of x above 5.", known, algolisp.Arg{Name: "x", Type: algolisp.TypeInts})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Join(d.Words, " "))
	fmt.Println(d.Restore(algolisp.MustParse("(len (filter a (partial1 b >)))")))
	// Output:
	// given an array a and a number b , count the elements of a above b
	// (len (filter x (partial1 5 >)))
}
