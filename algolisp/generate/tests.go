package generate

import (
	"math/rand/v2"
	"slices"

	"pragrank/algolisp"
)

const (
	testsPerRecord = 10
	maxInputs      = 26   // drawn in search of them
	maxSlips       = 10   // one-token near misses that they try to catch
	maxOutputBytes = 200  // of a test's output
	stepsPerTest   = 2000 // so that judging is quick
)

// A nearMiss is a wrong program that the tests should catch.
type nearMiss struct {
	*algolisp.Program
	omits bool // it leaves out an operation; if no test can tell, the task is pointless
}

// A trial is a possible test, with its output as JSON.
type trial struct {
	algolisp.Test
	output string
}

// chooseTests returns tests of program that fail as many of its near misses as
// it can. It returns nil for a task that is not worth asking: one that mostly
// fails to run, hardly depends on its input, or has an operation without effect.
func chooseTests(t task, program *algolisp.Tree, r *rand.Rand) []algolisp.Test {
	args := t.arguments()
	golden := compile(program, args)
	if golden == nil {
		panic("generate: the grammar gave the ill-typed program " + program.String())
	}
	var misses []nearMiss
	var chosen, spare []trial
	outputs := map[string]int{}
	for drawn := range maxInputs {
		valid := len(chosen) + len(spare)
		if valid >= testsPerRecord && len(misses) == 0 && varied(outputs, t.root.kind) || drawn == maxInputs/2 && len(outputs) < 2 {
			break
		}
		next, ok := run(golden, DrawInput(args, r))
		if !ok {
			continue
		}
		if valid == 0 {
			misses = nearMisses(t, program, r)
		}
		outputs[next.output]++
		uncaught := len(misses)
		if len(chosen) < testsPerRecord {
			misses = slices.DeleteFunc(misses, func(m nearMiss) bool { return !passes(m.Program, next.Test) })
		}
		if len(misses) < uncaught {
			chosen = append(chosen, next)
		} else {
			spare = append(spare, next)
		}
	}
	if len(chosen)+len(spare) < testsPerRecord || !varied(outputs, t.root.kind) || slices.ContainsFunc(misses, func(m nearMiss) bool { return m.omits }) {
		return nil
	}
	return complete(chosen, spare, r)
}

func compile(program *algolisp.Tree, args []algolisp.Arg) *algolisp.Program {
	p, err := algolisp.Compile(program, args)
	if err != nil {
		return nil
	}
	p.Steps = stepsPerTest
	return p
}

// run returns the test that input makes, if the result is one that a test can hold.
func run(p *algolisp.Program, input []algolisp.Value) (trial, bool) {
	output, err := p.Run(input)
	if err != nil || hasFloat(output) {
		return trial{}, false
	}
	text := algolisp.Format(output)
	return trial{algolisp.Test{Input: input, Output: output}, text}, len(text) <= maxOutputBytes
}

func passes(p *algolisp.Program, t algolisp.Test) bool {
	output, err := p.Run(t.Input)
	return err == nil && algolisp.Equal(output, t.Output)
}

// hasFloat finds the infinite minimum of an empty list.
func hasFloat(v algolisp.Value) bool {
	list, _ := v.(algolisp.List)
	_, isFloat := v.(algolisp.Float)
	return isFloat || slices.ContainsFunc(list, hasFloat)
}

func varied(outputs map[string]int, result kind) bool {
	if result == kindTruth {
		return min(outputs["true"], outputs["false"]) >= 2
	}
	return len(outputs) >= 3 || outputs["0"] >= 2 && outputs["1"] >= 2
}

// complete adds the spare trials whose outputs are rarest so far, and shuffles
// them all so that the first few are no more telling than the rest.
func complete(chosen, spare []trial, r *rand.Rand) []algolisp.Test {
	tests := make([]algolisp.Test, 0, testsPerRecord)
	seen := map[string]int{}
	add := func(t trial) {
		tests = append(tests, t.Test)
		seen[t.output]++
	}
	for _, t := range chosen {
		add(t)
	}
	for len(tests) < testsPerRecord {
		rarest := 0
		for i, t := range spare {
			if seen[t.output] < seen[spare[rarest].output] {
				rarest = i
			}
		}
		add(spare[rarest])
		spare = slices.Delete(spare, rarest, rarest+1)
	}
	r.Shuffle(len(tests), func(i, j int) { tests[i], tests[j] = tests[j], tests[i] })
	return tests
}

// nearMisses returns the program without each of its operations, and with a
// sample of one-token slips.
func nearMisses(t task, program *algolisp.Tree, r *rand.Rand) (misses []nearMiss) {
	args := t.arguments()
	add := func(wrong *algolisp.Tree, omits bool) {
		if p := compile(wrong, args); p != nil {
			misses = append(misses, nearMiss{p, omits})
		}
	}
	for _, e := range t.nodes {
		for _, operand := range e.operands {
			if operand.kind == e.kind {
				add(builder{omit: e, instead: operand}.program(t.root), true)
			}
		}
	}
	nodes := slices.Collect(program.Nodes())
	r.Shuffle(len(nodes), func(i, j int) { nodes[i], nodes[j] = nodes[j], nodes[i] })
	enough := len(misses) + maxSlips
	for _, node := range nodes {
		if name := slip(node.Name, args, r); name != "" && len(misses) < enough {
			add(rename(program, node, name), false)
		}
	}
	return misses
}

// slip returns a name that is easily written for the given one, or "".
func slip(name string, args []algolisp.Arg, r *rand.Rand) string {
	for _, pair := range [...][2]string{
		{"<", "<="}, {">", ">="}, {"+", "-"}, {"*", "+"}, {"/", "%"}, {"min", "max"}, {"&&", "||"}, {"0", "1"}, {"2", "1"},
		{"10", "2"}, {"sort", "reverse"}, {"str_min", "str_max"}, {"partial0", "partial1"}, {"==", "<="},
	} {
		if i := slices.Index(pair[:], name); i >= 0 {
			return pair[1-i]
		}
	}
	if other := pick(r, args).Name; other != name && slices.ContainsFunc(args, func(a algolisp.Arg) bool { return a.Name == name }) {
		return other
	}
	return ""
}

// rename returns t with the given node's name changed.
func rename(t, node *algolisp.Tree, name string) *algolisp.Tree {
	if t == node {
		return algolisp.New(name, t.Args...)
	}
	for i, arg := range t.Args {
		if changed := rename(arg, node, name); changed != arg {
			return algolisp.New(t.Name, slices.Replace(slices.Clone(t.Args), i, i+1, changed)...)
		}
	}
	return t
}
