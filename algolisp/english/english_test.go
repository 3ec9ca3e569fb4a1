package english

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/generate"
)

func known(word string) bool {
	return !slices.Contains([]string{"nums", "xs", "ys", "limit", "quickly", "kindly"}, word)
}

var readings = []struct{ text, words, declared, restored string }{
	{"Given an array of numbers A, find the sum of the odd elements of A.",
		"given an array of numbers a , find the sum of the odd elements of a", "[{a int[]}]", "(f a b c)"},
	{"You are given a string s.\r\n What’s its length?!",
		"you are given a string a , what ' s its length", "[{a string}]", "(f s b c)"},
	{"Given a number n and an array `nums`: find the nth element of nums",
		"given a number a and an array b , find the a - th element of b", "[{a int} {b int[]}]", "(f n nums c)"},
	{"given two lists xs and ys, let t be the sum of xs; quickly add t to each element of ys",
		"given two lists a and b , let c be the sum of a , quickly add c to each element of b", "[{a int[]} {b int[]}]", "(f xs ys t)"},
	{"Given a list nums, find the sum", "given a list a , find the sum", "[{a int[]}]", "(f nums b c)"},
	{"add the head of xs to the array xs", "add the head of a to the array a", "[]", "(f xs b c)"},
	{"subtract b from a", "subtract b from a", "[]", "(f a b c)"},
	{"is x a prime number", "is a a prime number", "[]", "(f x b c)"},
	{"count the elements of a >= -5", "count the elements of a at least b", "[{b int}]", "(f a -5 c)"},
	{"a -1", "a - 1", "[]", "(f a b c)"},
	{"Given a list of integers, keep those between three and 1,000",
		"given an array , a number b and a number c , keep those between b and c", "[{a int[]} {b int} {c int}]", "(f a 3 1000)"},
	{"the 3rd element of the array", "given an array and a number b , the b - th element of the array", "[{a int[]} {b int}]", "(f a 3 c)"},
	{"the factorial of 30", "given a number a , the factorial of a", "[{a int}]", "(f 30 b c)"},
	{"Could you kindly give me the elements of a that aren’t odd, or don't exceed b?", "find the elements of a that are not odd , or do not exceed b", "[]", "(f a b c)"},
	{"Write a function to sort a, please.", "sort a", "[]", "(f a b c)"},
	{"Given a positive integer n, is it prime?", "given a number a , is it prime", "[{a int}]", "(f n b c)"},
	{"whats the sum of a if it's sorted and b cant be 0", "what is the sum of a if it is sorted and b cannot be 0", "[]", "(f a b c)"},
	{"given numbers a and b, a times b", "given numbers a and b , a times b", "[{a int} {b int}]", "(f a b c)"},
	{"given numbers a and c and a string, add them", "given numbers a and c and a string , add them", "[{a int} {c int} {b string}]", "(f a b c)"},
	{"given three numbers, find their sum", "given three numbers , find their sum", "[{a int} {b int} {c int}]", "(f a b c)"},
}

func TestRead(t *testing.T) {
	for _, c := range readings {
		d, err := Read(c.text, known)
		words, restored := strings.Join(d.Words, " "), d.Restore(algolisp.MustParse("(f a b c)")).String()
		if err != nil || words != c.words || fmt.Sprint(d.Declared) != c.declared || restored != c.restored {
			t.Errorf("Read(%q) = %q, %v, %s, %v", c.text, words, d.Declared, restored, err)
		}
	}
}

func TestInputsSupplyNamesAndTypes(t *testing.T) {
	for _, c := range []struct{ text, input, words, restored string }{
		{"The elements of nums below N", `{"nums": [1], "N": 2}`, "given an array a and a number b , the elements of a below b", "(f nums N)"},
		{"the length of a", `{"a": "four"}`, "given a string a , the length of a", "(f a b)"},
		{"sum the digits", `{"n": 12}`, "given a number , sum the digits", "(f n b)"},
		{"add k to each element of the list", `{"k": 1, "xs": [1]}`, "given an array and a number b , add b to each element of the list", "(f xs k)"},
		{"given a number and an array, count it", `{"xs": [1], "k": 1}`, "given a number and an array , count it", "(f k xs)"},
	} {
		in, err := algolisp.ParseInput([]byte(c.input))
		d, readErr := Read(c.text, known, in.Args()...)
		words, restored := strings.Join(d.Words, " "), d.Restore(algolisp.MustParse("(f a b)")).String()
		if err != nil || readErr != nil || words != c.words || restored != c.restored {
			t.Errorf("Read(%q) with %s = %q, %s, %v, %v", c.text, c.input, words, restored, err, readErr)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		" ?. ": "no words", "a times 2.5": "whole numbers", "sum [1, 2]": "holds an array", strings.Repeat("a ", MaxBytes): "limit",
	} {
		if _, err := Read(text, known); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%.20q): got %v, want %q", text, err, want)
		}
	}
}

// A text that is in the dataset's manner already must come through as it is, and with the right types.
func TestGeneratedTextsAreUnchanged(t *testing.T) {
	complete := 0
	err := generate.Records(t.Context(), generate.Params{Seed: 2, Records: 500}, func(_ string, r *dataset.Record) error {
		d, err := Read(strings.Join(r.Text, " "), known)
		if !slices.Equal(d.Words, r.Text) || !d.Restore(r.Program).Equal(r.Program) {
			t.Errorf("%q became %q", strings.Join(r.Text, " "), strings.Join(d.Words, " "))
		}
		if slices.ContainsFunc(d.Declared, func(a algolisp.Arg) bool { return !slices.Contains(r.Args, a) }) {
			t.Errorf("%q declares %v, not %v", strings.Join(r.Text, " "), d.Declared, r.Args)
		}
		if len(d.Declared) == len(r.Args) {
			complete++
		}
		return err
	})
	if err != nil || complete < 375 {
		t.Errorf("all the types were found in only %d texts: %v", complete, err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readings {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := Read(text, known)
		if err == nil && (len(d.Words) == 0 || slices.Contains(d.Words, "")) {
			t.Errorf("Read(%q) = %q", text, d.Words)
		}
	})
}
