package generate

import "slices"

// A place is where a phrase stands. It decides which wordings are allowed, so
// that no reader can attach a word to the wrong operand.
type place struct {
	free    bool // nothing around can be misread as part of the phrase
	inner   bool // words follow, so the phrase must not have a trailing part of its own
	noItems bool // "that are ..." or the like follows, and would attach to a plural noun within
	avoid   kind // an operator follows, and would attach to an operand of this kind within
}

var freePlace = place{free: true}

// A wording is a template with its choices made.
type wording []*part

// phrase returns the words for e. An operand that cannot be worded
// unambiguously in its place is put in brackets or given a name.
func (w *writer) phrase(e *expr, at place) []string {
	if name, ok := w.names[e]; ok {
		return name
	}
	if e.concept == nil {
		return w.mention(e)
	}
	if e.shared || chance(w.r, w.namePercent) {
		return w.define(e)
	}
	if words, ok := w.direct(e, at); ok {
		return words
	}
	w.detours++
	if chance(w.r, 25) {
		return slices.Concat([]string{"("}, w.whole(e), []string{")"})
	}
	return w.define(e)
}

// whole returns the words for the concept e where nothing restricts them.
func (w *writer) whole(e *expr) []string {
	return insist(e, func() ([]string, bool) { return w.direct(e, freePlace) })
}

// insist repeats a draw that the grammar makes sure can succeed.
func insist(e *expr, draw func() ([]string, bool)) []string {
	for range 100 {
		if words, ok := draw(); ok {
			return words
		}
	}
	panic("generate: no wording fits the concept " + e.concept.name)
}

// direct words the concept e in its place, if it can.
func (w *writer) direct(e *expr, at place) ([]string, bool) {
	if words, ok := w.try(e, w.pronounTemplates(e), at, false); ok {
		return words, true
	}
	templates := slices.Clip(e.concept.forms[formSay])
	if at.free {
		templates = append(templates, e.concept.forms[formTop]...)
	}
	if w.opening {
		templates = append(templates, e.concept.forms[formTyped]...)
	}
	return w.try(e, templates, at, false)
}

func (w *writer) pronounTemplates(e *expr) []template {
	switch {
	case !w.pronouns || chance(w.r, 20):
	case len(w.args) == 1 && e.operands[0] == w.args[0]:
		return e.concept.forms[formIts]
	case slices.Equal(e.operands, w.args):
		return e.concept.forms[formTheir]
	}
	return nil
}

// items returns the list e as a noun: "digits of a" if it has such a wording, or else "elements of" it.
func (w *writer) items(e *expr, at place, singular bool) []string {
	if w.inline(e) {
		if words, ok := w.try(e, e.concept.forms[formItems], at, singular); ok {
			return words
		}
	}
	if w.goesWithoutSaying(e) && chance(w.r, 25) {
		return w.noun("elements", singular)
	}
	return append(w.noun(formItems, singular), w.phrase(e, at)...)
}

func (w *writer) noun(frame string, singular bool) (words []string) {
	for _, p := range w.expand(pick(w.r, w.frames[frame])) {
		words = append(words, p.text(singular))
	}
	return words
}

// goesWithoutSaying reports whether "the elements" can only be those of e.
func (w *writer) goesWithoutSaying(e *expr) bool {
	return w.opening && !w.steps && e.concept == nil && len(w.nodes) <= everydayConcepts+1 &&
		len(w.names) == 0 && len(ofKind(w.args, kindList)) == 1
}

// withoutStutter shortens "elements of the elements of a at odd positions".
func withoutStutter(words []string) []string {
	if len(words) > 4 && isElements(words[0]) && (words[1] == "of" || words[1] == "in") && words[2] == "the" && isElements(words[3]) {
		return words[3:]
	}
	return words
}

func isElements(word string) bool {
	return slices.Contains([]string{"elements", "numbers", "values", "integers", "items", "entries"}, word)
}

// inline reports whether e is a concept that need not be mentioned by name.
func (w *writer) inline(e *expr) bool { return e.concept != nil && !e.shared && w.names[e] == nil }

