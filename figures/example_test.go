package figures_test

import (
	"bytes"
	"fmt"
	"log"

	"pragrank/figures"
)

func Example() {
	curve := figures.Curve{Name: "mine", Points: []figures.Point{{X: 1, Y: 0.4, Lo: 0.3, Hi: 0.5}, {X: 2, Y: 0.7, Lo: 0.6, Hi: 0.8}}}
	figure := figures.Success(figures.Caption{Title: "Made-up data"}, []figures.Panel{{Title: "a log", Curves: []figures.Curve{curve}}})
	svg, err := figure.Render(figures.SVG)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(svg, []byte(">mine<")))
	// Output: true
}
