package dataset_test

import (
	"fmt"
	"log"

	"pragrank/algolisp/dataset"
)

func Example() {
	r, err := dataset.ParseRecord([]byte(`{"text": ["sum", "the", "given", "array"],
		"short_tree": ["reduce", "a", "0", "+"], "args": {"a": "int[]"}, "return_type": "int",
		"tests": [{"input": {"a": [1, 2]}, "output": 3}]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Program, "is clean:", r.Fault() == nil)
	// Output: (reduce a 0 +) is clean: true
}
