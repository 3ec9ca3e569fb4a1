package model

// A hole is a place in a program's tree that is still to be filled. Holes form
// a stack whose top the next token fills; nil is the stack of a whole program.
type hole struct {
	kind   int32 // which hole of which token it is; 0 is kept for no hole
	parent int32 // the decoder's row that predicted that token
	below  *hole
}

// numberHoles sets, for each token and the marks, where its kinds of hole
// begin, and returns how many kinds there are.
func (m *Model) numberHoles() int {
	first := []int32{1}
	for token := range m.End() {
		first = append(first, first[token]+int32(m.Tokens.Template(token).Holes()))
	}
	root := first[m.End()] // the one hole of the start mark
	first = append(first, root, root+1)
	m.net.firstHole = first
	return int(root) + 1
}

// fill returns the holes that are open after a token that the given row predicted.
func (n *network) fill(open *hole, token, row int32) *hole {
	if open != nil {
		open = open.below
	}
	for kind := n.firstHole[token+1] - 1; kind >= n.firstHole[token]; kind-- {
		open = &hole{kind, row, open}
	}
	return open
}

// places says which hole each of the decoder's rows is to fill.
type places struct{ kinds, parents []int32 }

// add appends the top of open, for a row that stands in as its own parent if
// no hole is open.
func (p *places) add(open *hole, row int32) {
	if open == nil {
		open = &hole{parent: row}
	}
	p.kinds, p.parents = append(p.kinds, open.kind), append(p.parents, open.parent)
}

// placesOf returns the places of the rows that read tokens from the start mark on.
func (n *network) placesOf(tokens []int32) (p places) {
	var open *hole
	for i, token := range tokens {
		open = n.fill(open, token, int32(max(i-1, 0)))
		p.add(open, int32(i))
	}
	return p
}
