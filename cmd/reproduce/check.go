package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/harness/check"
	"pragrank/harness/store"
	"pragrank/internal/atomicfile"
	"pragrank/internal/owned"
	"pragrank/internal/table"
	"pragrank/section"
)

// A gate is the flags of check.
type gate struct {
	reporting
	check.Options
	baseline, junit, summary string
	update, all              bool
}

func checkCommand() *cli.Command {
	var g gate
	var tolerance float64
	toleranceFlag := numberFlag(&tolerance, "tolerance", 0, 1, "let trained rankings and your own fall by `FRACTION`")
	slowdownFlag := numberFlag(&g.Slowdown, "slowdown", 1, 1000, "also fail if a timing grows by more than `FACTOR`")
	baselineFlag := pathFlag(&g.baseline, "baseline", "the `FILE` to hold the run to")
	toleranceFlag.DefaultText, slowdownFlag.DefaultText, baselineFlag.DefaultText = "their measured spread, and 0", "never", "the embedded reference"
	return &cli.Command{
		Name:  "check",
		Usage: "fail, with status 1, if the stored results lost accuracy against a baseline",
		Description: `Deterministic metrics may not move, trained ones may fall by their spread over seeds, and
your own rankings may only rise. Curves are held at every turn.

Example: reproduce check --baseline baseline.json --junit check.xml`,
		Flags: append([]cli.Flag{
			baselineFlag,
			&cli.BoolFlag{Name: "update", Usage: "write the run's metrics to --baseline, and check nothing", Destination: &g.update},
			onlyFlag(&g.Only), toleranceFlag, slowdownFlag,
			&cli.BoolFlag{Name: "all", Usage: "list every metric, not only the failures", Destination: &g.all},
			pathFlag(&g.junit, "junit", "write JUnit XML to `FILE`"),
			pathFlag(&g.summary, "summary", "append Markdown to `FILE`, such as $GITHUB_STEP_SUMMARY"),
		}, g.folderFlags()...),
		Action: func(c *cli.Context) error {
			if c.IsSet(toleranceFlag.Name) {
				g.Tolerance = &tolerance
			}
			if g.update && g.baseline == "" {
				return errors.New("--update needs --baseline FILE, the file to write")
			}
			if err := g.checkPaths(); err != nil {
				return err
			}
			r, err := g.load(c)
			if err != nil {
				return err
			}
			if g.update {
				return g.write(c, r.Measured())
			}
			return g.check(c, r.Measured())
		},
	}
}

// checkPaths refuses to write over the baseline, the results or a user's file, and
// to hold the results to a file that is made from them.
func (g *gate) checkPaths() error {
	flags, paths := []string{"--baseline", "--junit", "--summary"}, []string{g.baseline, g.junit, g.summary}
	for i, path := range paths {
		if path == "" {
			continue
		}
		if store.Holds(g.out, path) {
			return fmt.Errorf("%s %s is one of the files of the results; name another", flags[i], path)
		}
		same := func(other string) bool {
			return filepath.Clean(other) == filepath.Clean(path) || owned.Same(other, path)
		}
		if j := slices.IndexFunc(paths[:i], same); j >= 0 {
			return fmt.Errorf("%s and %s both name %s", flags[j], flags[i], path)
		}
	}
	if g.junit == "" {
		return nil
	}
	return owned.MayReplace(g.junit, check.IsJUnit)
}

func (g *gate) write(c *cli.Context, run []section.Measured) error {
	b, err := check.Update(c.Context, g.baseline, run, g.Only)
	if err == nil {
		fmt.Fprintf(c.App.ErrWriter, "wrote %d metrics to %s\n", b.Len(), g.baseline)
	}
	return err
}

func (g *gate) check(c *cli.Context, run []section.Measured) (err error) {
	var b check.Baseline
	if g.baseline == "" {
		b = check.Reference(run, g.Only)
	} else if b, err = check.Read(c.Context, g.baseline, run); err != nil {
		return err
	}
	outcome, err := b.Check(run, g.Options)
	if err != nil {
		return err
	}
	if err := errors.Join(g.writeForCI(outcome), show(c, outcome.Document(g.format, g.all), g.format)); err != nil {
		return err
	}
	if failed, checked := outcome.Counts(); failed > 0 {
		return fmt.Errorf("%w: %d of %d metrics", errCheckFailed, failed, checked)
	}
	return nil
}

func (g *gate) writeForCI(outcome check.Outcome) error {
	if g.junit != "" {
		if err := atomicfile.Write(g.junit, outcome.WriteJUnit); err != nil {
			return err
		}
	}
	if g.summary == "" {
		return nil
	}
	f, err := os.OpenFile(g.summary, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	err = outcome.Document(table.Markdown, g.all).Write(f, table.Markdown)
	_, blankErr := fmt.Fprintln(f) // before whatever is appended next
	return errors.Join(err, blankErr, f.Close())
}
