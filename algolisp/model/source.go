package model

import (
	"context"
	"crypto/sha256"
	"fmt"

	"pragrank/algolisp/dataset"
)

// A Source says which records a model was trained or judged on.
type Source struct {
	Records   int          `json:"records"`         // those used
	Dropped   int          `json:"dropped"`         // from the file, by cleaning: the golden program fails its own tests
	Generated bool         `json:"generated"`       // whether any is generated, and so not the real AlgoLisp
	Real      bool         `json:"real,omitempty"`  // whether the file is a pinned one of the real AlgoLisp
	Part      dataset.Part `json:"part,omitempty"`  // of a dev split that stands in for train
	Limit     int          `json:"limit,omitempty"` // the size of the sample, if the records are one
	Checksum  string       `json:"sha256"`          // of the lines used
}

// ScanClean calls visit for each selected record.
func ScanClean(ctx context.Context, from dataset.Selection, workers int, visit func(*dataset.Record)) (s Source, err error) {
	s.Real, s.Part = from.Real, from.Part
	sum := sha256.New()
	s.Dropped, err = from.Scan(ctx, workers, func(l dataset.Line) error {
		if max(len(l.Text), l.Program.Size()) > MaxLength {
			return fmt.Errorf("%s:%d: the text or the program is longer than the limit of %d", from.Path, l.Number, MaxLength)
		}
		s.Records, s.Generated = s.Records+1, s.Generated || l.Generated()
		_, _ = sum.Write(l.Bytes) // a hash's Write never fails
		visit(l.Record)
		return nil
	})
	if s.Records == from.Limit {
		s.Limit = from.Limit
	}
	s.Checksum = fmt.Sprintf("%x", sum.Sum(nil))
	return s, err
}

// Warnings says what cleaning left out of the named file, if anything.
func (s Source) Warnings(file string) []string {
	if s.Dropped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %d records are left out, since their programs fail their own tests", file, s.Dropped)}
}

// Origin says in a few words where the records are from.
func (s Source) Origin() string {
	switch {
	case s.Generated:
		return "generated data"
	case s.Real:
		return "the real AlgoLisp"
	}
	return "your dataset"
}

// LearnedFrom says in a few words what a model with these settings was trained on.
func (h History) LearnedFrom(s Settings) string {
	from := h.Train.Origin()
	switch {
	case h.Train.Real && h.Train.Part == dataset.Learning:
		from = "the real dev split, an eighth of the talk's data"
	case h.Train.Real:
		from = "the real train split"
	}
	if s.Augment > 0 && !h.Train.Generated {
		from += ", and from generated data"
	}
	return from
}
