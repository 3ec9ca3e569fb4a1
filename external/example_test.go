//go:build unix

package external_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/domains/regex"
	"pragrank/external"
)

func Example() {
	ctx := context.Background()
	command := `while read -r prompt; do echo '{"top": ["00*1"]}'; done`
	listener, err := external.Open(ctx, regex.FromGrammar(), external.Options{Command: command})
	if err != nil {
		log.Fatal(err)
	}
	top, err := listener.Top(ctx, external.Prompt{Examples: []string{"001", "0001"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(listener.ProgramName(top[0]), listener.Close())
	// Output: 0+1{1} <nil>
}
