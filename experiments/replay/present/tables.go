package present

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/distinct"
	"pragrank/internal/table"
	"pragrank/section"
)

const simulatedCaveat = "simulated speakers"

func ofSimulated(t table.Table) table.Table {
	t.Name, t.Caveat = t.Name+"-simulated", simulatedCaveat
	return t
}

// intervalNote says what the intervals of --ci are.
func (r replays) intervalNote() string {
	return "Intervals are " + r.Percent() + map[section.CI]string{
		section.ByTarget:      ", clustered by target.",
		section.ByParticipant: ", clustered by participant, or by target where the log names none.",
		section.ByBootstrap:   ", by the percentile bootstrap over interactions.",
	}[r.CI]
}

// cautions returns what must be said of the listeners in these logs.
func (r replays) cautions(logs []*log) []string {
	notes := r.humanCautions(logs)
	for _, l := range logs {
		if slices.ContainsFunc(l.scores, func(s *score) bool { return s.kind == replay.Seeded && len(s.seeds) == 1 }) {
			return append(notes, "Rankings drawn from one seed: spread not measured. --repeats measures it.")
		}
	}
	return notes
}

// humanCautions returns the cautions of the listeners that heard the human logs among these.
func (r replays) humanCautions(logs []*log) (notes []string) {
	for _, name := range r.listenersOf(slices.DeleteFunc(slices.Clone(logs), func(l *log) bool { return l.Source != game.Human })) {
		if l, _ := r.Listener(name); l.Caution != "" && r.Shows(name) {
			notes = distinct.Append(notes, l.Caution)
		}
	}
	return notes
}

// successCell is empty for no score.
func successCell(s *score, places int) table.Cell {
	if s == nil {
		return table.Cell{}
	}
	return table.PercentInterval(s.success, places)
}

// bootstrapCell has only the bounds, to stand beside a successCell.
func bootstrapCell(s *score) table.Cell {
	if s == nil {
		return table.Cell{}
	}
	return table.Estimate(s.bootstrap, fmt.Sprintf("[%4.1f, %4.1f]", 100*s.bootstrap.Lo, 100*s.bootstrap.Hi))
}

func (r replays) paperTable() table.Table {
	t := table.Table{
		Name: "paper", Title: "Success on the human logs: the paper's Figures 6 and 7 beside ours",
		Columns: []string{"domain", "log", "listener", "printed", "paper protocol", "bootstrap", "standard protocol"},
		Notes: []string{
			r.intervalNote() + " bootstrap is the paper's own interval, under its protocol. The paper protocol breaks ties as the authors' code does and, by our inference, pools " +
				"each participant's two interactions for regex H0. The standard one gives a tie its chance and pools nothing.",
			"released is the authors' annealed ranking, printed as L_anneal.",
		},
	}
	for _, p := range printedValues {
		asPaper, asStandard := r.scoresOf(p)
		if asPaper == nil && asStandard == nil {
			continue
		}
		t.Add(table.Text(p.domain), table.Text(p.log), table.Text(p.listener), table.Percent(p.value, 2),
			successCell(asPaper, 2), bootstrapCell(asPaper), successCell(asStandard, 2))
		if p.listener == neural && len(t.Notes) == 2 {
			t.Notes = append(t.Notes, "neural is our own training, as the authors' weights were not released.")
		}
	}
	return t
}

func (r replays) successTable(logs []*log) table.Table {
	t := table.Table{
		Name: "success", Title: "Success by the last turn, and turns to success, standard protocol",
		Columns: []string{"domain", "log", "listener", "n", "success", "bootstrap", "mean turns"},
		Notes: append([]string{fmt.Sprintf("%s bootstrap is the paper's interval, over interactions. "+
			"Mean turns stops at turn %d, and counts a failure there.", r.intervalNote(), r.Horizon)}, r.cautions(logs)...),
	}
	for _, l := range logs {
		for _, s := range l.scores {
			t.Add(table.Text(l.domain), table.Text(l.Name), table.Text(s.listener), table.Count(len(l.Interactions)), successCell(s, 1),
				bootstrapCell(s), table.DecimalInterval(s.turns, 1))
		}
	}
	return t
}

