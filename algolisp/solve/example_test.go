package solve_test

import (
	"fmt"
	"log"

	"pragrank/algolisp/search"
	"pragrank/algolisp/solve"
)

func Example() {
	m, err := solve.Embedded()
	if err != nil {
		log.Fatal(err)
	}
	task, err := solve.NewTask(m, "Given an array of numbers a, find the sum of elements of a.", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	s, err := task.Solve(search.DefaultWidth)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Program, "takes", s.Signature())
	// Output: (reduce a 0 +) takes a int[]
}
