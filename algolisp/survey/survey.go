// Package survey makes and judges AlgoLisp datasets, and describes them in tables.
//
// A [Generation] writes a generated dataset. A [Judgement] runs each record's program
// on its own tests, and can save the records that pass. Both serve the command line;
// for the records themselves, use packages generate and dataset.
package survey

import (
	"fmt"
	"slices"

	"pragrank/algolisp/dataset"
	"pragrank/internal/table"
)

// A survey adds up the records of a dataset.
type survey struct {
	parts     []*part
	words     map[string]bool
	generated bool
}

// A part is one split, or one file.
type part struct {
	name                 string
	records, tests       int
	words, tokens        int
	fewest, most         int // tokens in a program
	programs             map[string]bool
	repeatsTrainPrograms int // records whose program is in the training split too
}

func (s *survey) add(name string, r *dataset.Record) {
	size := r.Program.Size()
	if len(s.parts) == 0 || s.parts[len(s.parts)-1].name != name {
		s.parts = append(s.parts, &part{name: name, fewest: size, programs: map[string]bool{}})
	}
	p, source := s.parts[len(s.parts)-1], r.Program.String()
	p.records, p.tests, p.words, p.tokens = p.records+1, p.tests+len(r.Tests), p.words+len(r.Text), p.tokens+size
	p.fewest, p.most, p.programs[source] = min(p.fewest, size), max(p.most, size), true
	if train := s.parts[0]; train.name == dataset.Train && train.programs[source] {
		p.repeatsTrainPrograms++
	}
	for _, word := range r.Text {
		s.words[word] = true
	}
	s.generated = s.generated || r.Generated()
}

func (s *survey) newTable(name, title string, columns ...string) table.Table {
	t := table.Table{Name: name, Title: title, Columns: columns}
	if s.generated {
		t.Caveat = dataset.NotReal
	}
	return t
}

func (s *survey) table(path string) table.Table {
	t := s.newTable("dataset", "The dataset in "+path, "split", "records", "programs", "in train", "tests", "words", "tokens", "fewest", "most")
	for _, p := range s.parts {
		var repeats table.Cell
		if p != s.parts[0] && s.parts[0].name == dataset.Train {
			repeats = table.Count(p.repeatsTrainPrograms)
		}
		t.Add(table.Text(p.name), table.Count(p.records), table.Count(len(p.programs)), repeats,
			mean(p.tests, p.records), mean(p.words, p.records), mean(p.tokens, p.records), table.Count(p.fewest), table.Count(p.most))
	}
	t.Notes = []string{fmt.Sprintf(`Programs are distinct ones; "in train" counts records whose program the training split has too. `+
		`Tests, words and tokens are means for a record. The texts use %s different words.`, table.Count(len(s.words)))}
	return t
}

func mean(total, n int) table.Cell { return table.Decimal(float64(total)/float64(n), 1) }

// overlapTable compares the texts' words with a vocabulary.
func (s *survey) overlapTable(path string, vocabulary []string) table.Table {
	shared := len(slices.DeleteFunc(slices.Clone(vocabulary), func(word string) bool { return !s.words[word] }))
	t := s.newTable("vocabulary", "Overlap with the words in "+path, "its words", "ours", "shared", "share of its words")
	t.Add(table.Count(len(vocabulary)), table.Count(len(s.words)), table.Count(shared), table.Percent(float64(shared)/float64(len(vocabulary)), 1))
	return t
}
