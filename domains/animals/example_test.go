package animals_test

import (
	"fmt"
	"log"

	"pragrank/domains/animals"
)

func Example() {
	d := animals.New()
	w, err := d.Program("x2-4_y1-5_w1_SC_xy_GR")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d patterns; row 2 of this one is %v\n", d.Lexicon().Programs(), d.Grid(w)[2])
	// Output: 17976 patterns; row 2 of this one is [E E SG CR SG E E]
}
