package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/harness/report"
	"pragrank/harness/store"
	"pragrank/internal/progress"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
)

// A session is what the commands that run experiments share: the flags for the
// results folder, and the way from running to printing.
type session struct {
	reporting
	seed    uint64
	force   bool
	quick   bool
	summary bool // print each experiment's main table and the verdicts, not all the tables
}

func (s *session) flags() []cli.Flag {
	return append([]cli.Flag{
		seedFlag(&s.seed),
		&cli.BoolFlag{Name: "force", Usage: "let quick or simulated results replace full or human ones", Destination: &s.force},
	}, s.reportingFlags()...)
}

func (s *session) quickFlag() cli.Flag {
	return &cli.BoolFlag{Name: "quick", Usage: "shrink the slow parts, and say so on every output", Destination: &s.quick}
}

// run locks the results folder and does the work, which reads the input files.
// Then it brings the folder's tables and figures up to date, and prints what the
// work made, or with no work all that the folder has.
func (s *session) run(c *cli.Context, work func(*pipeline.Run) error, inputs ...string) error {
	folder, err := store.Open(c.Context, s.out, inputs...)
	if err != nil {
		return err
	}
	defer folder.Close()
	reporter := progress.New(c.App.ErrWriter)
	defer reporter.Done()
	folder.Force, folder.Say = s.force, reporter.Say
	run := &pipeline.Run{Folder: folder, Reporter: reporter, Conditions: catalog.Conditions{
		Command: recipe.Command(typedArgs(c.Context)), Seed: s.seed, Quick: s.quick, Workers: s.options.Workers,
	}}
	if work != nil {
		if err := folder.Foresee(section.MetricsFile, report.PageFile); err != nil {
			return err
		}
		if err := work(run); err != nil {
			return errors.Join(err, s.catchUp(c, run))
		}
	}
	r, err := s.publish(c, run)
	if err == nil && work != nil {
		r, err = r.Of(c.Context, run.Parts)
	}
	if err != nil {
		return err
	}
	reporter.Done()
	return s.print(c, r, reporter)
}

// publish reports on the whole folder, and writes that report into it.
func (s *session) publish(c *cli.Context, run *pipeline.Run) (*report.Report, error) {
	run.Reporter.Stage("writing tables and figures")
	parts, err := run.Folder.Results()
	if err != nil {
		return nil, err
	}
	r, err := report.New(c.Context, parts, s.options)
	if err != nil {
		return nil, err
	}
	files, err := r.Files(c.Context)
	if err != nil {
		return nil, err
	}
	return r, run.Folder.Publish(files)
}

// publishInterim writes a report of what there is so far.
func (s *session) publishInterim(c *cli.Context, run *pipeline.Run) error {
	early := *s
	early.options.Against = "" // that listener may be yet to come
	_, err := early.publish(c, run)
	if err == nil {
		run.Reporter.Say("a first report, without the trained rankings, is in " + filepath.Join(s.out, report.PageFile))
	}
	return err
}

// catchUp keeps the derived files in step with what a failed run did save. After Ctrl-C nobody wants to wait.
func (s *session) catchUp(c *cli.Context, run *pipeline.Run) (err error) {
	switch {
	case len(run.Parts) == 0:
	case c.Err() != nil:
		run.Reporter.Say("`reproduce report` brings the tables and figures up to date with what was saved")
	default:
		_, err = s.publish(c, run)
	}
	return err
}

func (s *session) print(c *cli.Context, r *report.Report, reporter *progress.Reporter) error {
	document := r.Tables()
	if s.summary {
		document = r.Summary()
	}
	if err := show(c, document, s.format); err != nil {
		return err
	}
	reporter.Say("tables, figures and verdicts: " + filepath.Join(s.out, report.PageFile))
	if reminder := r.Reminder(); reminder != "" && s.summary {
		reporter.Say(table.Wrap(reminder, table.Width))
	}
	return nil
}

// show prints a document. CSV has no place for its notes, so they go to standard error.
func show(c *cli.Context, document table.Document, format table.Format) error {
	if format == table.CSV {
		for _, note := range document.Notes {
			fmt.Fprintln(c.App.ErrWriter, note)
		}
	}
	if err := document.Write(c.App.Writer, format); err != nil {
		return fmt.Errorf("printing: %w", err)
	}
	return nil
}
