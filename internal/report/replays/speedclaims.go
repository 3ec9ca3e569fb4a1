package replays

import (
	"fmt"
	"math"

	"pragrank/internal/report/section"
	"pragrank/internal/table"
)

const speedRule = "The authors timed their Python, and we time our Go, so ours neither confirms nor refutes theirs. We read " +
	"\"as fast as\" as at most twice the time, and \"live\" as a turn within 0.1 s."

// speedClaims sets the paper's statements on speed beside our times for a turn.
func (st study) speedClaims() []section.Claim {
	var claims []section.Claim
	add := func(id, place, statement, printed string, ours table.Cell, holds bool) {
		c := section.Claim{ID: "speed/" + id, Place: place, Statement: statement, Printed: table.Text(printed), Ours: ours, Rule: speedRule}
		switch {
		case ours == table.Cell{}:
			c.Verdict = section.NotRun
		case holds:
			c.Verdict, c.Remark = section.Implementation, "It holds in this implementation."
		default:
			c.Verdict, c.Remark = section.Implementation, "It does not hold in this implementation."
		}
		claims = append(claims, c)
	}
	times := func(ratio float64) table.Cell { return table.Number(ratio, fmt.Sprintf("%.1fx", ratio)) }
	for _, domain := range []string{"animals", "regex"} {
		ranked := st.secondsOf(domain, "released")
		faster, slower := st.secondsOf(domain, "L1")/ranked, ranked/st.secondsOf(domain, "L0")
		add("over-L1/"+domain, "Section 1", domain+": a ranking is over 100 times faster than L1", ">100x", times(faster), faster > 100)
		add("as-L0/"+domain, "Figure 8", domain+": a ranking is as fast as L0 (its time over L0's)", "about 1x", times(slower), slower <= 2)
	}
	exact := st.secondsOf("regex3500", "L1")
	add("live/regex3500", "Section 5.1", "exact RSA is infeasible live at 3,500 regexes (a turn)", "infeasible", table.Seconds(exact), exact > 0.1)
	return claims
}

// secondsOf returns a listener's time for a turn, or NaN.
func (st study) secondsOf(domain, listener string) float64 {
	if d := st.domain(domain); d != nil {
		for _, info := range d.Data.Listeners {
			if info.Name == listener {
				return st.turnTime(info).Value
			}
		}
	}
	return math.NaN()
}
