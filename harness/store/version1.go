package store

import (
	"context"
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/experiments/scale"
	"pragrank/experiments/study"
	"pragrank/experiments/tags"
	"pragrank/experiments/tokenpairing"
	"pragrank/game"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
	"pragrank/section"
)

// A file of format 1 has one recipe, which lists fewer inputs than a part's does
// now. upgrade works the others out, so that the same rules hold for its parts.

// upgrade returns the current parts, and after them those of format 1.
func upgrade(ctx context.Context, version1, current []catalog.Part) ([]catalog.Part, error) {
	all := current
	for _, file := range catalog.ByFile(version1) {
		experiment, _ := catalog.ExperimentNamed(file[0].Experiment)
		parts, err := upgradeFile(compacted(file[0].Recipe), experiment.Join(file), slices.Concat(version1, current))
		if err != nil {
			return nil, err
		}
		all = append(all, parts...)
	}
	// The illustrations were not stored, but drawn wherever there was a study.
	i := slices.IndexFunc(version1, func(part catalog.Part) bool { return part.Experiment == catalog.Study })
	if i < 0 || slices.ContainsFunc(all, func(part catalog.Part) bool { return part.Experiment == catalog.Illustrations }) {
		return all, nil
	}
	r := version1[i].Recipe
	r.Experiment, r.Domain, r.Inputs, r.Params, r.Simulated = catalog.Illustrations, "", nil, nil, false
	data, err := catalog.IllustrationsJob(catalog.Conditions{}).Run(ctx, nil)
	return append(all, catalog.Part{Recipe: r, Data: data}), err
}

func upgradeFile(r recipe.Recipe, data catalog.Data, others []catalog.Part) ([]catalog.Part, error) {
	switch data := data.(type) {
	case replay.Result:
		return upgradeReplay(r, data, others), nil
	case distill.Result:
		return upgradeDistill(r, data), nil
	case study.Result:
		return catalog.Split(r.With(distilledInput(r, distill.Anneal.Name, others)), data), nil
	case scale.Result:
		p, err := section.Params[scale.Params](r)
		averaged := catalog.ScaleMethodInput(distill.Averaged.Name, catalog.FirstAveraged)
		averaged.Notes = []string{firstAveragedNote}
		return catalog.Split(r.With(catalog.ScaleInput(p), averaged), data), err
	case tags.Result:
		p, err := section.Params[tags.Params](r)
		return catalog.Split(r.With(catalog.FoldsInput(p.Folds, r.Seed)), data), err
	case tokenpairing.Result:
		p, err := section.Params[tokenpairing.Params](r)
		parts := catalog.Split(r, data)
		for i, split := range data.Splits {
			parts[i].Inputs = append(catalog.SplitInputs(split.Name, split.Source, p), recipe.Input{Name: catalog.ModelInput})
		}
		return parts, err
	}
	return catalog.Split(r, data), nil
}

func upgradeDistill(r recipe.Recipe, data distill.Result) []catalog.Part {
	p, _ := section.Params[distill.Settings](r)
	names := catalog.NamesInput(len(data.Programs), func(w int) string { return data.Programs[w] })
	parts := catalog.Split(r.With(names, catalog.DatasetInput(p.Length)), data)
	for i, part := range parts {
		for _, m := range part.Data.(distill.Result).Methods {
			if l, builtIn := catalog.ListenerNamed(m.Name); l.Distilled() {
				parts[i].Recipe = part.With(inputOfVersion1(r, *l.Method, m.Settings))
			} else if !builtIn {
				note := fmt.Sprintf("The agreement of %s was stored without its checksum, and may be of an earlier file; replay it to be sure.", m.Name)
				parts[i].Recipe = part.With(recipe.Input{Name: recipe.Ranking(m.Name), Notes: []string{note}})
			}
		}
	}
	return parts
}

func upgradeReplay(r recipe.Recipe, data replay.Result, others []catalog.Part) []catalog.Part {
	timedOn := game.Simulated
	if i := slices.IndexFunc(data.Logs, func(l replay.LogResult) bool { return l.Source != game.Simulated }); i >= 0 {
		timedOn = data.Logs[i].Source
	}
	base, rankings := r, map[string][]recipe.Input{}
	for i, info := range data.Listeners {
		method, _ := distilled(r, info.Name, others)
		data.Listeners[i].TimedOn, data.Listeners[i].Distilling = timedOn, method.Seconds()
		if own, ok := r.Input(recipe.Ranking(info.Name)); ok {
			rankings[info.Name] = []recipe.Input{own}
			base.Inputs = slices.DeleteFunc(slices.Clone(base.Inputs), func(in recipe.Input) bool { return in.Name == own.Name })
		} else if l, _ := catalog.ListenerNamed(info.Name); l.Distilled() {
			rankings[info.Name] = []recipe.Input{distilledInput(r, info.Name, others)}
		}
	}
	return catalog.ReplayParts(base, data, nil, rankings)
}

// distilled returns the method that a result of format 1 took its ranking from,
// which is in the distillation of the same lexicon, seed and build, if anywhere.
func distilled(r recipe.Recipe, name string, parts []catalog.Part) (distill.Method, bool) {
	pieces := []distill.Result{{}}
	for _, part := range parts {
		piece, ok := part.Data.(distill.Result)
		lexicon, _ := part.Input(recipe.Lexicon)
		ours, _ := r.Input(recipe.Lexicon)
		if ok && part.Domain == r.Domain && lexicon.SHA256 == ours.SHA256 && part.Seed == r.Seed && part.Quick == r.Quick && part.Build == r.Build {
			pieces = append(pieces, piece)
		}
	}
	return distill.Join(pieces).Method(name)
}

// distilledInput has the default settings for a ranking that no distillation holds, since it was then made with them.
func distilledInput(r recipe.Recipe, name string, parts []catalog.Part) recipe.Input {
	l, _ := catalog.ListenerNamed(name)
	settings := l.Method.Words(catalog.DistillSettings(r.Quick))
	if method, ok := distilled(r, name, parts); ok {
		settings = method.Settings
	}
	return inputOfVersion1(r, *l.Method, settings)
}

const firstAveragedNote = "Some results of averaged are from the first release, in which it imitated L1 at alpha = 2."

// inputOfVersion1 tells the averaged of format 1, which recorded no settings, from today's.
func inputOfVersion1(r recipe.Recipe, a distill.Algorithm, settings string) recipe.Input {
	if a.Name != distill.Averaged.Name {
		return catalog.DistilledInput(r, a, settings)
	}
	in := catalog.DistilledInput(r, a, a.Words(distill.Defaults()))
	in.Settings, in.Notes = catalog.FirstAveraged, []string{firstAveragedNote}
	return in
}
