package regex_test

import (
	"fmt"
	"log"

	"pragrank/domains/regex"
)

func Example() {
	d, err := regex.FromLists("tiny", []string{"0+", "0+1*", "[01]+"}, []string{"0", "01", "10"})
	if err != nil {
		log.Fatal(err)
	}
	u, err := d.Example("0011") // not in the sample
	if err != nil {
		log.Fatal(err)
	}
	for w := range u.Programs.All() {
		fmt.Println(d.ProgramName(w))
	}
	// Output:
	// 0+1*
	// [01]+
}
