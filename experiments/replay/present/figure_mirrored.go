package present

import (
	"fmt"
	"maps"
	"slices"

	"pragrank/experiments/replay"
	"pragrank/figures"
	"pragrank/game"
	"pragrank/section"
)

// A paperListener is one that the paper's figures show.
type paperListener struct {
	name, printedAs string
	origin          string // what a reader needs to compare our curve with theirs
	timed           bool   // Figure 8 has it
}

var paperListeners = []paperListener{
	{literal, "L0", "", true},
	{pragmatic, "L1", "", true},
	{released, "L_anneal", "is the authors' own ranking", true},
	{neural, "L_neural", "is our own training, as the authors' networks are not public", false},
}

// mirroredFigures returns Figures 6, 7 and 8 with the paper's logs, protocol, listeners and names, and nothing else.
func (r replays) mirroredFigures() (mirrored []section.Figure) {
	labels := map[string]string{}
	for _, p := range paperListeners {
		labels[p.name] = p.printedAs
	}
	maps.Copy(labels, r.Labels)
	r.Labels = labels

	var timed []*group
	for _, g := range r.groups {
		number, numbered := figureNumbers[g.Domain]
		if !numbered || g.source != game.Human {
			continue
		}
		if logs := withPaperListeners(selected(g.logs, paper, game.Human)); len(logs) > 0 {
			caption := figures.Caption{
				Title: fmt.Sprintf("Figure %d: success by turn on %s", number, g.Domain),
				Note:  "Paper protocol. People spoke to a literal listener in H0, and to a pragmatic one in H1.",
			}
			caption = r.withOrigins(caption, paperListeners, r.listenersOf(logs))
			f := r.successFigure(fmt.Sprint("figure", number), caption, logs)
			f.Main = true
			mirrored = append(mirrored, f)
		}
		if g := g.withPaperTimings(); len(g.timings) > 0 {
			timed = append(timed, g)
		}
	}
	if len(timed) == 0 {
		return mirrored
	}
	var drawn []string
	for _, g := range timed {
		for _, info := range g.timings {
			drawn = append(drawn, info.Name)
		}
	}
	caption := r.withOrigins(figures.Caption{Title: "Figure 8: wall-clock time of each turn"}, timedInPaper(), drawn)
	return append(mirrored, r.timeFigure("figure8", caption, timed))
}

func timedInPaper() []paperListener {
	return slices.DeleteFunc(slices.Clone(paperListeners), func(p paperListener) bool { return !p.timed })
}

func isAmong(listeners []paperListener, name string, kind replay.Kind) bool {
	return kind != replay.Own && slices.ContainsFunc(listeners, func(p paperListener) bool { return p.name == name })
}

// withOrigins adds where each of the paper's listeners comes from, or that it is missing.
func (r replays) withOrigins(caption figures.Caption, listeners []paperListener, drawn []string) figures.Caption {
	for _, p := range listeners {
		switch {
		case !r.Shows(p.name):
		case !slices.Contains(drawn, p.name):
			caption = caption.Adding(r.Label(p.name) + " was not replayed.")
		case p.origin != "":
			caption = caption.Adding(r.Label(p.name) + " " + p.origin + ".")
		}
	}
	return caption
}

// withPaperListeners returns copies of the logs with only the paper's listeners, but for logs that none of them heard.
func withPaperListeners(logs []*log) (copies []*log) {
	other := func(s *score) bool { return !isAmong(paperListeners, s.listener, s.kind) }
	for _, l := range logs {
		narrower := *l
		if narrower.scores = slices.DeleteFunc(slices.Clone(l.scores), other); len(narrower.scores) > 0 {
			copies = append(copies, &narrower)
		}
	}
	return copies
}

// withPaperTimings returns a copy of g with only the timings that Figure 8 has.
func (g *group) withPaperTimings() *group {
	narrower := *g
	narrower.timings = slices.DeleteFunc(slices.Clone(g.timings), func(info replay.ListenerInfo) bool {
		return !isAmong(timedInPaper(), info.Name, info.Kind)
	})
	return &narrower
}
