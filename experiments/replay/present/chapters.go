package present

import (
	"slices"
	"strings"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/section"
)

// Chapter is that of the paper's replays. Their speed, and what we add, have others.
var Chapter = section.Chapter{
	ID: "replays", Place: 5.2, Title: "Replaying people's examples",
	Intro: "In earlier studies people gave examples of a target program, one a turn. Here each listener hears those examples again, " +
		"and succeeds once its top guess is the target. This is the paper's main evidence.",
}

var (
	speed = section.Chapter{
		ID: "speed", Place: 5.3, Title: "Speed",
		Intro: "A ranking is worth having only if it is quicker than L1. The authors timed their Python; these times are of our Go.",
	}
	additions = section.Chapter{
		ID: "additions", Place: 10, Title: "Beyond the paper: more listeners, and tests",
		Intro: "People's examples again, under the standard protocol, with our own rankings and a control beside the paper's listeners.",
	}
	simulations = section.Chapter{
		ID: "simulated", Place: 11, Title: "Simulated speakers",
		Intro: "Here the speakers are the models S0, S1 and S1-sharp. They give many more targets than the logs have, and say nothing of people.",
	}
)

// chapterOf returns the chapter of a figure, by the parts that it shows.
func chapterOf(from []recipe.Recipe) section.Chapter {
	all := func(prefix string) bool {
		return !slices.ContainsFunc(from, func(r recipe.Recipe) bool { return !strings.HasPrefix(r.Part, prefix) })
	}
	switch {
	case all(replay.TimingParts):
		return speed
	case all(replay.PartsOf(paper, game.Human)):
		return Chapter
	case all(replay.PartsOf(standard, game.Own)):
		return section.Yours
	case all(replay.PartsOf(standard, game.Simulated)):
		return simulations
	}
	return additions
}

// placeFigures gives each figure its chapter. One that shows a user's listener on the logs that matter most is theirs.
func (r replays) placeFigures(s *section.Section) {
	own := recipesOf(r.yourLogs(), func(l *log, each *score) bool { return slices.Contains(l.yours(), each) })
	for i, f := range s.Figures {
		s.Figures[i].Chapter = chapterOf(f.From)
		if s.Figures[i].Chapter == Chapter && !f.Main { // it has our listeners too
			s.Figures[i].Chapter = additions
		}
		if s.Figures[i].Chapter != Chapter && slices.ContainsFunc(f.From, func(shown recipe.Recipe) bool {
			return slices.ContainsFunc(own, func(each recipe.Recipe) bool { return each.Place() == shown.Place() })
		}) {
			s.Figures[i].Chapter = section.Yours
		}
	}
}
