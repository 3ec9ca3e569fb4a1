package study_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/rsa"
)

func Example() {
	d := regex.FromGrammar()
	robots := [2]study.Robot{
		{Name: "L0", Listener: rsa.NewLiteral(d.Lexicon())},
		{Name: "L1", Listener: rsa.NewPragmatic(d.Lexicon())},
	}
	p := study.SimulationDefaults()
	p.Participants, p.Targets = 3, 2
	result, err := study.Simulate(context.Background(), d, robots, p, 1)
	if err != nil {
		log.Fatal(err)
	}
	trials := map[string]int{}
	for _, trial := range result.Trials {
		trials[trial.Listener]++
	}
	fmt.Println("interactions with each robot:", trials)
	// Output: interactions with each robot: map[L0:6 L1:6]
}
