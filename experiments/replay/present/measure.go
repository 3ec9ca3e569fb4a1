package present

import (
	"fmt"
	"math"

	"pragrank/game"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// A measure is a number for each interaction, by which listeners are compared.
type measure struct {
	stats.Range
	of            func(game.Progress) float64
	lowerIsBetter bool

	// How its comparisons are shown.
	name    string // of their table
	title   string
	heading string // of the difference's column
	note    string // what the difference is
	cell    func(table.Interval) table.Cell
}

// comparedBy returns the measures that each get a table of comparisons.
func comparedBy(o section.Options) []measure {
	measures := []measure{finalSuccess(), meanTurns(o.Horizon)}
	if o.Turn > 0 {
		measures = append(measures, successBy(o.Turn))
	}
	return measures
}

func finalSuccess() measure {
	m := successBy(math.MaxInt)
	m.name, m.title, m.heading = "comparisons", "Listeners in pairs on the same interactions", "difference"
	m.note = "The difference is in points of success."
	return m
}

func successBy(turn int) measure {
	return measure{
		Range:   stats.Share,
		of:      func(progress game.Progress) float64 { return progress.By(turn) },
		name:    "comparisons-at-turn",
		title:   fmt.Sprintf("Listeners in pairs, by success by turn %d", turn),
		heading: "difference",
		note:    fmt.Sprintf("The difference is in points of success by turn %d.", turn),
		cell:    table.PointsInterval,
	}
}

// meanTurns is the expected turn of the first right guess, or the horizon if that comes sooner.
func meanTurns(horizon int) measure {
	return measure{
		Range: stats.Range{Min: 1, Max: float64(horizon)},
		of: func(progress game.Progress) float64 {
			turns, before := float64(horizon), 0.0
			for _, step := range progress {
				turns -= (step.Chance - before) * float64(max(horizon-step.Turn, 0))
				before = step.Chance
			}
			return turns
		},
		lowerIsBetter: true,
		name:          "comparisons-mean-turns",
		title:         "Listeners in pairs, by mean turns to success",
		heading:       "extra turns",
		note:          fmt.Sprintf("Fewer is better. Turns stop at %d, and a failure counts as that many.", horizon),
		cell:          func(e table.Interval) table.Cell { return table.DecimalInterval(e, 2) },
	}
}
