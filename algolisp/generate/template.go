package generate

import (
	"math/rand/v2"
	"strings"
)

// A template is one line of wording from the grammar. See grammar.go.
type template struct {
	parts []part
	items bool // whether it is a plural noun phrase, to which "that are ..." could attach
}

// A part is a word, a slot, or a choice among sequences of parts.
type part struct {
	word, singular string // singular is set only for a word that has two forms
	slot           *slot
	choices        [][]part
}

// A slot stands for the phrase of one of a concept's operands.
type slot struct {
	operand int    // from 0
	form    string // the operand's form to use
	fenced  bool   // the words around it leave no doubt where any phrase ends
	letter  bool   // only a name or a constant fits
}

var punctuation = strings.NewReplacer("{", " { ", "|", " | ", "}", " } ")

func parseTemplate(line string) template {
	fields := strings.Fields(punctuation.Replace(line))
	return template{parts: parseParts(&fields)}
}

// parseParts consumes fields up to the end of the present alternative.
func parseParts(fields *[]string) (parts []part) {
	for len(*fields) > 0 && (*fields)[0] != "|" && (*fields)[0] != "}" {
		var p part
		switch field := shift(fields); {
		case field == "{":
			for more := true; more; more = shift(fields) == "|" {
				p.choices = append(p.choices, parseParts(fields))
			}
		case field[0] == '$' && field[1] <= '9':
			p.slot = parseSlot(field)
		default:
			p.word, p.singular, _ = strings.Cut(field, "/")
		}
		parts = append(parts, p)
	}
	return parts
}

func shift(fields *[]string) string {
	first := (*fields)[0]
	*fields = (*fields)[1:]
	return first
}

func parseSlot(field string) *slot {
	s := &slot{operand: int(field[1] - '1'), form: formSay}
	field, s.fenced = strings.CutSuffix(field, "!")
	field, s.letter = strings.CutSuffix(field, "=")
	if _, form, ok := strings.Cut(field, "."); ok {
		s.form = form
	}
	return s
}

// expand appends the words and slots of parts, with each choice made at random.
func expand(to []*part, parts []part, r *rand.Rand) []*part {
	for i := range parts {
		if p := &parts[i]; p.choices != nil {
			to = expand(to, pick(r, p.choices), r)
		} else {
			to = append(to, p)
		}
	}
	return to
}

func (p *part) text(singular bool) string {
	if singular && p.singular != "" {
		return p.singular
	}
	return p.word
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// chance reports true percent times in a hundred.
func chance(r *rand.Rand, percent int) bool { return r.IntN(100) < percent }
