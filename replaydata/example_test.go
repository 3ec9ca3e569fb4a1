package replaydata_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"pragrank/domains/regex"
	"pragrank/replaydata"
)

func Example() {
	file := strings.NewReader("participant,target,condition,example,example\nP1,0+1+,pilot,01,0011\n")
	d := regex.FromGrammar()
	logs, _, err := replaydata.ReadLog(context.Background(), "log.csv", file, d, replaydata.RefuseUnknown)
	if err != nil {
		log.Fatal(err)
	}
	in := logs[0].Interactions[0]
	fmt.Println(logs[0].Name, in.Participant, d.ProgramName(in.Target), len(in.Examples))
	// Output: pilot P1 0+1+ 2
}
