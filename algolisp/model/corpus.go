package model

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"unique"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/pairing"
	"pragrank/algolisp/sharing"
	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
)

// A Source says which records a model was trained or judged on.
type Source struct {
	Records   int    `json:"records"`   // those used
	Dropped   int    `json:"dropped"`   // by cleaning: the golden program fails its own tests
	Generated bool   `json:"generated"` // whether any is generated, and so not the real AlgoLisp
	Checksum  string `json:"sha256"`    // of the lines used
}

// ScanClean calls visit for each clean record in the file at path, or for the
// first limit of them unless that is 0.
func ScanClean(ctx context.Context, path string, limit, workers int, visit func(*dataset.Record)) (Source, error) {
	if err := bounds.AtLeast("limit", limit, 0); err != nil {
		return Source{}, err
	}
	var s Source
	sum := sha256.New()
	reading, enough := context.WithCancel(ctx)
	defer enough()
	full := func() bool { return limit > 0 && s.Records == limit }
	err := dataset.ScanJudged(reading, path, workers, func(l dataset.Line, fault error) error {
		switch {
		case full():
			enough()
		case fault != nil:
			s.Dropped++
		case max(len(l.Text), l.Program.Size()) > MaxLength:
			return fmt.Errorf("%s:%d: the text or the program is longer than the limit of %d", path, l.Number, MaxLength)
		default:
			s.Records, s.Generated = s.Records+1, s.Generated || l.Generated()
			_, _ = sum.Write(l.Bytes) // a hash's Write never fails
			visit(l.Record)
		}
		return nil
	})
	s.Checksum = fmt.Sprintf("%x", sum.Sum(nil))
	switch {
	case full():
		return s, ctx.Err()
	case err == nil && s.Records == 0:
		return s, fmt.Errorf("%s: no record's program passes its own tests", path)
	}
	return s, err
}

// A Corpus is the part of a split that training needs.
type Corpus struct {
	Source
	Texts    [][]string
	Programs []*algolisp.Tree
}

// ReadCorpus reads what ScanClean visits.
func ReadCorpus(ctx context.Context, path string, limit, workers int) (*Corpus, error) {
	c := new(Corpus)
	var err error
	c.Source, err = ScanClean(ctx, path, limit, workers, func(r *dataset.Record) {
		for i, word := range r.Text {
			r.Text[i] = unique.Make(word).Value()
		}
		c.Texts, c.Programs = append(c.Texts, r.Text), append(c.Programs, r.Program)
	})
	return c, err
}

func (c *Corpus) folded(rules sharing.Rules) *Corpus {
	folded := &Corpus{Source: c.Source, Texts: c.Texts}
	for _, program := range c.Programs {
		folded.Programs = append(folded.Programs, rules.Fold(program))
	}
	return folded
}

// learnVocabularies returns a model, yet without weights, of c's words and tokens.
func learnVocabularies(ctx context.Context, c *Corpus, s Settings) (*Model, error) {
	words := map[string]bool{}
	for _, text := range c.Texts {
		for _, word := range text {
			words[word] = true
		}
	}
	tokens, err := pairing.Learn(ctx, c.Programs, s.Tokens)
	if err != nil {
		return nil, err
	}
	m := &Model{Settings: s, Words: slices.Sorted(maps.Keys(words)), Tokens: tokens}
	return m, m.validate()
}

// examples encodes c, leaving out programs with a token that training lacks.
func (m *Model) examples(ctx context.Context, c *Corpus, workers int) ([]example, error) {
	examples := make([]example, len(c.Texts))
	err := parallel.For(ctx, workers, len(examples), func(i int) error {
		if ids, unknown := m.Tokens.Encode(c.Programs[i]); unknown == nil {
			program := append(make([]int32, 0, len(ids)+2), m.net.start)
			for _, id := range append(ids, m.End()) {
				program = append(program, int32(id))
			}
			examples[i] = example{m.wordIDs(c.Texts[i]), program, m.net.placesOf(program[:len(ids)+1])}
		}
		return nil
	})
	return slices.DeleteFunc(examples, func(e example) bool { return e.program == nil }), err
}

// Warnings says what cleaning left out of the named file, if anything.
func (s Source) Warnings(file string) []string {
	if s.Dropped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %d records are left out, since their programs fail their own tests", file, s.Dropped)}
}
