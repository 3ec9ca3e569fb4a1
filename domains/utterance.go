package domains

import "pragrank/rsa"

// UtteranceOf returns the words of one of d's examples, for a listener that reads them.
func UtteranceOf(d Domain, u rsa.Example) rsa.Utterance {
	switch {
	case u.Said != nil:
		return *u.Said
	case u.Number == rsa.Outside:
		return rsa.Utterance{}
	}
	return rsa.Utterance{Text: d.ExampleName(u.Number)}
}

// Negation returns the example which says that u does not hold. It is from
// outside the lexicon, so it filters, and is an alternative at its own turn only.
func Negation(d Domain, u rsa.Example) rsa.Example {
	programs, said := rsa.NewSet(d.Lexicon().Programs()), UtteranceOf(d, u)
	programs.Fill(d.Lexicon().Programs())
	for i, word := range u.Programs {
		programs[i] &^= word
	}
	said.Negative = !said.Negative
	return rsa.Example{Number: rsa.Outside, Programs: programs, Said: &said}
}
