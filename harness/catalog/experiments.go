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
)

// An Experiment is a kind of result.
type Experiment struct {
	Name  string // lower-case letters; it starts the names of its files
	Title string // on the page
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

// Experiments are in the order in which they are reported.
var Experiments = []Experiment{
	{Name: Replay, Title: "Replays", Kind: divided(replaypresent.Section, replay.Join)},
	{Name: Distill, Title: "Distillation", Kind: divided(distillpresent.Section, distill.Join)},
	{Name: Theorem, Title: "The theorem", Kind: whole(theorempresent.Section),
		InAll: func(c Conditions) []Job { return []Job{TheoremJob(c, theorem.Defaults())} }},
	{Name: Stability, Title: "Stability", Kind: whole(stabilitypresent.Section),
		InAll: func(c Conditions) []Job { return []Job{StabilityJob(c, stability.Defaults())} }},
	{Name: Scale, Title: "Scale", Kind: divided(scalepresent.Section, scale.Join), InAll: smallScaleJobs},
	{Name: AlgoLisp, Title: "The talk: from a description to a program", Kind: divided(talkpresent.Section, tokenpairing.Join)},
	{Name: Tags, Title: "The talk: tags of programming problems", Kind: divided(tagspresent.Section, tags.Join)},
	{Name: Study, Title: "User study, simulated", Kind: whole(studypresent.Section)},
	{Name: Illustrations, Title: "Illustrations", Kind: whole(explainpresent.Section),
		InAll: func(c Conditions) []Job { return []Job{IllustrationsJob(c)} }},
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
