package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/algolisp"
	"pragrank/algolisp/search"
	"pragrank/algolisp/solve"
	"pragrank/algolisp/training"
	"pragrank/internal/table"
)

func solveCommand() *cli.Command {
	path, beam := training.EmbeddedModel, search.DefaultWidth
	var format table.Format
	return &cli.Command{
		Name: "solve", ArgsUsage: "DESCRIPTION",
		Usage: "turn an English description into a program, and run it",
		Description: `It refuses a description with a word that the model lacks, or that it is unsure of, unless an --example checks the answer.

Example: reproduce algolisp solve "given an array of numbers a, find the sum of the odd elements of a" --input '{"a": [1, 2, 3]}'`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "input", Usage: "run the program on these arguments, a `JSON` object"},
			&cli.StringSliceFlag{Name: "example", Usage: "a test to pass, as `JSON`: " + `{"input": {"a": [1, 2]}, "output": 3}; repeat it for several`},
			pathFlag(&path, "model", "use the model in `FILE`"), beamFlag(&beam), formatFlag(&format),
		},
		Action: func(c *cli.Context) error {
			if !c.Args().Present() {
				return errors.New("give a description, in quotes")
			}
			input, examples, err := inputAndExamples(c)
			if err != nil {
				return err
			}
			m, err := training.LoadModel(path)
			if err != nil {
				return err
			}
			task, err := solve.NewTask(m, strings.Join(c.Args().Slice(), " "), input, examples)
			if err != nil {
				return err
			}
			solution, err := task.Solve(beam)
			if err != nil {
				return err
			}
			if len(task.Unknown) > 0 {
				fmt.Fprintf(c.App.ErrWriter, "warning: the model skipped %q, so only the examples vouch for the answer\n", task.Unknown)
			}
			fmt.Fprintf(c.App.ErrWriter, "arguments: %s; probability %.3f\n", table.Printable(solution.Signature()), solution.Probability)
			fmt.Fprintln(c.App.ErrWriter, "the model learned from", m.History.LearnedFrom(m.Settings))
			return printSolution(c, format, solution, input)
		},
	}
}

func inputAndExamples(c *cli.Context) (input algolisp.Input, examples []solve.Example, err error) {
	if c.IsSet("input") {
		if input, err = algolisp.ParseInput([]byte(c.String("input"))); err != nil {
			return nil, nil, fmt.Errorf("--input: %w", err)
		}
	}
	for i, text := range c.StringSlice("example") {
		e, err := solve.ParseExample([]byte(text))
		if err != nil {
			return nil, nil, fmt.Errorf("--example %d: %w", i+1, err)
		}
		examples = append(examples, e)
	}
	return input, examples, nil
}

// printSolution prints the program and, unless input is nil, its result.
func printSolution(c *cli.Context, format table.Format, s solve.Solution, input algolisp.Input) (err error) {
	var result algolisp.Value
	lines := table.Printable(s.Program.String())
	if input != nil {
		if result, err = algolisp.Evaluate(s.Program, s.Args, input); err != nil {
			return fmt.Errorf("running %s: %w", lines, err)
		}
		lines += "\n" + table.Printable(algolisp.Format(result))
	}
	if format != table.Terminal {
		return printRun(c, format, s.Program, result)
	}
	_, err = fmt.Fprintln(c.App.Writer, lines)
	return err
}
