package present

import (
	"fmt"
	"slices"

	"pragrank/experiments/study"
	"pragrank/figures"
	"pragrank/game"
	"pragrank/internal/seed"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// An analysis takes participants, not interactions, as independent: one person's
// way of giving examples shows in all of theirs.
type analysis struct {
	study.Result
	section.Options
}

func (a analysis) listeners() []string {
	return []string{a.Settings.Listeners[0].Name, a.Settings.Listeners[1].Name}
}

func (a analysis) trials(listener string) []study.Trial {
	return slices.DeleteFunc(slices.Clone(a.Trials), func(t study.Trial) bool { return t.Listener != listener })
}

func byParticipant(trials []study.Trial) stats.Clusters {
	participants := make([]int, len(trials))
	for i, t := range trials {
		participants[i] = t.Participant
	}
	return stats.ClusterBy(participants)
}

// score is 1 if the target was guessed by the given turn, and else 0.
func score(t study.Trial, turn int) float64 {
	if t.Outcome == study.Guessed && t.Turns <= turn {
		return 1
	}
	return 0
}

func (a analysis) success(listener string, turn int) stats.Estimate {
	trials := a.trials(listener)
	scores := make([]float64, len(trials))
	for i, t := range trials {
		scores[i] = score(t, turn)
	}
	return byParticipant(trials).Mean(scores, stats.Share, a.Level)
}

func (a analysis) caveat() string {
	if a.Source == game.Simulated {
		return "simulated participants, not people"
	}
	return ""
}

func (a analysis) tables() []table.Table { return []table.Table{a.outcomes(), a.comparison()} }

func (a analysis) outcomes() table.Table {
	t := table.Table{
		Name: "study-success", Title: "User study on " + a.Settings.Domain.Name, Caveat: a.caveat(),
		Columns: []string{"listener", "participants", "begun", "success"},
		Notes: []string{"Success is the share of the interactions begun, so an unfinished one counts as a failure. " +
			fmt.Sprintf("Intervals are %s, over participants. The most examples: %d. Ties: %s.", a.Percent(), a.Settings.Turns, a.Settings.Ties)},
	}
	outcomes := []study.Outcome{study.Guessed, study.GaveUp, study.OutOfTurns, study.OutOfExamples, study.Unfinished}
	for _, outcome := range outcomes {
		t.Columns = append(t.Columns, string(outcome))
	}
	for _, listener := range a.listeners() {
		trials, counts := a.trials(listener), map[study.Outcome]int{}
		for _, trial := range trials {
			counts[trial.Outcome]++
		}
		row := []table.Cell{
			table.Text(listener), table.Count(byParticipant(trials).Len()), table.Count(len(trials)),
			table.PercentInterval(a.success(listener, study.MaxTurns), 1),
		}
		for _, outcome := range outcomes {
			row = append(row, table.Count(counts[outcome]))
		}
		t.Add(row...)
	}
	return t
}

// comparison pairs a participant's two interactions about one target, which are adjacent.
func (a analysis) comparison() table.Table {
	listeners := a.listeners()
	var paired []study.Trial
	var differences []float64
	for i := 1; i < len(a.Trials); i++ {
		x, y := a.Trials[i-1], a.Trials[i]
		if x.Participant != y.Participant || x.Target != y.Target {
			continue
		}
		if x.Listener != listeners[0] {
			x, y = y, x
		}
		paired, differences = append(paired, x), append(differences, score(y, study.MaxTurns)-score(x, study.MaxTurns))
	}
	t := table.Table{
		Name: "study-comparison", Title: "Paired difference in success, in points", Caveat: a.caveat(),
		Columns: []string{"listener", "against", "pairs", "difference", "p"},
		Notes:   []string{"A pair is a target that a participant began with both robots. The test flips the sign of each participant's total."},
	}
	if clusters := byParticipant(paired); len(paired) > 0 {
		t.Add(table.Text(listeners[1]), table.Text(listeners[0]), table.Count(len(paired)),
			table.PointsInterval(clusters.Mean(differences, stats.Difference, a.Level)),
			table.PValue(stats.SignFlip(clusters.Sums(differences), seed.Source(0, "study"))))
	}
	return t
}

func (a analysis) caption() figures.Caption {
	c := figures.Caption{
		Title: "Figure 5: success by turn in the user study",
		Note:  "Bands are " + a.Percent() + " intervals over participants.",
	}
	if a.Source == game.Simulated {
		c.Title = "Figure 5, simulated: success by turn in the user study"
		c.Caveat = "simulated participants, not people"
		c.Note = "The participants react to each guess. This does not test the paper's figure. " + c.Note
	}
	if slices.ContainsFunc(a.Trials, func(t study.Trial) bool { return t.Outcome == study.Unfinished }) {
		c.Note += " Unfinished interactions count as failures."
	}
	return c
}

func (a analysis) figure(caption figures.Caption) figures.Figure {
	longest := 1
	for _, t := range a.Trials {
		longest = max(longest, t.Turns)
	}
	panel := figures.Panel{Title: fmt.Sprintf("%s (participants: %d, interactions: %d)", a.Settings.Domain.Name, byParticipant(a.Trials).Len(), len(a.Trials))}
	for _, listener := range a.listeners() {
		curve := a.Curve(listener)
		for turn := 1; turn <= longest; turn++ {
			if e := a.success(listener, turn); e.N > 0 {
				curve.Points = append(curve.Points, figures.Point{X: float64(turn), Y: e.Value, Lo: e.Lo, Hi: e.Hi})
			}
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return figures.Success(caption, []figures.Panel{panel})
}
