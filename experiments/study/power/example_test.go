package power_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/experiments/study/power"
)

func Example() {
	p := power.Defaults()
	p.Success, p.Difference = 20, 60
	participants, _, err := power.Needed(context.Background(), p, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("ten are enough:", participants <= 10)
	// Output: ten are enough: true
}
