package catalog

import (
	"pragrank/experiments/distill"
	distillpresent "pragrank/experiments/distill/present"
	explainpresent "pragrank/experiments/explain/present"
	"pragrank/experiments/replay"
	replaypresent "pragrank/experiments/replay/present"
	"pragrank/experiments/scale"
	scalepresent "pragrank/experiments/scale/present"
	"pragrank/experiments/stability"
	stabilitypresent "pragrank/experiments/stability/present"
	studypresent "pragrank/experiments/study/present"
	"pragrank/experiments/tags"
	tagspresent "pragrank/experiments/tags/present"
	"pragrank/experiments/theorem"
	theorempresent "pragrank/experiments/theorem/present"
	"pragrank/experiments/tokenpairing"
	talkpresent "pragrank/experiments/tokenpairing/present"
	"pragrank/section"
)

// An Experiment is a kind of result.
type Experiment struct {
	Name    string          // lower-case letters; it starts the names of its files
	Chapter section.Chapter // on the page
	Kind
	// InAll, if set, returns its jobs in a run of all. The experiments on the
	// domains have none, since the pipeline hands rankings from one to the next.
	InAll func(Conditions) []Job
}

// The experiments' names, for the code that runs them.
const (
	Replay        = "replay"
	Distill       = "distill"
	Theorem       = "theorem"
	Stability     = "stability"
	Scale         = "scale"
	AlgoLisp      = "algolisp"
	Tags          = "tags"
	Study         = "study"
	Illustrations = "illustrations"
)

// Experiments are in the order in which they are printed. The page follows their chapters' places.
var Experiments = []Experiment{
	{Name: Replay, Chapter: replaypresent.Chapter, Kind: divided(replaypresent.Section, replay.Join)},
	{Name: Distill, Chapter: distillpresent.Chapter, Kind: divided(distillpresent.Section, distill.Join)},
	{Name: Theorem, Chapter: theorempresent.Chapter, Kind: whole(theorempresent.Section),
		InAll: func(c Conditions) []Job { return []Job{TheoremJob(c, theorem.Defaults())} }},
	{Name: Stability, Chapter: stabilitypresent.Chapter, Kind: whole(stabilitypresent.Section),
		InAll: func(c Conditions) []Job { return []Job{StabilityJob(c, stability.Defaults())} }},
	{Name: Scale, Chapter: scalepresent.Chapter, Kind: divided(scalepresent.Section, scale.Join), InAll: smallScaleJobs},
	{Name: AlgoLisp, Chapter: talk, Kind: divided(talkpresent.Section, tokenpairing.Join)},
	{Name: Tags, Chapter: talk, Kind: divided(tagspresent.Section, tags.Join)},
	{Name: Study, Chapter: section.Study, Kind: whole(studypresent.Section)},
	{Name: Illustrations, Chapter: explainpresent.Chapter, Kind: whole(explainpresent.Section),
		InAll: func(c Conditions) []Job { return []Job{IllustrationsJob(c)} }},
}

var talk = section.Chapter{
	ID: "talk", Place: 20, Title: "A talk on token pairing", OtherSource: true,
	Intro: "This is apart from the paper. In a talk, Walden Yan trains a network to turn an English description into a program " +
		"in the language AlgoLisp, and shortens the programs by merging tokens that often come in pairs. " +
		"He also predicts the tags of programming problems.",
}

// ExperimentNamed returns a row, and whether there is one.
func ExperimentNamed(name string) (Experiment, bool) {
	for _, e := range Experiments {
		if e.Name == name {
			return e, true
		}
	}
	return Experiment{}, false
}
