// Package modeltest has a toy task that a tiny model learns in a moment.
package modeltest

import (
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/model"
)

// Corpus returns 18 descriptions, such as "sum of sorted b", with their programs.
func Corpus() *model.Corpus {
	c := &model.Corpus{Source: model.Source{Generated: true}}
	for _, outer := range [][2]string{{"sum of", "(reduce _ 0 +)"}, {"length of", "(len _)"}, {"just", "_"}} {
		for _, inner := range [][2]string{{"sorted", "(sort _)"}, {"reversed", "(reverse _)"}, {"", "_"}} {
			for _, name := range []string{"a", "b"} {
				c.Texts = append(c.Texts, strings.Fields(outer[0]+" "+inner[0]+" "+name))
				c.Programs = append(c.Programs, algolisp.MustParse(strings.Replace(outer[1], "_", strings.Replace(inner[1], "_", name, 1), 1)))
				c.Records++
			}
		}
	}
	return c
}

// Settings returns settings that are enough for Corpus.
func Settings() model.Settings {
	return model.Settings{
		Shape:  model.Shape{Width: 16, Embedding: 8, Attention: true, Syntax: true},
		Tokens: 10, Curriculum: true, Epochs: 200, Batch: 18, Rate: 0.03, Dropout: 0.05, Seed: 1,
	}
}

// Train returns a model of Corpus.
func Train(t *testing.T, s model.Settings) *model.Model {
	t.Helper()
	m, err := model.Train(t.Context(), Corpus(), Corpus(), s, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}
