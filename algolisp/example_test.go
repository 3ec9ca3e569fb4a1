package algolisp_test

import (
	"fmt"
	"log"

	"pragrank/algolisp"
)

func Example() {
	program := algolisp.MustParse("(reduce a 0 +)")
	input := algolisp.Input{"a": algolisp.List{algolisp.Int(1), algolisp.Int(2), algolisp.Int(3)}}
	result, err := algolisp.Evaluate(program, input.Args(), input)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(program.Tokens(), "gives", algolisp.Format(result))
	// Output: [(reduce _ _ _) a 0 +] gives 6
}
