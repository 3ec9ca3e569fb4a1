package section

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/internal/table"
)

// A Claim is one quantitative statement of a source, judged against a run.
type Claim struct {
	ID        string // for scripts, such as "figure6/H0/L1"
	Place     string // in the source
	Statement string
	Printed   table.Cell
	Ours      table.Cell // under the paper protocol, where that matters; empty if not measured
	Standard  table.Cell // under the standard protocol, where that differs in kind
	Rule      string     // how the verdict follows; claims that share a rule share its words
	Verdict   Verdict
	Remark    string // what else a fair reader needs; an inference says that it is one
	Evidence  string // the name of the table that has our value
	Count     bool   // it is only the size of a dataset
	Chapter   Chapter
}

// A Verdict is what a run says of a claim.
type Verdict string

// The verdicts.
const (
	Exact          Verdict = "reproduced exactly"
	WithinError    Verdict = "within sampling error"
	PaperProtocol  Verdict = "only under the paper protocol"
	NotReproduced  Verdict = "not reproduced"
	Implementation Verdict = "depends on the implementation"
	NotTestable    Verdict = "not testable"
	NotRun         Verdict = "not run"
)

// If returns v if the claim holds, and otherwise NotReproduced.
func (v Verdict) If(holds bool) Verdict {
	if holds {
		return v
	}
	return NotReproduced
}

// Deviations lists the settings of a run that are not those of the source. A
// claim is judged only if there are none.
type Deviations []string

// Deviation returns the one deviation of a setting, or none if ours is theirs.
func Deviation[T comparable](setting string, ours, theirs T) Deviations {
	if ours == theirs {
		return nil
	}
	return Deviations{fmt.Sprintf("%s is %v, not %v", setting, ours, theirs)}
}

// Remark says why a claim was not judged.
func (d Deviations) Remark() string {
	return "This run is not at the published settings: " + strings.Join(d, "; ") + "."
}

// A Group is the claims that share a verdict.
type Group struct {
	Verdict Verdict
	Claims  []Claim
}

// ByVerdict groups claims in the order of the verdicts, and leaves out verdicts that none has.
func ByVerdict(claims []Claim) []Group {
	var groups []Group
	for _, v := range []Verdict{Exact, WithinError, PaperProtocol, NotReproduced, Implementation, NotTestable, NotRun} {
		if with := slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return c.Verdict != v }); len(with) > 0 {
			groups = append(groups, Group{v, with})
		}
	}
	return groups
}
