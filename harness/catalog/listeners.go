// Package catalog has one row for each listener, ranking method, domain and
// experiment. The commands, the results folder and the report work from these
// rows, so adding one of the four takes its own code and a row here.
package catalog

import (
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/figures"
	"pragrank/internal/tuned"
	"pragrank/rsa"
	"pragrank/section"
)

// A Listener is a built-in listener. It has New or Method, or else it follows
// the ranking that a Subject has under its name.
type Listener struct {
	Name       string
	Definition string // one line, for a reader who has not read the paper
	Ours       bool   // the paper does not have it
	Look       figures.Look
	Caution    string // as in section.Listener

	Settings []Setting     // that it takes in its name
	alpha    rsa.Sharpness // of the speaker whom it assumes

	New     func(*rsa.Lexicon) rsa.Ranker // makes it from the lexicon alone
	Method  *distill.Algorithm            // distils the ranking that it follows
	Redraws bool                          // as in replay.Listener
	NoSetup bool                          // as in scale.Candidate

	InSynth bool // synth shows it unless told otherwise
	InScale bool
}

// Released is the name of the ranking that the paper's authors published.
const Released = "released"

// Listeners are in the order of every table. Their colours are Okabe and Ito's.
var Listeners = []Listener{{
	Name: replay.LiteralName, Definition: "the literal listener: all programs that fit the examples are equal",
	New:     func(lex *rsa.Lexicon) rsa.Ranker { return rsa.NewLiteral(lex) },
	Redraws: true, NoSetup: true, InSynth: true, InScale: true,
	Look: figures.Look{Color: 0x555555, Shape: figures.Square},
}, {
	Name: replay.PragmaticName, Definition: "the exact pragmatic listener: it asks why the speaker chose these examples",
	New:      func(lex *rsa.Lexicon) rsa.Ranker { return rsa.NewPragmatic(lex) },
	Settings: []Setting{anyAlpha}, InSynth: true, InScale: true,
	Look: figures.Look{Color: 0x0072b2, Shape: figures.Circle},
}, {
	Name: Released, Definition: "the ranking that the paper's authors published, their L_anneal",
	Look: figures.Look{Color: 0xd55e00, Shape: figures.UpTriangle},
}, {
	Name: distill.Narrowest.Name, Definition: "a control, the ranking that only counts: it prefers programs that are true of few examples",
	Method: &distill.Narrowest, Ours: true,
	Look: figures.Look{Color: 0x000000, Shape: figures.Plus, Dash: figures.Dotted},
}, {
	Name: distill.Single.Name, Definition: "the ranking that equals L1 after one example",
	Method: &distill.Single, Ours: true, Settings: []Setting{alpha}, InSynth: true, InScale: true,
	Look: figures.Look{Color: 0x56b4e9, Shape: figures.Diamond, Dash: figures.Dashed},
}, {
	Name: distill.Anneal.Name, Definition: "a ranking found by swapping pairs until it sides with L1 (the paper's Algorithm 2)",
	Method: &distill.Anneal, Settings: append([]Setting{alpha, length}, annealing...),
	Look: figures.Look{Color: 0xe69f00, Shape: figures.DownTriangle, Dash: figures.DashDotted},
}, {
	Name: distill.Neural.Name, Definition: "a ranking by small networks that learn L1's preferences (the paper's Appendix E)",
	Method: &distill.Neural, Settings: append([]Setting{alpha, length}, training...),
	Look: figures.Look{Color: 0xcc79a7, Shape: figures.Cross},
}, {
	Name: distill.Averaged.Name, Definition: "a ranking that gives each program the probability that L1 does on average",
	Method: &distill.Averaged, Ours: true, Settings: []Setting{alpha}, InScale: true,
	Look:    figures.Look{Color: 0x009e73, Shape: figures.Star, Dash: figures.LongDashed},
	Caution: "The starting point and alpha of averaged were chosen with knowledge of the paper's human logs, which flatters it on those.",
}}

// StudyRobots are the listeners that the paper's user study compares.
var StudyRobots = [2]string{replay.LiteralName, distill.Anneal.Name}

// ListenerNamed returns a row with the settings of the name, and whether there is one.
func ListenerNamed(text string) (Listener, bool) {
	name := tuned.Parse(text)
	if i := slices.IndexFunc(Listeners, func(l Listener) bool { return l.Name == name.Base }); i >= 0 {
		l, err := Listeners[i].with(name)
		return l, err == nil
	}
	return Listener{}, false
}

// ListenerNames returns the names of the rows that pick accepts, or of all for nil.
func ListenerNames(pick func(Listener) bool) (names []string) {
	for _, l := range Listeners {
		if pick == nil || pick(l) {
			names = append(names, l.Name)
		}
	}
	return names
}

// Maker returns a function that makes a listener that has New. They share tables,
// which the first builds, so that this counts as its set-up.
func (l Listener) Maker(lex *rsa.Lexicon) func() rsa.Listener {
	own := lex.ForSpeaker(l.alpha)
	return func() rsa.Listener { return l.New(own) }
}

// Distilled reports whether the listener has a Method.
func (l Listener) Distilled() bool { return l.Method != nil }

// Seeded reports whether the listener depends on the seed.
func (l Listener) Seeded() bool { return l.Distilled() && l.Method.Seeded }

// Methods returns the algorithms of those named listeners that have one.
func Methods(names []string) (algorithms []distill.Algorithm) {
	for _, name := range names {
		if l, _ := ListenerNamed(name); l.Distilled() {
			algorithms = append(algorithms, *l.Method)
		}
	}
	return algorithms
}

// Options returns the default options of reports, with the built-in listeners.
func Options() section.Options {
	o := section.Defaults()
	for _, l := range Listeners {
		shown := section.Listener{Name: l.Name, Look: l.Look, Seeded: l.Seeded(), Caution: l.Caution}
		if l.Distilled() {
			shown.PaperSettings = l.Method.Words(distill.Defaults())
		}
		o.Listeners = append(o.Listeners, shown)
	}
	return o
}