// try words e by one of the templates, unless a few draws find none that fits.
func (w *writer) try(e *expr, templates []template, at place, singular bool) ([]string, bool) {
	const draws = 10
	for i := 0; i < draws && len(templates) > 0; i++ {
		t := pick(w.r, templates)
		if t.items && at.noItems {
			continue
		}
		if words := w.expand(t); w.fits(e, words, at) && (!singular || e.kind != kindList || words.hasSingular()) {
			return w.fill(e, words, at, singular), true
		}
	}
	return nil, false
}

func (w *writer) expand(t template) wording { return expand(make(wording, 0, 16), t.parts, w.r) }

func (words wording) hasSingular() bool {
	return slices.ContainsFunc(words, func(p *part) bool { return p.singular != "" || p.slot != nil && p.slot.form == formHead })
}

// fits reports whether e's operands have the forms that words needs, and words may stand at the place.
func (w *writer) fits(e *expr, words wording, at place) bool {
	for i, p := range words {
		if p.slot == nil {
			if at.noItems && e.kind.isValue() && i > 0 && isElements(p.word) {
				return false
			}
			continue
		}
		switch operand := e.operands[p.slot.operand]; {
		case p.slot.letter:
			if w.inline(operand) || w.unnamed && operand.concept == nil && !operand.constant {
				return false
			}
		case !w.hasForm(operand, p.slot.form):
			return false
		case at.inner && e.kind.isValue() && !fitsInside(e, p.slot, i == len(words)-1, at):
			return false
		}
	}
	return true
}

// fitsInside reports whether a wording of e with the slot s may have words after it.
func fitsInside(e *expr, s *slot, last bool, at place) bool {
	switch operand := e.operands[s.operand]; {
	case !operand.kind.isValue():
		return !last && len(operand.operands) == 0 // an adjective
	case s.form == formSpan, operand.kind == at.avoid, at.noItems && (s.form == formItems || s.form == formItem):
		return false
	}
	isRange := e.kind == kindList && e.operands[0].kind == kindNumber
	return last || isRange
}

func (w *writer) hasForm(e *expr, form string) bool {
	switch form {
	case formSay, formItems, formItem, formHead:
		return true
	case formPlain:
		if slices.ContainsFunc(e.operands, func(operand *expr) bool { return len(operand.operands) > 0 }) {
			return false
		}
	}
	return w.inline(e) && e.concept.forms[form] != nil
}

// fill returns words with the operands' phrases in their slots.
func (w *writer) fill(e *expr, words wording, at place, singular bool) (text []string) {
	verb, object := -1, -1 // where the last slot's phrase, and the object after it, begin
	for i, p := range words {
		switch {
		case p.slot != nil:
			if object < 0 {
				verb = len(text)
			}
			operand := e.operands[p.slot.operand]
			text = append(text, w.slot(operand, p.slot, slotPlace(words, i, operand.kind, at), singular)...)
		case p.word == "[":
			object = len(text)
		case p.word == "]":
			x := verb + slices.Index(text[verb:], "$x")
			text = slices.Concat(text[:x], text[object:], text[x+1:object])
		default:
			text = append(text, p.text(singular))
		}
	}
	return text
}

// slotPlace returns the place of the operand in words[i], when words stand at the given place.
func slotPlace(words wording, i int, operand kind, at place) place {
	switch {
	case words[i].slot.fenced:
		return freePlace
	case i == len(words)-1:
		at.free = false
		return at
	}
	inner := place{inner: true, noItems: at.noItems || operand == kindList, avoid: at.avoid}
	if i == 0 && words[i].slot.form == formSay {
		inner.avoid = operand
	}
	return inner
}

func (w *writer) slot(e *expr, s *slot, at place, singular bool) []string {
	switch {
	case s.letter && e.concept == nil && !e.constant:
		return []string{e.atom}
	case s.form == formItems:
		return withoutStutter(w.items(e, at, false))
	case s.form == formItem:
		return w.items(e, at, true)
	case s.form == formHead:
		return w.items(e, at, singular)
	case s.form == formSay && e.kind != kindTest && e.kind != kindTruth:
		return w.phrase(e, at)
	case e.kind == kindTruth:
		return w.whole(e)
	}
	return insist(e, func() ([]string, bool) { return w.try(e, e.concept.forms[s.form], at, singular) })
}
