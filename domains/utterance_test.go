package domains_test

import (
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/rsa"
)

func TestANegationKeepsTheWordsAndSwapsThePrograms(t *testing.T) {
	d := regex.FromGrammar()
	for _, text := range []string{"01", strings.Repeat("0", 40)} {
		u, err := d.Example(text)
		if err != nil {
			t.Fatal(err)
		}
		not := domains.Negation(d, u)
		if a, b := domains.UtteranceOf(d, u), domains.UtteranceOf(d, not); a != (rsa.Utterance{Text: text}) || b.Text != text || !b.Negative {
			t.Errorf("%q reads as %v, and its negation as %v", text, a, b)
		}
		if u.Programs.Count()+not.Programs.Count() != d.Lexicon().Programs() {
			t.Errorf("%q and its negation do not cover the programs", text)
		}
		if not.Programs.Intersect(u.Programs); not.Programs.Count() > 0 {
			t.Errorf("%q and its negation share programs", text)
		}
	}
}
