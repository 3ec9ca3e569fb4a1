package model

import (
	"context"
	"maps"
	"slices"
	"unique"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/pairing"
	"pragrank/algolisp/sharing"
	"pragrank/internal/parallel"
)

// A Corpus is the part of a split that training needs.
type Corpus struct {
	Source
	Texts    [][]string
	Programs []*algolisp.Tree
}

// ReadCorpus reads the selected records.
func ReadCorpus(ctx context.Context, from dataset.Selection, workers int) (c *Corpus, err error) {
	c = new(Corpus)
	c.Source, err = ScanClean(ctx, from, workers, c.Add)
	return c, err
}

// Add appends a record's text and program. It leaves the Source as it is.
func (c *Corpus) Add(r *dataset.Record) {
	for i, word := range r.Text {
		r.Text[i] = unique.Make(word).Value()
	}
	c.Texts, c.Programs = append(c.Texts, r.Text), append(c.Programs, r.Program)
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
