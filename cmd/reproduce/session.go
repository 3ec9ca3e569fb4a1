package main

import (
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"pragrank/internal/pipeline"
	"pragrank/internal/progress"
	"pragrank/internal/report"
	"pragrank/internal/results"
	"pragrank/internal/table"
)

// A session is what the commands that run experiments share: the flags for the
// results folder, and the way from running to printing.
type session struct {
	reporting
	seed   uint64
	force  bool
	quick  bool
	digest bool // print the whole folder's digest, not the tables of what was saved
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

// run locks the results folder and does the work. Then it brings the folder's
// tables and figures up to date, and prints the results.
func (s *session) run(c *cli.Context, work func(*pipeline.Run) error) error {
	folder, err := results.Open(s.out)
	if err != nil {
		return err
	}
	defer folder.Close()
	folder.Force = s.force
	run := &pipeline.Run{
		Folder: folder, Command: results.Command(typedArgs(c.Context)), Seed: s.seed,
		Workers: s.options.Workers, Quick: s.quick, Reporter: progress.New(c.App.ErrWriter),
	}
	defer run.Reporter.Done()
	if err := work(run); err != nil {
		return err
	}
	run.Reporter.Stage("writing tables and figures")
	r, err := s.load(c)
	if err != nil {
		return err
	}
	if err := r.Write(c.Context, folder); err != nil {
		return err
	}
	run.Reporter.Done()
	var document table.Document
	if s.digest {
		document = r.Digest()
	} else if document, err = r.Tables(c.Context, run.Saved...); err != nil {
		return err
	}
	if err := show(c, document, s.format); err != nil {
		return err
	}
	run.Reporter.Say("tables, figures and verdicts: " + filepath.Join(s.out, report.PageFile))
	if reminder := r.Reminder(); reminder != "" && s.digest {
		run.Reporter.Say(table.Wrap(reminder, table.Width))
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
