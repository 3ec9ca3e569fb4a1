package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/external"
	"pragrank/game"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
	"pragrank/internal/recipe"
	"pragrank/rsa"
)

// An exporter is the flags of export.
type exporter struct {
	choice
	pipeline.Run
	pipeline.Prompting
	out string
}

func exportCommand() *cli.Command {
	var e exporter
	return &cli.Command{
		Name:  "export",
		Usage: "write a domain's lexicon, logs and prompts for Python and other languages",
		Description: `It writes to export/DOMAIN in --out. lexicon.csv and lexicon.npy have a row for each example and
a column for each program, and log.csv a row for each turn. prompts.jsonl has all that replay, with
the same flags, asks of --predictions: add "top" to each line.

Example: reproduce export --domain regex`,
		Flags: slices.Concat(e.domainFlags(), e.logFlags(), promptingFlags(&e.Prompting),
			[]cli.Flag{outFlag(&e.out), seedFlag(&e.Seed)}),
		Action: func(c *cli.Context) error {
			e.Reporter = progress.New(c.App.ErrWriter)
			defer e.Reporter.Done()
			subjects, err := e.subjects(c, e.Reporter)
			for i := 0; i < len(subjects) && err == nil; i++ {
				err = e.write(c, subjects[i])
			}
			return err
		},
	}
}

func (e *exporter) write(c *cli.Context, s *catalog.Subject) error {
	export, err := e.Export(c.Context, s, e.Prompting)
	if err != nil {
		return err
	}
	dir := filepath.Join(e.out, "export", s.Domain.Name())
	names, err := export.Write(c.Context, dir, e.Files()...)
	if err != nil {
		return err
	}
	e.Reporter.Done()
	for _, name := range names {
		_, failed := fmt.Fprintln(c.App.Writer, filepath.Join(dir, name))
		err = errors.Join(err, failed)
	}
	e.describe(export, dir)
	return err
}

// describe says what the files hold, and how to replay them.
func (e *exporter) describe(export external.Export, dir string) {
	spokenBy := func(source game.Source) (names []string) {
		for _, log := range export.Logs {
			if log.Source == source {
				names = append(names, log.Name)
			}
		}
		return names
	}
	if simulated := spokenBy(game.Simulated); len(simulated) > 0 {
		e.Reporter.Say("the conditions " + strings.Join(simulated, ", ") + " are simulated speakers, not people")
	}
	if len(spokenBy(game.Human)) > 0 {
		e.Reporter.Say("these are other people's data, published without a licence: do not pass them on")
	}
	replay := "reproduce replay --lexicon " + recipe.Quote(filepath.Join(dir, external.LexiconFile))
	if export.Domain.Lexicon().Alternatives() == rsa.UnusedExamples {
		replay += " --alternatives unused"
	}
	if len(export.Logs) == 0 {
		e.Reporter.Say("there is no log of people, and so no prompt; give --log, or --simulated")
	} else {
		replay += " --log " + recipe.Quote(filepath.Join(dir, external.LogFile))
	}
	e.Reporter.Say(fmt.Sprintf("%d prompts; to replay the files: %s", len(export.Prompts), replay))
}
