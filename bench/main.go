// Bench times pragrank and a vectorised NumPy version of the same computations
// in turn, and prints the ratios beside their targets. docs/speed.md has the method.
//
//	go run ./bench --data DIR [--python PROGRAM] [--job PREFIX]...
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"

	"github.com/urfave/cli/v2"

	"pragrank/internal/kernel"
	"pragrank/internal/table"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, os.Stderr, os.Args)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, stdout, stderr io.Writer, args []string) error {
	app := &cli.App{
		Name:            "bench",
		Usage:           "time pragrank beside the NumPy baseline",
		UsageText:       "go run ./bench --data DIR --job theorem --job turn/animals",
		HideHelpCommand: true,
		Writer:          stdout,
		ErrWriter:       stderr,
		OnUsageError:    func(_ *cli.Context, err error, _ bool) error { return err },
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "data", EnvVars: []string{"REPRODUCE_DATA"}, Usage: "the `DIR` that 'reproduce data fetch' filled, for the turn and dataset jobs"},
			&cli.StringFlag{Name: "python", Value: "python3", Usage: "a Python `PROGRAM` that has NumPy"},
			&cli.StringSliceFlag{Name: "job", Value: cli.NewStringSlice("turn", "dataset", "theorem", "stability", "scorer-step", "training-gflop"), Usage: "run the jobs whose names start with `PREFIX`"},
			&cli.StringFlag{Name: "kernels", Usage: "hold both sides to the instructions of `PATH`, such as avx2"},
			&cli.IntFlag{Name: "rounds", Value: 2, Usage: "run each side `N` times, and keep its best"},
			&cli.StringFlag{Name: "format", Value: string(table.Terminal), Usage: "table, markdown, csv, json or latex"},
		},
		Action: bench,
	}
	return app.RunContext(ctx, args)
}

func bench(c *cli.Context) error {
	if c.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; choose jobs with --job", c.Args().First())
	}
	format, err := table.ParseFormat(c.String("format"))
	if err != nil {
		return fmt.Errorf("--format: %w", err)
	}
	r := race{python: python{program: c.String("python")}, data: c.String("data"), rounds: c.Int("rounds"), cores: runtime.GOMAXPROCS(0), progress: c.App.ErrWriter}
	if r.rounds < 1 || r.rounds > 100 {
		return errors.New("--rounds must be from 1 to 100")
	}
	if c.IsSet("kernels") {
		path, err := parsePath(c.String("kernels"))
		if err != nil {
			return err
		}
		defer kernel.Use(path)()
		r.python.limits = numpyLimits(path, runtime.GOARCH)
	}
	groups, err := chooseJobs(c.Context, r.data, c.StringSlice("job"))
	if err != nil {
		return err
	}
	numpy, err := r.python.numpyVersion(c.Context)
	if err != nil {
		return err
	}
	var outcomes []outcome
	for _, g := range groups {
		found, err := r.run(c.Context, g)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, found...)
	}
	if r.python.limits != nil {
		numpy += ", held to the same instructions"
	}
	about := fmt.Sprintf("%s on %s/%s with %s kernels; NumPy %s; cores: %d; best of %d.",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, kernel.Active(), numpy, r.cores, r.rounds)
	return table.Document{Notes: []string{about}, Tables: tables(outcomes, r.cores)}.Write(c.App.Writer, format)
}
