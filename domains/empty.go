package domains

import (
	"cmp"

	"pragrank/rsa"
)

// emptyString is how people see and type the example whose name is empty.
const emptyString = `""`

// Shown returns an example's name for people, who cannot see an empty one.
func Shown(name string) string { return cmp.Or(name, emptyString) }

// Typed is d.Example for a name that a person typed, which may be as by Shown.
func Typed(d Domain, name string) (rsa.Example, error) {
	u, err := d.Example(name)
	if err != nil && name == emptyString {
		return d.Example("")
	}
	return u, err
}
