package domains_test

import (
	"fmt"
	"log"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/rsa"
)

func Example() {
	var d domains.Domain = regex.FromGrammar()
	u, err := d.Example("0011")
	if err != nil {
		log.Fatal(err)
	}
	guess := rsa.NewPragmatic(d.Lexicon()).Hear(u)
	fmt.Println(d.Name(), "reads", d.ExampleName(u.Number), "as", d.ProgramName(guess))
	// Output: regex-grammar reads 0011 as 0{2}1{2}
}
