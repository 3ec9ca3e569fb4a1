// Package tuned reads and writes the names of listeners that carry settings, such as L1:alpha=2.
package tuned

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxSweep is the most names that one list stands for.
const MaxSweep = 100

// A Name is a listener's, with its settings as they were written.
type Name struct {
	Base     string
	Settings []Setting
}

// A Setting is one KEY=VALUE.
type Setting struct {
	Key, Written string
	Value        float64
}

var number = regexp.MustCompile(`^-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// Expand returns the names that BASE:KEY=VALUE,VALUE:KEY=... stands for, one for each combination of values.
func Expand(text string) ([]Name, error) {
	fields := strings.Split(text, ":")
	names := []Name{{Base: fields[0]}}
	for _, field := range fields[1:] {
		key, list, ok := strings.Cut(field, "=")
		key, values := strings.TrimSpace(key), strings.Split(list, ",")
		switch {
		case !ok:
			return nil, fmt.Errorf("write a setting as KEY=VALUE, not %q", field)
		case slices.ContainsFunc(names[0].Settings, func(s Setting) bool { return s.Key == key }):
			return nil, fmt.Errorf("%q is set twice; for several values write %s=1,2", key, key)
		case len(names)*len(values) > MaxSweep:
			return nil, fmt.Errorf("it stands for more than %d listeners", MaxSweep)
		}
		var longer []Name
		for _, name := range names {
			for _, written := range values {
				written = strings.TrimSpace(written)
				value, err := strconv.ParseFloat(written, 64)
				if err != nil || !number.MatchString(written) {
					return nil, fmt.Errorf("%q is not a number", written)
				}
				longer = append(longer, Name{name.Base, append(slices.Clip(name.Settings), Setting{key, written, value})})
			}
		}
		names = longer
	}
	return names, nil
}

// Parse returns one name. Any other text, such as a user's mine:v2, is all Base.
func Parse(text string) Name {
	if names, err := Expand(text); err == nil && len(names) == 1 {
		return names[0]
	}
	return Name{Base: text}
}

func (n Name) String() string {
	text := n.Base
	for _, s := range n.Settings {
		text += ":" + s.Key + "=" + s.Written
	}
	return text
}

// CompareSettings orders names by their keys and then by number, with a plain name first.
func CompareSettings(a, b Name) int {
	return slices.CompareFunc(a.Settings, b.Settings, func(a, b Setting) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Written, b.Written))
	})
}
