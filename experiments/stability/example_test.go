package stability_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/experiments/stability"
)

func Example() {
	p := stability.Defaults()
	p.P, p.MinSize, p.MaxSize, p.Lexicons, p.Iterations = []float64{0.5}, 10, 10, 20, 10
	result, err := stability.Run(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("frac-stable at size %d: %.1f\n", result.Cells[0].Size, result.Cells[0].Mean)
	// Output: frac-stable at size 10: 0.9
}
