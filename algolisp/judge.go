package algolisp

import "fmt"

// A Test is one input of a program with the result that it should give.
type Test struct {
	Input  []Value // in the order of the program's arguments
	Output Value
}

// Try runs one test. It returns nil if the program passes, and otherwise why not.
func (p *Program) Try(t Test) error {
	got, err := p.Run(t.Input)
	if err == nil && !Equal(got, t.Output) {
		return fmt.Errorf("the result is %s, not %s", brief(Format(got)), brief(Format(t.Output)))
	}
	return err
}

// Judge returns nil if program type-checks and passes every test, and
// otherwise the first reason why not.
func Judge(program *Tree, args []Arg, tests []Test) error {
	p, err := Compile(program, args)
	if err != nil {
		return err
	}
	for i, t := range tests {
		if err := p.Try(t); err != nil {
			return fmt.Errorf("test %d: %w", i+1, err)
		}
	}
	return nil
}
