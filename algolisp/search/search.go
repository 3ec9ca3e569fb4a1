// Package search finds the programs that a model thinks likeliest for a description.
//
// It is a beam search: a [Searcher] extends sequences a token at a time, and keeps
// only the likeliest, as many as its width. A [Query] may ask it to follow only
// well-typed continuations. [Candidate.Passes] lets tests choose among the results.
package search

import (
	"slices"

	"pragrank/algolisp"
	"pragrank/algolisp/model"
	"pragrank/algolisp/sharing"
	"pragrank/internal/bounds"
)

// The talk's width of beam, and the widest allowed.
const (
	DefaultWidth = 10
	MaxWidth     = 1000
)

// A Query asks for programs.
type Query struct {
	Text []string
	// Typed, unless nil, is the empty prefix of the signature wanted. The search
	// then follows no token that would make a program ill-formed or ill-typed.
	Typed *algolisp.Prefix
}

// A Candidate is one of the sequences that a search ends with.
type Candidate struct {
	Program *algolisp.Tree // nil if the tokens are not one whole program
	LogProb float64
}

// A Searcher is for one goroutine at a time.
type Searcher struct {
	model     *model.Model
	decoder   *model.Decoder
	width     int
	templates []*algolisp.Tree // of the tokens, for the type checker
}

// CheckWidth returns an error, which starts with "beam", unless width is from 1 to MaxWidth.
func CheckWidth(width int) error { return bounds.Check("beam", width, 1, MaxWidth) }

// New returns a searcher that keeps width sequences for each query. It panics if width is below 1.
func New(m *model.Model, width int) *Searcher {
	if width < 1 {
		panic("search: the beam's width must be at least 1")
	}
	s := &Searcher{model: m, decoder: m.NewDecoder(), width: width}
	for token := range m.End() {
		s.templates = append(s.templates, sharing.Checkable(m.Tokens.Template(token)))
	}
	return s
}

// A hypothesis is a sequence of tokens, linked from its last to its first.
type hypothesis struct {
	before  *hypothesis // nil for the empty sequence
	token   int
	logProb float64
	prefix  algolisp.Prefix
	row     int32 // in the decoder, while unfinished
}

// A beam holds a query's best sequences, finished or not, best first.
type beam []hypothesis

// Search returns each query's candidates, best first. The queries go through
// the network together, a token at a time; about eight make full use of it.
// As in the talk, probabilities are not normalised for length.
func (s *Searcher) Search(queries []Query) [][]Candidate {
	texts, beams := make([][]string, len(queries)), make([]beam, len(queries))
	for i, q := range queries {
		texts[i], beams[i] = q.Text, beam{{token: -1, row: int32(i)}}
		if q.Typed != nil {
			beams[i][0].prefix = *q.Typed
		}
	}
	next := s.decoder.Start(texts)
	var parents, tokens []int32
	for length, limit := 0, s.model.Longest*5/4; ; length++ {
		parents, tokens = parents[:0], tokens[:0]
		for i, q := range queries {
			beams[i] = s.advance(beams[i], next, q.Typed, length == limit)
			for j := range beams[i] {
				if h := &beams[i][j]; h.token != s.model.End() {
					h.row = int32(len(parents))
					parents, tokens = append(parents, h.before.row), append(tokens, int32(h.token))
				}
			}
		}
		if len(parents) == 0 {
			break
		}
		next = s.decoder.Extend(parents, tokens)
	}
	found := make([][]Candidate, len(queries))
	for i, b := range beams {
		for _, h := range b {
			found[i] = append(found[i], Candidate{s.program(h.before), h.logProb})
		}
	}
	return found
}

// advance returns the best of b's finished sequences and of the others'
// continuations, which must end them if last is set.
func (s *Searcher) advance(b beam, next [][]float32, typed *algolisp.Prefix, last bool) beam {
	end, best := s.model.End(), make(beam, 0, s.width+1)
	admits := func(logProb float64) bool { return len(best) < s.width || logProb > best[s.width-1].logProb }
	keep := func(h hypothesis) {
		at := len(best)
		for at > 0 && best[at-1].logProb < h.logProb {
			at--
		}
		best = slices.Insert(best, at, h)[:min(len(best)+1, s.width)]
	}
	for i := 0; i < len(b) && admits(b[i].logProb); i++ {
		h := &b[i]
		if h.token == end {
			keep(*h)
			continue
		}
		for token, logProb := range next[h.row] {
			if !admits(h.logProb+float64(logProb)) || last && token != end {
				continue
			}
			if prefix, ok := s.allows(typed, h, token); ok {
				keep(hypothesis{before: h, token: token, logProb: h.logProb + float64(logProb), prefix: prefix})
			}
		}
	}
	return best
}

// allows reports whether token may follow h, and returns the prefix after it.
func (s *Searcher) allows(typed *algolisp.Prefix, h *hypothesis, token int) (_ algolisp.Prefix, ok bool) {
	switch {
	case typed == nil:
		return h.prefix, true
	case token != s.model.End():
		return h.prefix.Push(s.templates[token])
	case !h.prefix.Done():
		return h.prefix, false
	}
	program := s.program(h) // only now are the types of its references known
	if program == nil {
		return h.prefix, false
	}
	return typed.Push(program)
}

// program returns what the tokens up to last spell, or nil if that is no program.
func (s *Searcher) program(last *hypothesis) *algolisp.Tree {
	var ids []int
	for h := last; h.before != nil; h = h.before {
		ids = append(ids, h.token)
	}
	slices.Reverse(ids)
	folded, err := s.model.Tokens.Decode(ids)
	if err != nil {
		return nil
	}
	program, _ := sharing.Unfold(folded, model.MaxLength)
	return program
}

// Passes reports whether c is a program that type-checks and passes the tests.
func (c Candidate) Passes(args []algolisp.Arg, tests []algolisp.Test) bool {
	return c.Program != nil && algolisp.Judge(c.Program, args, tests) == nil
}
