package present

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/section"
)

// needs is a listener that succeeds in all of 60 interactions: at the given turn, or in the first few a turn later.
func needs(listener string, turn, late int) replay.Outcome {
	run := make([]game.Progress, 60)
	for i := range run {
		run[i] = game.Progress{{Turn: turn, Chance: 1}}
		if i < late {
			run[i][0].Turn++
		}
	}
	return replay.Outcome{Listener: listener, Packed: []replay.Column[game.Progress]{replay.Pack(run)}}
}

func ownLog(outcomes ...replay.Outcome) replay.Result {
	l := madeUp("mine", game.Own, standard, 60, outcomes...)
	l.Turns = 5
	return replay.Result{Domain: "custom", Logs: []replay.LogResult{l}}
}

func TestListenersThatAlwaysSucceedAreToldApart(t *testing.T) {
	r := ownLog(needs("slow", 4, 54), needs("fast", 3, 6))
	for _, c := range []struct {
		turn       int
		name, want string
	}{
		{0, "comparisons", `\| fast \| slow \| 0.0 \[-6.0, 6.0\] \| 1.000 \| 1.000 \| \\~ \|`},
		{0, "comparisons-mean-turns", `\| fast \| slow \| -1.80 \[-2.25, -1.14\] .* better \|`},
		{0, "comparisons-at-turn", `^$`},
		{2, "comparisons-at-turn", `\| fast \| slow \| 0.0 `},
		{3, "comparisons-at-turn", `\| fast \| slow \| \+90.0 .* better \|`},
		{99, "comparisons-at-turn", `\| fast \| slow \| 0.0 `},
	} {
		o := section.Defaults()
		o.Turn = c.turn
		if got := text(t, built(t, o, r), c.name); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("turn %d: want %s in %s:\n%s", c.turn, c.want, c.name, got)
		}
	}
}

// Holm's method over 595 pairs needs a p below any that 9,999 random flips can give.
func TestADifferenceIsFoundAmongManyListeners(t *testing.T) {
	outcomes := []replay.Outcome{needs("fast", 1, 0)}
	for i := range 34 {
		outcomes = append(outcomes, needs(fmt.Sprint("slow", i), 4, 0))
	}
	got := text(t, built(t, section.Defaults(), ownLog(outcomes...)), "comparisons-mean-turns")
	if n := strings.Count(got, "| worse |"); n != 34 {
		t.Errorf("%d listeners are worse, want 34", n)
	}
}
