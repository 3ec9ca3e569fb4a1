package present

import (
	"slices"
	"strings"

	"pragrank/internal/distinct"
)

// timedGroups leaves out the groups whose only listeners are predictions, which have no time.
func (r replays) timedGroups() []*group {
	return slices.DeleteFunc(slices.Clone(r.groups), func(g *group) bool { return len(g.timings) == 0 })
}

// commandsNote is a further sentence for a note on times, if any are those of an external command.
func (r replays) commandsNote() string {
	var names []string
	for _, g := range r.groups {
		for _, l := range g.logs {
			for _, s := range l.scores {
				if _, timed := g.timing(s.listener); timed && s.answers != nil {
					names = distinct.Append(names, s.listener)
				}
			}
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "A turn of " + strings.Join(names, " or ") + " is the wait for its command's answer, on any number of cores."
}
