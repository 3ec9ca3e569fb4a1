package catalog

import (
	"crypto/sha256"
	"fmt"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/domains"
	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/experiments/scale"
	"pragrank/experiments/tokenpairing"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/replaydata"
)

// The functions here name what results rest on. A new result supersedes every
// stored one for which any of these names means something else.

// LexiconInputs returns the subject's cells and the names of its programs, and
// where examples are free text, the speaker's strings.
func (s *Subject) LexiconInputs() []recipe.Input {
	lex := s.Domain.Lexicon()
	cells := recipe.Input{Name: recipe.Lexicon, SHA256: lex.Checksum(), Notes: s.LexiconNotes}
	inputs := []recipe.Input{cells, NamesInput(lex.Programs(), s.Domain.ProgramName)}
	if domains.IsFreeText(s.Domain) {
		strings := NamesInput(lex.Examples(), s.Domain.ExampleName)
		strings.Name = "speaker's strings"
		inputs = append(inputs, strings)
	}
	return inputs
}

// NamesInput returns the names of so many programs. Two lexicons may differ in nothing else.
func NamesInput(programs int, name func(w int) string) recipe.Input {
	h := sha256.New()
	for w := range programs {
		fmt.Fprintf(h, "%q\n", name(w))
	}
	return recipe.Input{Name: "names of the programs", SHA256: fmt.Sprintf("%x", h.Sum(nil))}
}

// Input returns the ranking's scores.
func (g Given) Input() recipe.Input {
	in := recipe.Input{Name: recipe.Ranking(g.Name), SHA256: g.Ranking.Checksum(), Notes: g.Notes}
	if g.Kind == replay.Own && len(g.Notes) > 0 {
		in.Caveat = "incomplete ranking"
	}
	return in
}

// AnswersInput returns an external listener's answers, by their checksum. They have the name
// of a ranking, so that whichever of the two a listener's name stood for before is superseded.
func AnswersInput(listener, checksum string, asked bool) recipe.Input {
	in := recipe.Input{Name: recipe.Ranking(listener), SHA256: checksum, Settings: "predictions from a file"}
	if asked {
		in.Settings = "answers of a command"
	}
	return in
}

// outsideInputs returns the count of a part's answers outside the lexicon, if it has any.
func outsideInputs(part replay.Result) []recipe.Input {
	if len(part.Logs) == 0 {
		return nil
	}
	l, outcome := part.Logs[0], part.Logs[0].Outcomes[0]
	if outcome.Answers == nil || outcome.Answers.Outside == 0 {
		return nil
	}
	count := fmt.Sprintf("%d of %d", outcome.Answers.Outside, outcome.Answers.Count)
	name := fmt.Sprintf("answers of %s to the %s log %s (%s protocol)", outcome.Listener, l.Source, l.Name, l.Protocol)
	return []recipe.Input{{
		Name: name, Settings: count + " outside the lexicon", Caveat: "answers outside the lexicon",
		Notes: []string{fmt.Sprintf("On %s %s (%s protocol), %s answers of %s have a program outside the lexicon, "+
			"which counts as wrong.", part.Domain, l.Name, l.Protocol, count, outcome.Listener)},
	}}
}

// DistilledInput returns the ranking that an algorithm makes in a run, with settings in these words.
func DistilledInput(run recipe.Recipe, a distill.Algorithm, settings string) recipe.Input {
	in := recipe.Input{Name: recipe.Ranking(a.Name), Settings: settings}
	if a.Seeded {
		in.Origin = fmt.Sprintf("seed %d, build %s", run.Seed, run.Build)
	}
	if usual := a.Words(DistillSettings(run.Quick)); settings != usual {
		in.Caveat = "other settings"
		in.Notes = []string{fmt.Sprintf("On %s, %s has %s; its default is %s.", run.Domain, a.Name, settings, usual)}
	}
	return in
}

// DistillSettings returns the settings of a run that chooses none.
func DistillSettings(quick bool) distill.Settings {
	if quick {
		return distill.Quick()
	}
	return distill.Defaults()
}

