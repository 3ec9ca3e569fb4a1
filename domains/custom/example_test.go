package custom_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"pragrank/domains/custom"
	"pragrank/rsa"
)

func Example() {
	file := strings.NewReader("example,any,even\n4,1,1\n7,1,0\n")
	d, _, err := custom.Read(context.Background(), "numbers.csv", file, rsa.AllExamples)
	if err != nil {
		log.Fatal(err)
	}
	four, err := d.Example("4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.ProgramName(rsa.NewPragmatic(d.Lexicon()).Hear(four)))
	// Output: even
}
