package cues_test

import (
	"fmt"
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/cues"
	"pragrank/algolisp/model/modeltest"
)

// In the toy corpus "sum" and "sorted" each go with one operator, and "of" and the letters with none.
func TestUnexplained(t *testing.T) {
	c := modeltest.Corpus()
	table := cues.Learn(c.Texts, c.Programs)
	for i, text := range c.Texts {
		if left := table.Unexplained(text, c.Programs[i]); left != nil {
			t.Errorf("%s does not explain %q", c.Programs[i], left)
		}
	}
	for program, want := range map[string]string{"(reduce (sort b) 0 +)": "[]", "(reduce a 0 +)": "[sorted]", "(len (reverse a))": "[sum sorted]"} {
		if got := fmt.Sprint(table.Unexplained(strings.Fields("sum of sorted sorted new a"), algolisp.MustParse(program))); got != want {
			t.Errorf("%s leaves %s, want %s", program, got, want)
		}
	}
}

func Example() {
	texts := [][]string{{"the", "digits", "of", "a"}, {"the", "length", "of", "a"}, {"the", "reverse", "of", "a"}}
	table := cues.Learn(texts, []*algolisp.Tree{algolisp.MustParse("(digits a)"), algolisp.MustParse("(len a)"), algolisp.MustParse("(reverse a)")})
	fmt.Println(table.Unexplained(strings.Fields("the reverse of the digits of a"), algolisp.MustParse("(reverse a)")))
	// Output: [digits]
}

func TestUnfamiliar(t *testing.T) {
	c := modeltest.Corpus()
	table := cues.Learn(c.Texts, c.Programs)
	for text, want := range map[string]string{"length of reversed z": "[]", "sum of sorted reversed a": "[sorted reversed]", "a sum": "[a sum]"} {
		if got := fmt.Sprint(table.Unfamiliar(strings.Fields(text))); got != want {
			t.Errorf("%q has the new pair %s, want %s", text, got, want)
		}
		if got := (cues.Table{}).Unfamiliar(strings.Fields(text)); got != nil {
			t.Errorf("a model without cues finds %q new", got)
		}
	}
}
