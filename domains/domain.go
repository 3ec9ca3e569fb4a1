// Package domains gives names and meanings to the numbers of a lexicon.
//
// Packages rsa, game and ranking know programs and examples only by number. A
// [Domain] translates between those numbers and the names in logs, ranking files
// and output. Packages animals and regex are the paper's domains, and custom reads
// one from a file. Implement Domain to add another, and [Grammar] too if it is to
// have a neural ranking.
package domains

import "pragrank/rsa"

// A Domain is a lexicon whose programs and examples have names. It must be
// safe for concurrent use.
type Domain interface {
	// Name is the domain's name in metrics and file names.
	Name() string
	// Lexicon says which programs are consistent with which examples.
	Lexicon() *rsa.Lexicon
	// ProgramName names program w.
	ProgramName(w int) string
	// ExampleName names the lexicon's example u.
	ExampleName(u int) string
	// Program returns the number of the named program, or says why there is none.
	Program(name string) (int, error)
	// Example returns the named example, which may be rsa.Outside the lexicon,
	// or says why there is none.
	Example(name string) (rsa.Example, error)
}

// A Grammar is a Domain whose programs are derived by rules, which the neural
// ranking needs.
type Grammar interface {
	Domain
	// Choices returns the most expansions that any rule has.
	Choices() int
	// Productions returns the expansion, below Choices, that program w takes at
	// each rule. It has the same length for every program.
	Productions(w int) []int
}
