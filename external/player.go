package external

import (
	"gonum.org/v1/gonum/stat"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/rsa"
)

// Player returns a listener that gives the answers which l has, and asks nothing. It panics
// at a prompt that Ask was not given. Players may run side by side while l is left alone.
func (l *Listener) Player() rsa.Listener { return &player{from: l} }

type player struct {
	from *Listener
	key  []byte
	top  []int
}

func (p *player) Reset() { p.key = p.key[:0] }

func (p *player) Hear(u rsa.Example) int {
	p.key = appendKey(p.key, domains.UtteranceOf(p.from.Domain(), u))
	a, known := p.from.answers[string(p.key)]
	if !known {
		panic("external: a player heard a prompt that was not asked")
	}
	if p.top = a.top; len(p.top) == 0 {
		return rsa.None
	}
	return p.top[0]
}

func (p *player) Top(dst []int) []int { return append(dst, p.top...) }

// Times returns the seconds that the command took up to its first answer, and for its other answers
// to these prompts, which are dealt into rounds. Predictions have no time, and so no rounds.
func (l *Listener) Times(prompts []Prompt) (startup float64, times game.TurnTimes) {
	var all []float64
	var byTurn [][]float64
	for _, p := range prompts {
		if took := l.answers[p.key()].took.Seconds(); took > 0 {
			for len(byTurn) < len(p.Examples) {
				byTurn = append(byTurn, nil)
			}
			turn := len(p.Examples) - 1
			all, byTurn[turn] = append(all, took), append(byTurn[turn], took)
		}
	}
	times.Turn = roundMeans(all)
	for _, seconds := range byTurn {
		times.ByTurn = append(times.ByTurn, roundMeans(seconds))
	}
	return l.startup.Seconds(), times
}

// roundMeans deals times into as many rounds as game.TimeRounds has, and returns each round's mean.
func roundMeans(seconds []float64) (means []float64) {
	rounds := make([][]float64, min(21, len(seconds)))
	for i, s := range seconds {
		rounds[i%len(rounds)] = append(rounds[i%len(rounds)], s)
	}
	for _, round := range rounds {
		means = append(means, stat.Mean(round, nil))
	}
	return means
}