// earlyTable has the first turns, which tell listeners apart where nearly all succeed in the end.
func (r replays) earlyTable(logs []*log) table.Table {
	t := table.Table{
		Name: "success-early", Title: "Success by each of the first turns, and by the last, standard protocol",
		Columns: []string{"domain", "log", "listener", "turn 1", "turn 2", "turn 3", "last turn"},
		Notes:   append([]string{r.intervalNote()}, r.cautions(logs)...),
	}
	for _, l := range logs {
		for _, s := range l.scores {
			row := []table.Cell{table.Text(l.domain), table.Text(l.Name), table.Text(s.listener)}
			for turn := 1; turn <= 3; turn++ {
				var share table.Cell
				if l.Turns > 0 {
					share = table.Percent(s.curve[min(turn, l.Turns)-1], 1)
				}
				row = append(row, share)
			}
			t.Add(append(row, successCell(s, 1))...)
		}
	}
	return t
}

func (r replays) seedTable() table.Table {
	t := table.Table{
		Name: "seeds", Title: "Spread of success over the seeds of a ranking, standard protocol",
		Columns: []string{"domain", "log", "listener", "seeds", "mean", "sd", "lowest", "highest"},
	}
	logs := r.spokenBy(game.Human, game.Own, game.Simulated)
	for _, l := range logs {
		for _, s := range l.scores {
			if spread := s.spread(); spread.N > 1 {
				t.Add(table.Text(l.domain), table.Text(l.Name), table.Text(s.listener), table.Count(spread.N),
					table.Percent(spread.Mean, 1), table.Percent(spread.SD, 1), table.Percent(spread.Min, 1), table.Percent(spread.Max, 1))
			}
		}
	}
	t.Notes = slices.Concat([]string{"The interactions are the same for every seed: this spread is no part of the intervals."}, speakerNotes(logs), r.cautions(logs))
	return t
}

// speakerNotes tells the simulated logs from the others, in a table that has both.
func speakerNotes(logs []*log) []string {
	if slices.ContainsFunc(logs, func(l *log) bool { return l.Source == game.Simulated }) {
		return []string{"S0, S1 and S1-sharp are simulated speakers."}
	}
	return nil
}

func (r replays) timeTable() table.Table {
	t := table.Table{
		Name: "time", Title: "Wall-clock time on one core",
		Columns: []string{"domain", "listener", "turn", "setup"},
		Notes: []string{strings.TrimSpace("A turn is taking one more example and updating the top guess. Its time is the mean in the median " +
			"round, with the range over the rounds. That is no confidence interval: another run can differ by more, so trust only " +
			"ratios of two or more. Setup is building the listener's tables, once. " + r.commandsNote())},
	}
	for _, g := range r.groups {
		for _, info := range g.timings {
			turn := r.turnTime(info)
			t.Add(table.Text(g.title()), table.Text(info.Name),
				table.Estimate(turn, fmt.Sprintf("%s (%s to %s)", table.Seconds(turn.Value), table.Seconds(turn.Lo), table.Seconds(turn.Hi))),
				table.Seconds(info.Timing.Setup))
		}
	}
	return t
}

func (r replays) logTable() table.Table {
	t := table.Table{
		Name: "logs", Title: "The logs that were replayed",
		Columns: []string{"domain", "log", "speakers", "protocol", "interactions", "targets", "participants", "most turns"},
	}
	for _, l := range r.logs {
		var participants table.Cell
		if n := l.participants(); n > 0 {
			participants = table.Count(n)
		}
		t.Add(table.Text(l.domain), table.Text(l.Name), table.Text(string(l.Source)), table.Text(string(l.Protocol)),
			table.Count(len(l.Interactions)), table.Count(l.targets()), participants, table.Count(l.Turns))
	}
	return t
}
