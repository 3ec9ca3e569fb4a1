package solve_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/model"
	"pragrank/algolisp/search"
	"pragrank/algolisp/solve"
)

var loadEmbedded = sync.OnceValues(solve.Embedded)

func embedded(t *testing.T) *model.Model {
	t.Helper()
	m, err := loadEmbedded()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// answer returns the embedded model's signature, result and unknown words, or an error.
func answer(t *testing.T, text, input string, examples ...string) string {
	t.Helper()
	in, err := algolisp.ParseInput([]byte(input))
	if err != nil {
		t.Fatal(err)
	}
	parsed := make([]solve.Example, len(examples))
	for i, e := range examples {
		if parsed[i], err = solve.ParseExample([]byte(e)); err != nil {
			return err.Error()
		}
	}
	task, err := solve.NewTask(embedded(t), text, in, parsed)
	if err != nil {
		return err.Error()
	}
	s, err := task.Solve(search.DefaultWidth)
	if err != nil {
		return err.Error()
	}
	result, err := algolisp.Evaluate(s.Program, s.Args, in)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(s.Signature(), " -> ", algolisp.Format(result), " ", task.Unknown)
}

func TestEmbeddedModel(t *testing.T) {
	for _, c := range [][3]string{
		{"given an array of numbers a, find the sum of the odd elements of a", `{"a": [1, 2, 3]}`, "a int[] -> 4 []"},
		{"Given a number N, what is the factorial of N?", `{"N": 5}`, "N int -> 120 []"},
		{"Count the elements of xs that are greater than 5.", `{"xs": [4, 6, 9]}`, "xs int[] -> 2 []"},
		{"find the sum of the list", `{"nums": [1, 2]}`, "nums int[] -> 3 []"},
		{"Count the elements of xs that are greater than 5.", `{}`, "no value for the argument xs (int[])"},
		{"find the median of a", `{"a": [9, 1, 4]}`, "a int[] -> 4 []"},
		{"kindly find the length of a", `{"a": "four"}`, "a string -> 4 []"},
		{"reverse a", `{"a": "ab"}`, `a string -> "ba"`},
		{"reverse a", `{"a": [1, 2]}`, "a int[] -> [2,1]"},
		{"the elements of a that aren't odd", `{"a": [1, 2, 3]}`, "-> [2] "},
		{"the sum of the composite elements of a", `{"a": [4, 5]}`, `does not know "composite"`},
		{"sort a by the last digit", `{"a": [21, 12]}`, "reword the description"},
		{"given an array of numbers a, compute the element in a whose value is the largest", `{"a": [-3, -1]}`, "-> -1 "},
		{"given an array of strings a, find lexicographically smallest element in a", `{"a": ["zoo"]}`, `-> "zoo" `},
		{"given a number a, find factorial of a with its digits reversed", `{"a": 12}`, "the model is unsure"},
		{"given an array a, find the sum of a", `{"a": 3}`, "has type int[], but its value is 3"},
		{"given numbers a and b, find the product of a and b", `{"a": 3}`, "no value for the argument b"},
		{"given arrays a and b, count the elements of a that are not in b", `{"a": [1, 2, 3], "b": [2]}`, "b int[] -> 2 []"},
		{"bonjour tout le monde", `{}`, "not know \"bonjour tout le monde\""},
		{" ", `{}`, "no words"},
		{strings.Repeat("sum ", 1001), `{}`, "the limit is 1000"},
	} {
		if got := answer(t, c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%.80q on %s gave %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestExamplesChooseAmongTheBeam(t *testing.T) {
	const vague = "given an array a, find the element of a"
	for example, want := range map[string]string{
		`{"input": {"a": [7, 4, 2, 3, 9, 8]}, "output": 9}`:  "-> 60 ",
		`{"input": {"a": [7, 4, 2, 3, 9, 8]}, "output": 7}`:  "-> 30 ",
		`{"input": {"a": [7, 4, 2, 3, 9, 8]}, "output": -1}`: "none of the 10 likeliest",
		`{"a": [1]}`: "want a JSON object such as",
	} {
		if got := answer(t, vague, `{"a": [30, 10, 40, 60, 50]}`, example); !strings.Contains(got, want) {
			t.Errorf("with %s: got %s, want %s", example, got, want)
		}
	}
}

func TestAnExampleChecksATextWithAnUnknownWord(t *testing.T) {
	const example = `{"input": {"a": [1, 2, 4]}, "output": 7}`
	if got := answer(t, "quickly sum the elements of a", `{"a": [5, 6]}`, example); !strings.Contains(got, "-> 11 [quickly]") {
		t.Errorf("got %s", got)
	}
}
