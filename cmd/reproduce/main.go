// Reproduce rebuilds the paper "Amortizing Pragmatic Program Synthesis with
// Rankings", and lets researchers try their own methods against it. Its main job is
//
//	reproduce all
//
// which replays the human logs, runs the simulations, prints the comparison
// tables and writes figures and a report to the folder out. Run reproduce
// --help for the other commands.
//
// Results go to standard output; progress and warnings to standard error. The
// exit status is 0 when done, 1 when a check failed, and 2 for anything else.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"pragrank/internal/progress"
	"pragrank/internal/version"
)

func commands() []*cli.Command {
	return []*cli.Command{
		allCommand(),
		replayCommand(),
		theoremCommand(),
		stabilityCommand(),
		distillCommand(),

		scaleCommand(),
		reportCommand(),
		claimsCommand(),
		compareCommand(),
		checkCommand(),
		dataCommand(),
		exportCommand(),
		synthCommand(),
		explainCommand(),
		studyCommand(),
		algolispCommand(),
		tagsCommand(),
		completionCommand(),
	}
}

func main() {
	// A closed pipe then fails a write, where it would kill a run half way.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// errCheckFailed marks a check that ran and failed, as against one that could not run.
var errCheckFailed = errors.New("check failed")

// run runs a command line and returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	stderr = progress.Escaping(stderr)
	app := &cli.App{
		Name:    "reproduce",
		Usage:   `rebuild "Amortizing Pragmatic Program Synthesis with Rankings", and try your own methods`,
		Version: version.String(),
		Reader:  stdin, Writer: stdout, ErrWriter: stderr,

		Commands:                  commands(),
		Action:                    needsCommand,
		EnableBashCompletion:      true,
		DisableSliceFlagSeparator: true,                         // names such as 3,2,CG hold commas
		ExitErrHandler:            func(*cli.Context, error) {}, // only main exits
		OnUsageError:              usageError,
	}
	prepare(app.Commands)
	ctx = context.WithValue(ctx, argsKey{}, args)
	ordered, err := flagsFirst(app.Commands, args)
	if err == nil {
		err = app.RunContext(ctx, append([]string{app.Name}, ordered...))
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		err = errors.New("interrupted")
	}
	fmt.Fprintln(stderr, "reproduce:", err)
	if errors.Is(err, errCheckFailed) {
		return 1
	}
	tellCI(args, err)
	return 2
}
