package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"pragrank/algolisp"
	"pragrank/algolisp/survey"
	"pragrank/internal/progress"
	"pragrank/internal/table"
)

func runCommand() *cli.Command {
	var (
		j      survey.Judgement
		input  string
		format table.Format
	)
	return &cli.Command{
		Name: "run", ArgsUsage: "[PROGRAM]",
		Usage: "run a program, or judge and clean a dataset",
		Description: `With --dataset, runs each golden program on its own tests and reports how much token pairing shortens them.

Example: reproduce algolisp run '(reduce a 0 +)' --input '{"a": [1, 2, 3]}'`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "input", Usage: "the program's arguments, as a `JSON` object", Value: "{}", Destination: &input},
			pathFlag(&j.Path, "dataset", "judge this `PATH`: a .jsonl file or a folder of metaset3.*.jsonl, plain or gzipped"),
			pathFlag(&j.Clean, "clean", "with --dataset, copy the records that pass to `PATH`, a file or a folder as the dataset is"),
			workersFlag(&j.Workers), formatFlag(&format),
		},
		Action: func(c *cli.Context) error {
			switch {
			case j.Path == "" && j.Clean != "":
				return errors.New("--clean needs --dataset")
			case j.Path == "" && c.NArg() == 1:
				return runProgram(c, c.Args().First(), input, format)
			case j.Path == "":
				return errors.New("give one program, in quotes, or --dataset")
			case c.Args().Present() || c.IsSet("input"):
				return errors.New("--dataset cannot be used with a program or --input")
			}
			tables, err := j.Run(c.Context, progress.New(c.App.ErrWriter))
			if err != nil {
				return err
			}
			return show(c, table.Document{Tables: tables}, format)
		},
	}
}

func runProgram(c *cli.Context, source, input string, format table.Format) error {
	program, err := algolisp.Parse(source)
	if err != nil {
		return err
	}
	in, err := algolisp.ParseInput([]byte(input))
	if err != nil {
		return fmt.Errorf("--input: %w", err)
	}
	result, err := algolisp.Evaluate(program, in.Args(), in)
	if err != nil {
		return err
	}
	if format == table.Terminal {
		_, err = fmt.Fprintln(c.App.Writer, table.Printable(algolisp.Format(result)))
		return err
	}
	return printRun(c, format, program, result)
}

// printRun prints a program with its result, which may be nil. As JSON the
// result is a JSON value, with every digit.
func printRun(c *cli.Context, format table.Format, program *algolisp.Tree, result algolisp.Value) error {
	fields := algolisp.Dict{{Key: algolisp.String("program"), Value: algolisp.String(program.String())}}
	t := table.Table{Name: "run", Title: "The program", Columns: []string{"program"}, Rows: [][]table.Cell{{table.Text(program.String())}}}
	if result != nil {
		fields = append(fields, algolisp.Entry{Key: algolisp.String("result"), Value: result})
		t.Columns, t.Rows[0] = append(t.Columns, "result"), append(t.Rows[0], table.Text(algolisp.Format(result)))
	}
	if format != table.JSON {
		return table.Write(c.App.Writer, format, t)
	}
	_, err := fmt.Fprintln(c.App.Writer, table.Escape(algolisp.Format(fields)))
	return err
}
