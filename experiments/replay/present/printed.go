package present

import (
	"slices"

	"pragrank/experiments/replay"
)

// The listeners that the paper prints values for, by our names for them.
const (
	literal   = replay.LiteralName
	pragmatic = replay.PragmaticName
	released  = "released" // the paper's L_anneal is the ranking that its authors released
	neural    = "neural"
)

// A printed is a final success rate from the captions of Figures 6 and 7 of Pu,
// Vaduguru, Vaithilingam, Glassman and Fried (2024). It is only ever compared with.
type printed struct {
	domain, log, listener string
	value                 float64
}

var figureNumbers = map[string]int{"animals": 6, "regex": 7}

var printedValues = []printed{
	{"animals", "H0", literal, 0.6378},
	{"animals", "H0", pragmatic, 0.7480},
	{"animals", "H0", released, 0.7165},
	{"animals", "H0", neural, 0.7834},
	{"animals", "H1", literal, 0.1546},
	{"animals", "H1", pragmatic, 0.9175},
	{"animals", "H1", released, 0.4982},
	{"animals", "H1", neural, 0.8694},
	{"regex", "H0", literal, 0.2833},
	{"regex", "H0", pragmatic, 0.8833},
	{"regex", "H0", released, 0.8167},
	{"regex", "H0", neural, 0.3500},
	{"regex", "H1", literal, 0.1333},
	{"regex", "H1", pragmatic, 0.8167},
	{"regex", "H1", released, 0.6833},
	{"regex", "H1", neural, 0.2833},
}

// printedValue returns the paper's value for a listener on a log, or nil.
func printedValue(l *log, s *score) *float64 {
	i := slices.IndexFunc(printedValues, func(p printed) bool { return p.domain == l.domain && p.log == l.Name && p.listener == s.listener })
	if i < 0 {
		return nil
	}
	return &printedValues[i].value
}

func hasPrintedValue(l *log, s *score) bool { return printedValue(l, s) != nil }

// scoresOf returns our scores for a printed value. Either may be nil.
func (r replays) scoresOf(p printed) (asPaper, asStandard *score) {
	return r.human(p.domain, p.log, paper).score(p.listener), r.human(p.domain, p.log, standard).score(p.listener)
}
