package generate

import "slices"

// A mention is how a text refers to a value, each time in the same words.
type mention struct {
	words  []string
	plural bool
	of     string // the preposition before it
}

func (m mention) after(preposition string) []string {
	return slices.Concat([]string{preposition}, m.words)
}

// describe returns the opening, then the instructions, then the request.
func (im *imitator) describe(root *expr) []string {
	value := im.mention(root)
	var ask []string
	switch {
	case im.wordings[root].form == formAsk:
	case root.kind == kindTruth:
		ask = im.frame("ask-truth")
	case value.plural:
		ask = im.frame("ask-many")
	default:
		ask = im.frame("ask-one")
	}
	if slices.Contains(ask, "the") && value.words[0] == "the" {
		value.words = value.words[1:]
	}
	return slices.Concat(im.introduce(), im.instructions, ask, value.words)
}

func (im *imitator) frame(name string) []string { return im.fill(im.expand(im.frames[name]), nil, nil) }

// introduce returns the opening, which has the arguments of each kind together.
func (im *imitator) introduce() []string {
	text := im.frame("opening")
	for i, first := range im.args {
		group := ofKind(im.args, first.kind)
		if group[0] != first {
			continue
		}
		if i > 0 {
			text = append(text, "and")
		}
		if len(group) == 1 {
			text = append(text, im.frame("a-"+string(first.kind))...)
		} else {
			text = append(text, im.frame("many-"+string(first.kind))...)
		}
		for j, arg := range group {
			switch {
			case im.unnamed[arg]:
			case j == 0:
				text = append(text, arg.atom)
			case j == len(group)-1:
				text = append(text, "and", arg.atom)
			default:
				text = append(text, ",", arg.atom)
			}
		}
	}
	return append(text, ",")
}

// mention words e, and adds the instructions that it needs.
func (im *imitator) mention(e *expr) mention {
	var operands []mention
	for _, operand := range e.operands {
		operands = append(operands, im.mention(operand))
	}
	m, c := mention{words: []string{e.atom}, of: pick(im.r, []string{"of", "in"})}, im.wordings[e]
	words := im.fill(c.words, e, operands)
	switch {
	case im.unnamed[e]:
		m.words = im.frame("the-" + string(e.kind))
	case c.form == formSay, c.form == formAsk:
		m.words = words
	case c.form == formMany:
		m = mention{words: words, plural: true, of: "among"}
	case c.form == formDo:
		m = operands[0]
	case c.form == formLet && e.concept.forms[formThen] != nil:
		m.words = im.fill(im.expand(e.concept.forms[formThen]), e, operands)
	}
	if c.form == formDo || c.form == formLet {
		im.instructions = slices.Concat(im.instructions, words, []string{","})
	}
	return m
}

func (im *imitator) fill(words wording, e *expr, operands []mention) (text []string) {
	for _, p := range words {
		switch {
		case p.slot != nil:
			text = append(text, im.inflect(operands[p.slot.operand], p.slot.form)...)
		case p.word == "$n":
			text = append(text, e.atom)
		default:
			text = append(text, p.word)
		}
	}
	return text
}

func (im *imitator) inflect(m mention, form string) []string {
	switch {
	case form == formIn && !m.plural:
		return m.after("in")
	case form == formIn, form == formOf:
		return m.after(m.of)
	case form == formItems && !m.plural:
		return append(im.frame("elements"), m.after(m.of)...)
	}
	return m.words
}