// DatasetInput returns Algorithm 1's dataset, on which rankings are measured.
func DatasetInput(length int) recipe.Input {
	return recipe.Input{Name: "dataset of Algorithm 1", Settings: fmt.Sprint("N = ", length)}
}

// ReplayParts returns the parts of a replay. To the recipe, each adds its logs, with
// the notes on those of people, and what the map has for its listener.
func ReplayParts(r recipe.Recipe, result replay.Result, notes []string, listeners map[string][]recipe.Input) []Part {
	parts, own := Split(r, result), ownLogInput(result, notes)
	for i := range parts {
		part := parts[i].Data.(replay.Result)
		source, logs := part.Source(), part.Logs
		if len(logs) == 0 { // a timing, on all the logs of its source
			logs = result.Logs
		}
		inputs := []recipe.Input{own}
		if source != game.Own {
			inputs = builtInLogInputs(logs, source, notes)
		}
		parts[i].Recipe = parts[i].With(inputs...).With(listeners[part.Listener()]...).With(outsideInputs(part)...)
		parts[i].Simulated = source == game.Simulated
	}
	return parts
}

// ownLogInput has all of a user's conditions, as they are one file.
func ownLogInput(result replay.Result, notes []string) recipe.Input {
	h := sha256.New()
	for _, l := range result.Logs {
		fmt.Fprintf(h, "%q %s\n", l.Name, l.Checksum)
		for _, in := range l.Interactions {
			h.Write(append([]byte(in.Participant), 0))
		}
	}
	in := recipe.Input{Name: recipe.OwnLog, SHA256: fmt.Sprintf("%x", h.Sum(nil)), Notes: notes}
	if len(notes) > 0 {
		in.Caveat = "log has warnings"
	}
	return in
}

func builtInLogInputs(logs []replay.LogResult, source game.Source, notes []string) (inputs []recipe.Input) {
	if source == game.Simulated {
		notes = nil
	}
	for _, l := range logs {
		if l.Source == source {
			name := fmt.Sprintf("log %s (%s protocol)", l.Name, l.Protocol)
			inputs = append(inputs, recipe.Input{Name: name, SHA256: l.Checksum, Notes: notes})
		}
	}
	return inputs
}

// ScaleInput returns the simulated speakers of every size.
func ScaleInput(p scale.Params) recipe.Input {
	settings := fmt.Sprintf("%d interactions of %d examples", p.Targets, p.Examples)
	return recipe.Input{Name: "speakers of scale", Settings: settings, Origin: fmt.Sprint("seed ", p.Seed)}
}

// ScaleMethodInput returns a method that scale distils at every size, with its settings in words.
func ScaleMethodInput(name, settings string) recipe.Input {
	return recipe.Input{Name: name + " in scale", Settings: settings}
}

// FirstAveraged is the settings, in words, of the averaged that the first release had.
const FirstAveraged = "alpha = 2"

// FoldsInput returns the folds on which all methods of tags are compared.
func FoldsInput(folds int, seed uint64) recipe.Input {
	return recipe.Input{Name: "folds", Settings: fmt.Sprint(folds), Origin: fmt.Sprint("seed ", seed)}
}

// SplitInputs returns the records that a model was judged on, and the search that it used.
func SplitInputs(split string, source model.Source, p tokenpairing.Params) []recipe.Input {
	records := recipe.Input{Name: dataset.FileName(split), SHA256: source.Checksum}
	records.Notes = source.Warnings(records.Name)
	if source.Part != "" {
		records.Name, records.Notes = split+" part of "+dataset.FileName(dataset.Dev), source.Warnings(dataset.FileName(dataset.Dev))
	}
	return []recipe.Input{records, {Name: "search", Settings: fmt.Sprintf("beam %d, limit %d", p.Beam, p.Limit)}}
}

// ModelInput is the name of the input that is a model's file.
const ModelInput = "model"

func pinnedInputs(files []replaydata.File) (inputs []recipe.Input) {
	for _, f := range files {
		inputs = append(inputs, recipe.Input{Name: f.Name(), SHA256: f.SHA256})
	}
	return inputs
}
