package domains

import (
	"strconv"
	"strings"
	"unicode"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// FreeText is a Domain in which any text is an example. A changed text is thus
// another example and no error, so readers must not trim or tidy one.
type FreeText interface {
	Domain
	// FreeText only marks the domain as one.
	FreeText()
}

// IsFreeText reports whether d is a FreeText.
func IsFreeText(d Domain) bool {
	_, free := d.(FreeText)
	return free
}

// KeepsSpace reports whether a reader must give d an example's text untidied: d is
// a FreeText, or says by a method of this name that some of its names need it.
func KeepsSpace(d Domain) bool {
	named, says := d.(interface{ KeepsSpace() bool })
	return IsFreeText(d) || says && named.KeepsSpace()
}

// emptyString is how people see and type the example whose name is empty.
const emptyString = `""`

// Typed returns the example that a person typed, who writes the empty string as "".
func Typed(d Domain, said rsa.Utterance) (rsa.Example, error) {
	if !KeepsSpace(d) {
		said.Text = userfile.Clean(said.Text)
	}
	u, err := d.Example(said.Text)
	if said.Text == emptyString && (err != nil || IsFreeText(d)) {
		u, err = d.Example("")
	}
	if err == nil && said.Negative {
		u = Negation(d, u)
	}
	return u, err
}

// Shown returns an example's words for people, who can see neither an empty string nor a space at its end.
func Shown(d Domain, u rsa.Example) string {
	said := UtteranceOf(d, u)
	unclear := func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }
	if said.Text == "" || IsFreeText(d) && strings.ContainsFunc(said.Text, unclear) {
		said.Text = strconv.Quote(said.Text)
	}
	if said.Negative {
		return "not " + said.Text
	}
	return said.Text
}
