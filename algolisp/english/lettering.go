package english

import "slices"

// A lettering gives out the letters from a on.
type lettering struct {
	letters  map[string]string // by the person's name or number
	original map[string]string // the other way round
	used     int
}

func letter(i int) string { return string(rune('a' + i)) }

// assign returns name's letter. Each argument without a name, "", gets a new one.
func (l *lettering) assign(name string) string {
	if given, ok := l.letters[name]; ok {
		return given
	}
	next := letter(l.used)
	if l.used++; name != "" {
		l.letters[name], l.original[next] = next, name
	}
	return next
}

func (l *lettering) assignAll(names []string) {
	for _, name := range names {
		l.assign(name)
	}
}

// apply returns t's words with letters for its names, and for the numbers after its opening clause.
func (l *lettering) apply(t text, opening int) []string {
	words := slices.Clone(t.words)
	for i, word := range words {
		if number, ok := literal(word); ok && i >= opening {
			words[i] = l.letters[number]
		} else if t.classes[i] == 'v' {
			words[i] = l.letters[word]
		}
	}
	return words
}
