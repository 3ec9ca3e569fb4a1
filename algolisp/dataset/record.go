// Package dataset reads, writes and cleans files in AlgoLisp's format: one JSON
// object a line, plain or gzipped. With its lines joined, this is a record:
//
//	{"text": ["sum", "the", "given", "array"], "short_tree": ["reduce", "a", "0", "+"],
//	 "args": {"a": "int[]"}, "return_type": "int",
//	 "tests": [{"input": {"a": [1, 2]}, "output": 3}]}
//
// "args" may also be a list of [name, type] pairs. "tags" and "nodes" are
// optional lists of strings, and other fields are ignored.
//
// A [Record]'s own program is called golden. To clean a dataset is to drop the
// records whose golden program fails their tests, as [Record.Fault] tells. A dataset
// is a folder with a file for each split: [Find] locates one and [Scan] reads it.
package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"pragrank/algolisp"
)

// A Record is one task: a description, the program that solves it, and tests.
type Record struct {
	Text    []string       // the description's words
	Program *algolisp.Tree // the golden program
	Args    []algolisp.Arg
	Result  algolisp.Type
	Tests   []algolisp.Test // inputs are in the order of Args
	Tags    []string        // labels, such as GeneratedTag
	Nodes   []string        // the templates that made the record
}

// GeneratedTag is among the Tags of every record that is generated here and so
// is not part of the real AlgoLisp.
const GeneratedTag = "generated"

// Generated reports whether r has GeneratedTag.
func (r *Record) Generated() bool { return slices.Contains(r.Tags, GeneratedTag) }

// Judge returns nil if program passes all of r's tests, and otherwise why not.
func (r *Record) Judge(program *algolisp.Tree) error {
	return algolisp.Judge(program, r.Args, r.Tests)
}

// recordJSON is a line as encoding/json decodes it. Programs, values and the
// two forms of args have no fixed shape.
type recordJSON struct {
	Text    []string `json:"text"`
	Program any      `json:"short_tree"`
	Args    any      `json:"args"`
	Result  string   `json:"return_type"`
	Tests   []struct {
		Input  map[string]any `json:"input"`
		Output any            `json:"output"`
	} `json:"tests"`
	Tags  []string `json:"tags"`
	Nodes []string `json:"nodes"`
}

// ParseRecord reads one line of a dataset. It checks the record's form, not
// whether its program is right.
func ParseRecord(line []byte) (*Record, error) {
	raw, err := decode(line)
	if err != nil {
		return nil, err
	}
	r := &Record{Text: raw.Text, Tags: raw.Tags, Nodes: raw.Nodes, Tests: make([]algolisp.Test, len(raw.Tests))}
	if r.Program, err = algolisp.TreeFromJSON(raw.Program); err != nil {
		return nil, fmt.Errorf("short_tree: %w", err)
	}
	if r.Args, err = parseArgs(raw.Args); err != nil {
		return nil, fmt.Errorf("args: %w", err)
	}
	if r.Result, err = algolisp.ParseType(raw.Result); err != nil {
		return nil, fmt.Errorf("return_type: %w", err)
	}
	for i, t := range raw.Tests {
		if r.Tests[i], err = parseTest(t.Input, t.Output, r.Args); err != nil {
			return nil, fmt.Errorf("test %d: %w", i+1, err)
		}
	}
	return r, nil
}

func decode(line []byte) (raw recordJSON, err error) {
	err = algolisp.DecodeJSON(line, &raw)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMismatch && mismatch.Field != "":
		err = fmt.Errorf("%s: unexpected JSON %s", mismatch.Field, mismatch.Value)
	case isMismatch:
		err = fmt.Errorf("want one JSON object a line, found a JSON %s", mismatch.Value)
	case err != nil:
		err = fmt.Errorf("want one JSON object a line: %w", err)
	case len(raw.Text) == 0:
		err = errors.New("text is missing or empty")
	case raw.Program == nil:
		err = errors.New("short_tree is missing")
	case raw.Args == nil:
		err = errors.New("args is missing")
	case raw.Result == "":
		err = errors.New("return_type is missing")
	case raw.Tests == nil:
		err = errors.New("tests is missing")
	}
	return raw, err
}

var errArgs = errors.New("want an object from names to types, or a list of [name, type] pairs")

// parseArgs returns the arguments in alphabetical order.
func parseArgs(decoded any) ([]algolisp.Arg, error) {
	types, err := argTypes(decoded)
	if err != nil {
		return nil, err
	}
	args := make([]algolisp.Arg, len(types))
	for i, name := range slices.Sorted(maps.Keys(types)) {
		spelled, ok := types[name].(string)
		if !ok {
			return nil, errArgs
		}
		args[i].Name = name
		if args[i].Type, err = algolisp.ParseType(spelled); err != nil {
			return nil, err
		}
	}
	return args, nil
}

func argTypes(decoded any) (map[string]any, error) {
	if object, ok := decoded.(map[string]any); ok {
		return object, nil
	}
	pairs, ok := decoded.([]any)
	if !ok {
		return nil, errArgs
	}
	types := map[string]any{}
	for _, p := range pairs {
		pair, _ := p.([]any)
		if len(pair) != 2 {
			return nil, errArgs
		}
		name, ok := pair[0].(string)
		if !ok {
			return nil, errArgs
		}
		if _, repeated := types[name]; repeated {
			return nil, fmt.Errorf("%.40q is named twice", name)
		}
		types[name] = pair[1]
	}
	return types, nil
}

func parseTest(input map[string]any, output any, args []algolisp.Arg) (t algolisp.Test, err error) {
	in := make(algolisp.Input, len(input))
	for name, decoded := range input {
		if in[name], err = algolisp.ValueFromJSON(decoded); err != nil {
			return t, fmt.Errorf("input %s: %w", name, err)
		}
	}
	if t.Input, err = in.Bind(args); err != nil {
		return t, err
	}
	if t.Output, err = algolisp.ValueFromJSON(output); err != nil {
		return t, fmt.Errorf("output: %w", err)
	}
	return t, nil
}
