package patterns_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/domains"
	"pragrank/domains/patterns"
	"pragrank/rsa"
)

func Example() {
	d, err := patterns.Sampled(context.Background(), "codes", []string{`\w+`, `\d+`, `\d{3,4}`}, 1)
	if err != nil {
		log.Fatal(err)
	}
	listener := rsa.NewLiteral(d.Lexicon())
	yes, _ := d.Example("2024")
	no, _ := d.Example("20245")
	fmt.Println(d.ProgramName(listener.Hear(yes)))
	fmt.Println(d.ProgramName(listener.Hear(domains.Negation(d, no))))
	fmt.Println(d.SameLanguage(`^[0-9][0-9]*$`))
	// Output:
	// \w+
	// \d{3,4}
	// 1 true
}
