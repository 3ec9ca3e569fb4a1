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

// accept returns a turn, as yet without a guess, of what a participant said; or a Refusal.
// The domain's own errors are for researchers and their files, and are never shown.
func (r *robots) accept(said rsa.Utterance, target string) (Turn, error) {
	free := domains.IsFreeText(r.domain)
	if !free {
		said.Text = userfile.Clean(said.Text)
	}
	switch {
	case said.Text == "":
		return Turn{}, Refusal("Type an example first.")
	case utf8.RuneCountInString(said.Text) > MaxExampleLength:
		return Turn{}, TooLong
	case said.Negative && !free:
		return Turn{}, Refusal("This study takes only examples that match.")
	}
	u, err := domains.Typed(r.domain, said)
	if err != nil || strings.ContainsFunc(said.Text, unicode.IsControl) {
		return Turn{}, r.unreadable(said.Text)
	}
	w, err := r.domain.Program(target)
	if err != nil {
		return Turn{}, err
	}
	turn := Turn{Example: domains.UtteranceOf(r.domain, u).Text, Negative: said.Negative}
	if !u.Programs.Has(w) {
		return Turn{}, Refusal(r.whyFalse(turn, target) + " The robot was not told.")
	}
	return turn, nil
}

func (r *robots) whyFalse(turn Turn, target string) string {
	switch _, cells := r.domain.(*animals.Domain); {
	case cells:
		return "The pattern has no such cell."
	case turn.Negative:
		return "That does match the pattern."
	}
	return mismatch(turn.Example, target)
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
	return "The robot cannot read that. Leave out tabs and other invisible characters."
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
// Where examples may be negative, they never run out.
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
		if turn.Negative {
			u = domains.Negation(d, u)
		}
		examples = append(examples, u)
	}
	return examples, nil
}
