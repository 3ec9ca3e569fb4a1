package present

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pragrank/internal/table"
	"pragrank/section"
)

// paperLogs are the four of Figures 6 and 7.
var paperLogs = [][2]string{{"animals", "H0"}, {"animals", "H1"}, {"regex", "H0"}, {"regex", "H1"}}

// findings returns the conclusions that the replays of people allow.
func (r replays) findings(claims []section.Claim, controls []control) []section.Finding {
	findings := []section.Finding{r.mainFinding(), printedFinding(claims), r.speedFinding()}
	if len(controls) > 0 {
		findings = append(findings, section.Finding{
			Headline: "Does L1 do more than count examples?", Text: r.controlFinding(controls), Evidence: "control",
		})
	}
	return slices.DeleteFunc(findings, func(f section.Finding) bool { return f.Headline == "" })
}

// mainFinding judges whether a ranking keeps what RSA gains: it does on a log where it beats L0.
func (r replays) mainFinding() section.Finding {
	var plain, ranked, exact []float64
	beaten := 0
	for _, name := range paperLogs {
		l := r.human(name[0], name[1], standard)
		a, b, c := l.score(literal), l.score(released), l.score(pragmatic)
		if a == nil || b == nil || c == nil {
			continue
		}
		plain, ranked, exact = append(plain, a.success.Value), append(ranked, b.success.Value), append(exact, c.success.Value)
		if r.testAlone(l, b, a).finding(finalSuccess(), 1-r.Level) == better {
			beaten++
		}
	}
	if len(ranked) == 0 {
		return section.Finding{}
	}
	headline := "The paper's main result holds"
	switch {
	case beaten == 0:
		headline = "The paper's main result is not borne out"
	case beaten < len(ranked):
		headline += " in part"
	}
	if len(ranked) < len(paperLogs) {
		headline += fmt.Sprintf(" on the %d of its %d logs that were replayed", len(ranked), len(paperLogs))
	}
	percent := func(share float64) string { return table.Percent(share, 0).String() }
	return section.Finding{Headline: headline + ".", Evidence: "paper", Text: fmt.Sprintf(
		"It says that one fixed ranking of all programs can stand in for RSA. From people's examples, the authors' ranking (L_anneal) "+
			"finds the program in %s of interactions, exact RSA (L1) in %s, and the literal listener (L0) in %s. "+
			"The ranking beats L0 by more than chance on %d of %d logs, under the standard protocol.",
		span(ranked, percent), span(exact, percent), span(plain, percent), beaten, len(ranked))}
}

func printedFinding(claims []section.Claim) section.Finding {
	counts := map[section.Verdict]int{}
	for _, c := range claims[:len(printedValues)] {
		counts[c.Verdict]++
	}
	judged := len(printedValues) - counts[section.NotRun]
	if judged == 0 {
		return section.Finding{}
	}
	return section.Finding{
		Headline: fmt.Sprintf("Of %d printed accuracies, %d come out and %d do not.", judged, judged-counts[section.NotReproduced], counts[section.NotReproduced]),
		Text: fmt.Sprintf("%d are exact, %d are exact only under the paper protocol, and %d are within sampling error.",
			counts[section.Exact], counts[section.PaperProtocol], counts[section.WithinError]),
		Evidence: "paper",
	}
}

func (r replays) speedFinding() section.Finding {
	var ratios, exact []float64
	for _, g := range r.groups {
		if seconds, ranked := r.secondsOf(g.Domain, pragmatic), r.secondsOf(g.Domain, released); !math.IsNaN(seconds + ranked) {
			ratios, exact = append(ratios, seconds/ranked), append(exact, seconds)
		}
	}
	if len(ratios) == 0 {
		return section.Finding{}
	}
	text := "A turn of L1 takes " + span(exact, func(s float64) string { return table.Seconds(s).String() }) + " here"
	if slices.Max(exact) <= liveTurn {
		text += ", so exact RSA is itself quick enough for live use at these sizes"
	}
	return section.Finding{
		Headline: "The ranking is " + span(ratios, func(x float64) string { return fmt.Sprintf("%.0f", x) }) + " times as fast as L1.",
		Text:     text + ".", Evidence: "time",
	}
}

// span writes the range of some values.
func span(values []float64, write func(float64) string) string {
	return strings.Join(slices.Compact([]string{write(slices.Min(values)), write(slices.Max(values))}), " to ")
}

// sentence puts a list into the format, or is empty for an empty list. A long one is cut short.
func sentence(format string, items []string) string {
	const most = 8
	if len(items) == 0 {
		return ""
	}
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprintf("%d more", len(items)-most+1))
	}
	list := items[len(items)-1]
	if len(items) > 1 {
		list = strings.Join(items[:len(items)-1], ", ") + " and " + list
	}
	return fmt.Sprintf(format, list) + " "
}
