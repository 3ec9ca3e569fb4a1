package sharing_test

import (
	"fmt"

	"pragrank/algolisp"
	"pragrank/algolisp/sharing"
)

func Example() {
	programs := []*algolisp.Tree{
		algolisp.MustParse("(slice (range a b) 0 (/ (len (range a b)) 2))"),
		algolisp.MustParse("(slice (sort (digits a)) 0 (/ (len (sort (digits a))) 2))"),
	}
	fmt.Println(sharing.Learn(programs).Fold(programs[0]))
	// Output: (slice (range a b) 0 (/ (len @3.0) 2))
}
