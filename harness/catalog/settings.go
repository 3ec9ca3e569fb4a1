package catalog

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"pragrank/experiments/distill"
	"pragrank/internal/bounds"
	"pragrank/internal/tuned"
	"pragrank/rsa"
)

// A Setting is a number that a listener takes in its name, as in L1:alpha=2.
type Setting struct {
	Key    string
	Lo, Hi float64
	// Field is where a whole number goes, which distill also has a flag for. It is nil for alpha.
	Field func(*distill.Settings) *int
	Usage string
}

var (
	anyAlpha = Setting{Key: "alpha", Hi: 1e30}
	alpha    = Setting{Key: "alpha", Hi: float64(rsa.MaxSharpness)}

	length = Setting{"length", 1, 1000, func(s *distill.Settings) *int { return &s.Length },
		"Algorithm 1's `N`, the most examples for a program"}
	annealing = []Setting{
		{"window", 1, 1e9, func(s *distill.Settings) *int { return &s.Anneal.Window },
			"anneal's `V`, the draws over which swaps are counted"},
		{"patience", 2, 10_000, func(s *distill.Settings) *int { return &s.Anneal.Patience },
			"anneal's `t`, the windows that are compared"},
		{"threshold", 1, 1e9, func(s *distill.Settings) *int { return &s.Anneal.Threshold },
			"anneal's `T`: it stops when their counts differ by less"},
		{"max-draws", 1, 1e12, func(s *distill.Settings) *int { return &s.Anneal.MaxDraws },
			"anneal stops after `N` draws, converged or not"},
	}
	training = []Setting{
		{"networks", 1, 1000, func(s *distill.Settings) *int { return &s.Neural.Networks },
			"neural averages `N` networks"},
		{"epochs", 1, 1000, func(s *distill.Settings) *int { return &s.Neural.Epochs },
			"neural trains each for `N` epochs, and keeps the best"},
	}
)

// DistillFlags are the settings that distill can also set for all its methods at once.
var DistillFlags = slices.Concat([]Setting{length}, annealing, training)

// CheckDistillation says why settings that are each in range do not go together.
func CheckDistillation(s distill.Settings) error {
	if mostWindows := 1_000_000; s.Anneal.MaxDraws/s.Anneal.Window > mostWindows {
		return errors.New("max-draws must be at most a million times window, as each window's swaps are kept")
	}
	return nil
}

// Keys returns those of the listener's settings.
func (l Listener) Keys() (keys []string) {
	for _, s := range l.Settings {
		keys = append(keys, s.Key)
	}
	return keys
}

// Expand returns the listeners that a built-in name with settings stands for, or else just the text.
func Expand(text string) (expanded []string, err error) {
	base, _, _ := strings.Cut(text, ":")
	row, builtIn := ListenerNamed(base)
	if !builtIn {
		return []string{text}, nil
	}
	names, err := tuned.Expand(text)
	for _, name := range names {
		if _, err := row.with(name); err != nil {
			return nil, err
		}
		expanded = append(expanded, name.String())
	}
	return expanded, err
}

// with returns the row of the listener that has the name's settings.
func (l Listener) with(name tuned.Name) (Listener, error) {
	l.Name, l.alpha = name.String(), rsa.S1
	var changes []func(*distill.Settings)
	for _, given := range name.Settings {
		s, err := l.setting(given)
		switch {
		case err != nil:
			return Listener{}, err
		case s.Field == nil:
			l.alpha = rsa.Sharpness(given.Value)
		default:
			changes = append(changes, func(to *distill.Settings) { *s.Field(to) = int(given.Value) })
		}
	}
	changed := func(s distill.Settings) distill.Settings {
		for _, change := range changes {
			change(&s)
		}
		return s
	}
	if l.Distilled() && len(name.Settings) > 0 {
		l.Method = new(l.Method.Variant(l.Name, l.alpha, changed))
	}
	return l, CheckDistillation(changed(distill.Defaults()))
}

// setting returns the listener's setting for a key and value that it can take.
func (l Listener) setting(given tuned.Setting) (Setting, error) {
	i := slices.Index(l.Keys(), given.Key)
	switch {
	case len(l.Settings) == 0:
		return Setting{}, errors.New("that listener has no settings")
	case i < 0:
		return Setting{}, fmt.Errorf("%q is not among its settings, which are %s", given.Key, strings.Join(l.Keys(), ", "))
	case l.Settings[i].Field != nil && given.Value != math.Floor(given.Value):
		return Setting{}, fmt.Errorf("%s must be a whole number, not %s", given.Key, given.Written)
	}
	return l.Settings[i], bounds.Check(given.Key, given.Value, l.Settings[i].Lo, l.Settings[i].Hi)
}
