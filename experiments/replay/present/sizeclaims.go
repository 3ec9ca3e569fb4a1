package present

import (
	"cmp"
	"strings"

	"pragrank/internal/table"
	"pragrank/section"
)

// sizeClaims judges the sizes that Section 5 gives for the domains and logs.
func (r replays) sizeClaims() []section.Claim {
	// Each of these returns 0 for what was not run.
	lexicon := func(name string) (programs, examples int) {
		if g := r.group(name); g != nil {
			return g.Data.Programs, g.Data.Examples
		}
		return 0, 0
	}
	count := func(domain, name string, of func(*log) int) int {
		if l := cmp.Or(r.human(domain, name, standard), r.human(domain, name, paper)); l != nil {
			return of(l)
		}
		return 0
	}
	interactions := func(l *log) int { return len(l.Interactions) }
	patterns, cells := lexicon("animals")
	regexes, sample := lexicon("regex")
	moreRegexes, _ := lexicon("regex3500")

	subjects := sizeClaim("5.2", "animals", "participants", 48, 0)
	subjects.Rule, subjects.Verdict, subjects.Remark = unreleasedRule, section.NotTestable, "The released Animals logs do not name participants."
	participants := sizeClaim("5.2", "regex", "participants", 30, count("regex", "H1", (*log).participants))
	if participants.Verdict == section.NotReproduced {
		participants.Remark = "Ours counts those in the released log. The original study may have had others."
	}
	return []section.Claim{
		sizeClaim("5.2", "animals", "programs", 17976, patterns),
		sizeClaim("5.2", "animals", "examples", 343, cells),
		sizeClaim("5.2", "animals", "targets", 10, count("animals", "H1", (*log).targets)),
		sizeClaim("5.2", "animals", "H0 interactions", 254, count("animals", "H0", interactions)),
		sizeClaim("5.2", "animals", "H1 interactions", 291, count("animals", "H1", interactions)),
		subjects,
		sizeClaim("5.2", "regex", "programs", 350, regexes),
		sizeClaim("5.2", "regex", "examples", 2000, sample),
		sizeClaim("5.2", "regex", "H0 interactions", 60, count("regex", "H0", interactions)),
		sizeClaim("5.2", "regex", "H1 interactions", 60, count("regex", "H1", interactions)),
		participants,
		sizeClaim("5.1", "regex3500", "programs", 3500, moreRegexes),
	}
}

func sizeClaim(place, domain, what string, printed, ours int) section.Claim {
	c := section.Claim{
		ID: "size/" + domain + "/" + strings.ReplaceAll(what, " ", "-"), Place: "Sec. " + place, Statement: domain + ": " + what, Printed: table.Count(printed),
		Rule: "A count: exact if ours is the same.", Verdict: section.NotRun, Count: true, Evidence: "logs",
	}
	if ours > 0 {
		c.Ours, c.Verdict = table.Count(ours), section.Exact.If(ours == printed)
	}
	return c
}
