package replay

import (
	"cmp"
	"context"
	"slices"

	"pragrank/external"
	"pragrank/game"
	"pragrank/rsa"
)

// time returns the listeners that have a timing, given the seconds of each one's set-up.
// An external listener was timed as it answered, and predictions have no time.
func (p Params) time(ctx context.Context, setups []float64) (infos []ListenerInfo, err error) {
	timed, timedOn := p.timed()
	var inProcess []func() rsa.Listener
	for _, l := range p.Listeners {
		if l.external == nil {
			inProcess = append(inProcess, l.Runs[0])
		}
	}
	times, err := game.TimeSideBySide(ctx, inProcess, timed)
	if err != nil {
		return nil, err
	}
	for i, l := range p.Listeners {
		info := ListenerInfo{Name: l.Name, Kind: cmp.Or(l.Kind, Own), TimedOn: timedOn, Distilling: l.Distilling}
		if l.external == nil {
			info.Timing, times = Timing{setups[i], times[0]}, times[1:]
		} else {
			prompts := external.Prompts(l.external.Domain(), game.Log{Interactions: timed})
			if info.Timing.Setup, info.Timing.TurnTimes = l.external.Times(prompts); len(info.Timing.Turn) == 0 {
				continue
			}
		}
		infos = append(infos, info)
	}
	return infos, nil
}

// timed returns the interactions to time, and who spoke in them.
func (p Params) timed() (interactions []game.Interaction, source game.Source) {
	logs := p.Timed
	if len(logs) == 0 {
		logs = p.Logs
	}
	if len(logs) == 0 {
		logs = p.PaperLogs
	}
	people := slices.DeleteFunc(slices.Clone(logs), func(l game.Log) bool { return l.Source == game.Simulated })
	if len(people) > 0 {
		logs = people
	}
	for _, log := range logs {
		interactions, source = append(interactions, log.Interactions...), log.Source
	}
	return interactions, source
}
