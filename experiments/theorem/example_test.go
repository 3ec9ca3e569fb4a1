package theorem_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/experiments/theorem"
)

func Example() {
	p := theorem.Defaults()
	p.Lexicons, p.Listeners = 20, 10
	result, err := theorem.Run(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Violations, "violations among", result.Listeners, "listeners")
	// Output: 0 violations among 200 listeners
}
