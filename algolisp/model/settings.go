package model

import (
	"cmp"
	"fmt"

	"pragrank/internal/bounds"
)

// Settings decide, with the data, every byte of a trained model.
type Settings struct {
	Shape
	Tokens     int     `json:"tokens"`     // pairing stops at this many; 0 for no pairing
	Sharing    bool    `json:"sharing"`    // beyond the talk: repeats become references before pairing
	Curriculum bool    `json:"curriculum"` // begin with an epoch each on the shortest quarter, half and three quarters
	Epochs     int     `json:"epochs"`     // on all the examples
	Batch      int     `json:"batch"`      // examples in a step
	Rate       float64 `json:"rate"`       // Adam's, at its peak
	Dropout    float64 `json:"dropout"`    // the share of the decoder's features dropped
	Decay      float64 `json:"decay"`      // each step shrinks the weights by its rate times this
	Seed       uint64  `json:"seed"`
	// Augment is how many generated records the caller adds to the corpus, as package training does.
	Augment int `json:"augment,omitempty"`
}

// Defaults returns the settings of Model_200.
func Defaults() Settings {
	return Settings{
		Shape:  Shape{Width: 192, Embedding: 64, Attention: true, Syntax: true},
		Tokens: 200, Curriculum: true, Epochs: 10, Batch: 32, Rate: 0.004, Dropout: 0.1, Decay: 0.05, Seed: 1,
	}
}

// Validate returns an error that begins with the name of a setting out of range.
func (s Settings) Validate() error {
	if s.Width%2 != 0 {
		return fmt.Errorf("width must be even, not %d", s.Width)
	}
	return cmp.Or(
		bounds.Check("width", s.Width, 2, MaxWidth),
		bounds.Check("embedding", s.Embedding, 1, MaxWidth),
		bounds.Check("tokens", s.Tokens, 0, MaxTokens),
		bounds.Check("augment", s.Augment, 0, MaxAugment),
		bounds.Check("epochs", s.Epochs, 1, 1000),
		bounds.Check("batch", s.Batch, 1, 256),
		bounds.Check("rate", s.Rate, 1e-6, 0.1),
		bounds.Check("decay", s.Decay, 0, 1),
		bounds.Check("dropout", s.Dropout, 0, 0.9),
	)
}

// Name returns the talk's name for a model with these settings, followed by
// each way in which its architecture differs. The talk's model without pairing
// is Model_81, however many plain tokens the data has.
func (s Settings) Name() string {
	name := fmt.Sprintf("Model_%d", cmp.Or(s.Tokens, 81))
	for _, part := range []struct {
		differs bool
		suffix  string
	}{
		{!s.Attention, "no-attention"},
		{!s.Syntax, "no-syntax"},
		{!s.Curriculum, "no-curriculum"},
		{s.Deep, "deep"},
		{s.Sharing, "sharing"},
		{s.Augment > 0, "augmented"},
	} {
		if part.differs {
			name += "-" + part.suffix
		}
	}
	return name
}
