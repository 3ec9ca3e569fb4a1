package replaydata

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// noCondition names the log of the interactions that have none.
const noCondition = "all"

// An entry is an interaction of a file.
type entry struct {
	game.Interaction
	condition string
}

func interactions(entries []entry, condition string) []game.Interaction {
	var chosen []game.Interaction
	for _, e := range entries {
		if e.condition == condition {
			chosen = append(chosen, e.Interaction)
		}
	}
	return chosen
}

// A logBuilder turns rows of names, from either form of file, into interactions.
type logBuilder struct {
	domain domains.Domain
	drop   Drop

	entries    []entry
	conditions []string // in order of appearance
	notes      []string // warnings about the file as a whole

	examples  map[string]*example // by name, since a look-up may try every program
	inLexicon map[int]*example    // by number, since one may have several names

	slips []slip // the first examples that are false of their targets

	rows, turns                                    int
	untrue, repeated, unknowns, withoutAnyExamples userfile.Tally
}

// An example is what a name stands for.
type example struct {
	rsa.Example
	err      error    // why the name is unknown
	lastRow  int      // the last that gave it
	negation *example // made when first needed
}

// A namedInteraction is an interaction by the names that a file has for it.
type namedInteraction struct {
	participant, target, condition string
	turns                          []turn
}

type turn struct {
	rsa.Utterance
	line int
}

// quoted is an example for messages.
func quoted(said rsa.Utterance) string {
	if said.Negative {
		return fmt.Sprintf("the negative %.60q", said.Text)
	}
	return fmt.Sprintf("%.60q", said.Text)
}

func newLogBuilder(d domains.Domain, drop Drop) *logBuilder {
	return &logBuilder{domain: d, drop: drop, examples: map[string]*example{}, inLexicon: map[int]*example{}}
}

func (b *logBuilder) read(ctx context.Context, name string, file io.Reader) error {
	text := userfile.Text(ctx, file)
	if isJSON(text) {
		return b.readJSON(ctx, name, text)
	}
	return b.readCSV(userfile.NewReader(name, text))
}

func (b *logBuilder) add(at userfile.Place, row namedInteraction) error {
	b.rows++
	b.turns += len(row.turns)
	e := entry{game.Interaction{Participant: strings.Clone(row.participant)}, b.condition(row.condition)}
	if err := b.checkLimits(b.rows, len(row.turns), b.turns); err != nil {
		return at.Errorf("%w", err)
	}
	if row.target == "" {
		return at.Errorf("the row has no target")
	}
	var err error
	if e.Target, err = userfile.Find(row.target, b.domain.Program); err != nil {
		return at.Errorf("unknown target: %w", err)
	}
	e.Examples = make([]rsa.Example, 0, len(row.turns))
	for _, t := range row.turns {
		at.Line = t.line
		describe := func() string {
			return fmt.Sprintf("%s for %.60q on line %d", quoted(t.Utterance), row.target, at.Line)
		}
		switch u := b.said(t.Utterance); {
		case u.err != nil && b.drop&DropUnknown == 0:
			return at.Errorf("unknown example: %w; --unknown drop leaves such examples out", u.err)
		case u.err != nil:
			b.unknowns.Add(func() string { return fmt.Sprintf("on line %d: %v", at.Line, u.err) })
		case !u.Programs.Has(e.Target):
			if b.untrue.Add(describe); len(b.slips) < slipsKept {
				b.slips = append(b.slips, slip{t.Utterance, len(b.entries), at.Line})
			}
		case u.lastRow == b.rows:
			b.repeated.Add(describe)
		default:
			u.lastRow, e.Examples = b.rows, append(e.Examples, u.Example)
		}
	}
	if len(e.Examples) == 0 {
		b.withoutAnyExamples.Add(func() string { return fmt.Sprint("on line ", at.Line) })
	}
	b.entries = append(b.entries, e)
	return nil
}

func (b *logBuilder) checkLimits(interactions, turns, totalTurns int) error {
	for _, limit := range []struct {
		what        string
		count, most int
	}{
		{"interactions", interactions, MaxInteractions},
		{"examples in one interaction", turns, MaxTurns},
		{"examples", totalTurns, MaxTotalTurns},
		{"conditions (is the third column the condition?)", len(b.conditions), MaxConditions},
	} {
		if limit.count > limit.most {
			return fmt.Errorf("the log has more than the limit of %d %s", limit.most, limit.what)
		}
	}
	return nil
}

// condition notes a condition, and returns the one copy of its name.
func (b *logBuilder) condition(name string) string {
	name = cmp.Or(name, noCondition)
	if i := slices.Index(b.conditions, name); i >= 0 {
		return b.conditions[i]
	}
	if i := slices.IndexFunc(b.conditions, func(other string) bool { return alike(name, other) }); i >= 0 {
		b.notes = append(b.notes, fmt.Sprintf("the conditions %.60q and %.60q look alike, but are replayed apart", b.conditions[i], name))
	}
	b.conditions = append(b.conditions, strings.Clone(name))
	return b.conditions[len(b.conditions)-1]
}

// alike reports whether two names differ only in case, width of letters or a full stop.
func alike(a, b string) bool {
	plain := func(name string) string { return strings.TrimSuffix(norm.NFKC.String(name), ".") }
	return strings.EqualFold(plain(a), plain(b))
}

func (b *logBuilder) example(name string) *example {
	if u, ok := b.examples[name]; ok {
		return u
	}
	u, name := &example{}, strings.Clone(name) // the domain may keep it
	if u.Example, u.err = userfile.Find(name, b.domain.Example); u.err == nil && u.Number != rsa.Outside {
		u = cmp.Or(b.inLexicon[u.Number], u)
		b.inLexicon[u.Number] = u
	}
	b.examples[name] = u
	return u
}

// said is example for one that may be negative.
func (b *logBuilder) said(said rsa.Utterance) *example {
	u := b.example(said.Text)
	if !said.Negative || u.err != nil {
		return u
	}
	if u.negation == nil {
		u.negation = &example{Example: domains.Negation(b.domain, u.Example)}
	}
	return u.negation
}

func (b *logBuilder) dropped() Dropped {
	return Dropped{False: b.untrue.Count, Repeated: b.repeated.Count, Unknown: b.unknowns.Count}
}

func (b *logBuilder) warnings(file string) []string {
	warnings := b.unknowns.Warn(nil, file, "unknown examples dropped")
	warnings = b.repeated.Warn(warnings, file, "repeated examples dropped")
	warnings = b.untrue.Warn(warnings, file, "examples dropped as false of their target")
	warnings = b.withoutAnyExamples.Warn(warnings, file, "interactions left with no example, which count as failures")
	for _, note := range b.notes {
		warnings = append(warnings, file+": "+note)
	}
	return warnings
}
