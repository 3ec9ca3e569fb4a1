package tags_test

import (
	"context"
	"fmt"
	"log"

	"pragrank/experiments/tags"
)

func Example() {
	var problems []tags.Problem
	for i := range 60 {
		p := tags.Problem{Contest: fmt.Sprint(i), Words: []string{"shortest", "path"}, Tags: []string{"graphs"}}
		if i%2 == 0 {
			p.Words, p.Tags = []string{"prime", "divisor"}, []string{"math"}
		}
		problems = append(problems, p)
	}
	p := tags.Params{Folds: 2, Methods: []string{tags.AlwaysYes, tags.Logistic}, Seed: 1}
	result, err := tags.Run(context.Background(), problems, p)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range result.Methods {
		fmt.Printf("%s %.2f\n", m.Name, tags.Count(result.Truth, m.Predicted).MacroF1(len(result.Tags)))
	}
	// Output:
	// always-yes 0.67
	// logistic 1.00
}
