package external

import (
	"slices"

	"pragrank/domains"
)

// programs numbers the names in answers. Those outside the lexicon get the numbers after its last.
type programs struct {
	domain  domains.Domain
	numbers map[string]int // since a look-up may build an automaton
	outside []string
}

// set returns the numbers of the named programs, in ascending order and each once.
func (p *programs) set(names []string) []int {
	set := make([]int, len(names))
	for i, name := range names {
		w, known := p.numbers[name]
		if !known {
			w = p.number(name)
			p.numbers[name] = w
		}
		set[i] = w
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (p *programs) number(name string) int {
	if d, ok := p.domain.(domains.Languages); ok {
		if w, same := d.SameLanguage(name); same {
			return w
		}
	} else if w, err := p.domain.Program(name); err == nil {
		return w
	}
	p.outside = append(p.outside, name)
	return p.domain.Lexicon().Programs() + len(p.outside) - 1
}

func (p *programs) isOutside(w int) bool { return w >= p.domain.Lexicon().Programs() }

func (p *programs) name(w int) string {
	if p.isOutside(w) {
		return p.outside[w-p.domain.Lexicon().Programs()]
	}
	return p.domain.ProgramName(w)
}

// names returns those of a set, sorted, since the numbers from outside depend on the order of answers.
func (p *programs) names(set []int) []string {
	names := make([]string, len(set))
	for i, w := range set {
		names[i] = p.name(w)
	}
	slices.Sort(names)
	return names
}
