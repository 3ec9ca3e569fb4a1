package replay

import (
	"fmt"
	"slices"

	"pragrank/game"
)

// A Result divides into parts that can be stored and replaced one by one: each
// listener's timing, and its outcome on each log for each seed.

// Part names the part that has a listener's outcome on the log, for a seed counted from 0.
func (l LogResult) Part(listener string, seed int) string {
	return fmt.Sprintf("%s%s/%s/%d", PartsOf(l.Protocol, l.Source), l.Name, listener, seed+1)
}

// PartsOf returns how the names of such logs' parts begin.
func PartsOf(protocol Protocol, source game.Source) string {
	return fmt.Sprintf("%s/%s/", protocol, source)
}

// TimingParts is how the names of the timings' parts begin.
const TimingParts = "timing/"

// Part names the part that has the listener's timing.
func (info ListenerInfo) Part() string {
	return fmt.Sprintf("%s%s/%s", TimingParts, info.TimedOn, info.Name)
}

// Parts yields each part, under its name. It has either one of Listeners, or one
// of Logs with one outcome of one run.
func (r Result) Parts(yield func(name string, part Result) bool) {
	empty := Result{Domain: r.Domain, Programs: r.Programs, Examples: r.Examples}
	for _, info := range r.Listeners {
		part := empty
		part.Listeners = []ListenerInfo{info}
		if !yield(info.Part(), part) {
			return
		}
	}
	for _, log := range r.Logs {
		for _, outcome := range log.Outcomes {
			for seed, run := range outcome.Packed {
				part := empty
				part.Logs = []LogResult{log}
				part.Logs[0].Outcomes = []Outcome{{Listener: outcome.Listener, Packed: []Column[game.Progress]{run}}}
				part.Logs[0].Outcomes[0].Answers = outcome.Answers
				if !yield(log.Part(outcome.Listener, seed), part) {
					return
				}
			}
		}
	}
}

// Join is the inverse of Parts.
func Join(parts []Result) Result {
	r := Result{Domain: parts[0].Domain, Programs: parts[0].Programs, Examples: parts[0].Examples}
	for _, part := range parts {
		r.Listeners = append(r.Listeners, part.Listeners...)
		for _, log := range part.Logs {
			r.logLike(log).add(log.Outcomes[0])
		}
	}
	return r
}

// logLike returns r's result for the same log and protocol, which it adds if need be.
func (r *Result) logLike(log LogResult) *LogResult {
	for i, l := range r.Logs {
		if l.Name == log.Name && l.Source == log.Source && l.Protocol == log.Protocol {
			return &r.Logs[i]
		}
	}
	log.Outcomes = nil
	r.Logs = append(r.Logs, log)
	return &r.Logs[len(r.Logs)-1]
}

func (l *LogResult) add(outcome Outcome) {
	i := slices.IndexFunc(l.Outcomes, func(o Outcome) bool { return o.Listener == outcome.Listener })
	if i < 0 {
		i = len(l.Outcomes)
		l.Outcomes = append(l.Outcomes, Outcome{Listener: outcome.Listener, Answers: outcome.Answers})
	}
	l.Outcomes[i].Packed = append(l.Outcomes[i].Packed, outcome.Packed...)
}

// Listener returns the name of a part's one listener.
func (r Result) Listener() string {
	if len(r.Logs) == 0 {
		return r.Listeners[0].Name
	}
	return r.Logs[0].Outcomes[0].Listener
}

// Source returns who spoke in the logs that a part rests on.
func (r Result) Source() game.Source {
	if len(r.Logs) == 0 {
		return r.Listeners[0].TimedOn
	}
	return r.Logs[0].Source
}
