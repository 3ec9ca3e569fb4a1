package study

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/regex"
	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// TooLong refuses an example of more than MaxExampleLength characters.
var TooLong = Refusal(fmt.Sprintf("An example can have at most %d characters.", MaxExampleLength))

// accept returns the name of the example that a participant gave, or a Refusal.
// The domain's own errors are for researchers and their files, and are never shown.
func (r *robots) accept(text, target string) (string, error) {
	text = userfile.Clean(text)
	if text == "" {
		return "", Refusal("Type an example first.")
	}
	if utf8.RuneCountInString(text) > MaxExampleLength {
		return "", TooLong
	}
	u, err := domains.Typed(r.domain, rsa.Utterance{Text: text})
	if err != nil {
		return "", r.unreadable(text)
	}
	w, err := r.domain.Program(target)
	if err != nil {
		return "", err
	}
	name := domains.UtteranceOf(r.domain, u).Text
	if u.Programs.Has(w) {
		return name, nil
	}
	if _, cells := r.domain.(*animals.Domain); cells {
		return "", Refusal("The pattern has no such cell. The robot was not told.")
	}
	return "", Refusal(mismatch(name, target) + " The robot was not told.")
}

// unreadable says why text is no example of the domain.
func (r *robots) unreadable(text string) Refusal {
	if _, binary := r.domain.(*regex.Domain); binary {
		for i, c := range []rune(text) {
			if c != '0' && c != '1' {
				return Refusal(fmt.Sprintf("Use only 0 and 1. Character %d is %s.", i+1, spoken(c)))
			}
		}
	}
	return "The robot cannot read that."
}

// spoken names a character for someone who may be unable to see it.
func spoken(c rune) string {
	switch {
	case unicode.IsSpace(c):
		return "a space"
	case !unicode.IsPrint(c) || unicode.IsMark(c):
		return "an invisible one"
	}
	return "“" + string(c) + "”"
}

// exhausts reports whether so many different examples are all that a target has. The
// lexicon cannot tell, since a participant may give strings from outside its sample.
func (r *robots) exhausts(examples int, target string) bool {
	switch d := r.domain.(type) {
	case *animals.Domain:
		return examples == d.Side()*d.Side()
	case *regex.Domain:
		freeDigits := strings.Count(target, "[01]{1}") + 2*strings.Count(target, "[01]{2}")
		return !strings.ContainsAny(target, "*+") && examples>>freeDigits > 0
	}
	return false
}

// heard returns the examples of the turns that stand.
func heard(d domains.Domain, turns Turns) (examples []rsa.Example, err error) {
	for _, turn := range turns.Standing() {
		u, err := d.Example(turn.Example)
		if err != nil {
			return nil, err
		}
		examples = append(examples, u)
	}
	return examples, nil
}
