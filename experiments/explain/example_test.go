package explain_test

import (
	"fmt"
	"log"

	"pragrank/experiments/explain"
	"pragrank/ranking"
)

func Example() {
	d := explain.Small()
	result, err := explain.Run(d, "single", ranking.NewListener(d.Lexicon(), ranking.Single(d.Lexicon())), nil)
	if err != nil {
		log.Fatal(err)
	}
	turn := result.Turns[0]
	fmt.Println(turn.Programs)
	for _, m := range turn.Matrices {
		if m.Kind == explain.L0 || m.Kind == explain.L1 {
			fmt.Printf("%s after %s: %.2f\n", m.Kind, turn.Examples[3], m.Cells[3])
		}
	}
	// Output:
	// [0+1{1} 0{2}1+ 0+1* [01]*0+]
	// L0 after 001: [0.33 0.33 0.33 0.00]
	// L1 after 001: [0.41 0.41 0.19 0.00]
}
