package present

import (
	"fmt"
	"math"

	"pragrank/game"
	"pragrank/internal/table"
	"pragrank/section"
)

const speedRule = "The authors timed their Python, and we time our Go, so ours neither confirms nor refutes theirs. We read " +
	"\"as fast as\" as at most twice the time, and \"live\" as a turn within 0.1 s. Only times on the human logs count."

// liveTurn is the most seconds that a person will not notice.
const liveTurn = 0.1

// speedClaims sets the paper's statements on speed beside our times for a turn.
func (r replays) speedClaims() []section.Claim {
	var claims []section.Claim
	times := func(ratio float64) table.Cell { return table.Number(ratio, fmt.Sprintf("%.1fx", ratio)) }
	for _, domain := range []string{"animals", "regex"} {
		plain, ranked, exact := r.secondsOf(domain, literal), r.secondsOf(domain, released), r.secondsOf(domain, pragmatic)
		against := func(name string, seconds float64) string {
			return fmt.Sprintf("a turn takes %s for released and %s for %s", table.Seconds(ranked), table.Seconds(seconds), name)
		}
		claims = append(claims,
			judgeSpeed(section.Claim{ID: "speed/over-L1/" + domain, Place: "Sec. 1", Statement: domain + ": a ranking is over 100 times faster than L1",
				Printed: table.Text(">100x"), Ours: times(exact / ranked)}, exact/ranked > 100, against(pragmatic, exact)),
			judgeSpeed(section.Claim{ID: "speed/as-L0/" + domain, Place: "Figure 8", Statement: domain + ": a ranking is as fast as L0 (time ratio)",
				Printed: table.Text("about 1x"), Ours: times(ranked / plain)}, ranked/plain <= 2, against(literal, plain)))
	}
	exact := r.secondsOf("regex3500", pragmatic)
	return append(claims, judgeSpeed(section.Claim{ID: "speed/live/regex3500", Place: "Sec. 5.1", Statement: "exact RSA is infeasible live at 3,500 regexes",
		Printed: table.Text("too slow"), Ours: table.Seconds(exact)}, exact > liveTurn, fmt.Sprintf("a turn of L1 takes %s", table.Seconds(exact))))
}

func judgeSpeed(c section.Claim, holds bool, detail string) section.Claim {
	c.Rule, c.Verdict, c.Remark = speedRule, section.Implementation, "That was of their Python. Here "+detail+"."
	c.Chapter, c.Evidence = speed, "time"
	if holds {
		c.Remark = "So it is here: " + detail + "."
	}
	if c.Ours == (table.Cell{}) {
		c.Verdict, c.Remark = section.NotRun, ""
	}
	return c
}

// secondsOf returns a listener's time for a turn of the human logs, or NaN.
func (r replays) secondsOf(domain, listener string) float64 {
	if g := r.group(domain); g != nil && g.source == game.Human {
		if info, ok := g.timing(listener); ok {
			return r.turnTime(info).Value
		}
	}
	return math.NaN()
}
