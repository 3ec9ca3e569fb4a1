package catalog

import "slices"

// A Term is a name or word that reports use, with one line for a reader who has not read the paper.
type Term struct {
	Name, Definition string
	Ours             bool // the paper does not have it
	// Word is set if it is also an everyday word, which running text may use in its everyday sense.
	Word bool
}

var terms = []Term{
	{Name: "listener", Word: true, Definition: "a synthesizer: it hears examples, and guesses the program that the speaker means"},
	{Name: "lexicon", Word: true, Definition: "the table of which programs fit which examples"},
	{Name: "RSA", Definition: "Rational Speech Acts, a model in which speaker and listener reason about each other"},
	{Name: "ranking", Word: true, Definition: "one fixed order of all programs; its listener guesses the first that fits the examples"},
	{Name: "L_anneal", Definition: "the paper's name for the ranking that is called released here"},
	{Name: "L_neural", Definition: "the paper's name for the ranking that is called neural here"},
	{Name: "H0", Definition: "the log of people who were speaking to a literal listener"},
	{Name: "H1", Definition: "the log of people who were speaking to a pragmatic listener"},
	{Name: "S0", Definition: "a simulated speaker who gives any true example"},
	{Name: "S1", Definition: "the pragmatic speaker, simulated: the fewer programs an example leaves, the likelier it is"},
	{Name: "S1-sharp", Ours: true, Definition: "a simulated speaker who favours such examples more strongly than S1"},
	{Name: "paper protocol", Definition: "scoring as the authors' code does, with its ways of breaking ties and pooling logs"},
	{Name: "standard protocol", Ours: true, Definition: "scoring in which a tie among k programs earns 1/k, and nothing is pooled"},
}

// Glossary returns the general terms, the listeners and the domains.
func Glossary() []Term {
	all := slices.Clone(terms)
	for _, l := range Listeners {
		all = append(all, Term{Name: l.Name, Definition: l.Definition, Ours: l.Ours, Word: l.New == nil})
	}
	for _, d := range Domains {
		all = append(all, Term{Name: d.Name, Definition: d.Definition, Ours: !d.InAll, Word: true})
	}
	return all
}
