package english

import (
	"slices"

	"pragrank/algolisp"
)

// A lettering gives out the letters from a on.
type lettering struct {
	ofArgs   []string          // in the order of the arguments, of which some have no name
	letters  map[string]string // by the person's name or number
	original map[string]string // the other way round
}

// newLettering letters the arguments and then the defined values. If their names
// are among the first letters already, as in the dataset, they keep them.
func newLettering(args []algolisp.Arg, defined []string) lettering {
	var names []string
	for _, arg := range args {
		names = append(names, arg.Name)
	}
	names = append(names, defined...)
	l := lettering{letters: map[string]string{}, original: map[string]string{}}
	if !slices.ContainsFunc(names, func(name string) bool {
		return name != "" && (!algolisp.IsLetter(name) || int(name[0]-'a') >= len(names))
	}) {
		for _, name := range names {
			l.assign(name, name)
		}
	}
	for i, name := range names {
		letter, given := l.letters[name]
		if !given || name == "" {
			letter = l.firstFree()
			l.assign(name, letter)
		}
		if i < len(args) {
			l.ofArgs = append(l.ofArgs, letter)
		}
	}
	return l
}

func (l lettering) assign(name, letter string) {
	if letter != "" {
		l.letters[name], l.original[letter] = letter, name
	}
}

func (l lettering) firstFree() string {
	for letter := 'a'; ; letter++ {
		if _, taken := l.original[string(letter)]; !taken {
			return string(letter)
		}
	}
}

// apply returns t's words with letters for its names, and for the numbers after its opening clause.
func (l lettering) apply(t text, opening int) []string {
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
