package main

import (
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"pragrank/domains/custom"
	"pragrank/experiments/study/present"
	"pragrank/figures"
	"pragrank/harness/catalog"
	"pragrank/internal/owned"
	"pragrank/internal/table"
	"pragrank/section"
)

func studyReportCommand() *cli.Command {
	var (
		out, record string
		format      table.Format
		o           = catalog.Options()
	)
	return &cli.Command{
		Name:  "report",
		Usage: "turn the record into Figure 5, and into a log that replay reads",
		Description: `It may be run while the study is being served.

Example: reproduce study report --format markdown`,
		Flags: []cli.Flag{
			recordFlag(&record), outFlag(&out), formatFlag(&format),
			levelFlag(&o.Level),
		},
		Action: func(c *cli.Context) error {
			record = recordPath(record, out)
			document, err := reportStudy(record, filepath.Join(out, "study"), o)
			if err != nil {
				return err
			}
			return show(c, document, format)
		},
	}
}

// reportStudy writes a record's Figure 5, and its log for replay, into dir. It
// returns the tables, with notes that say where the files are.
func reportStudy(path, dir string, o section.Options) (table.Document, error) {
	record, err := readRecord(path)
	if err != nil {
		return table.Document{}, err
	}
	tables, figure, err := present.Record(record, o)
	if err != nil {
		return table.Document{}, fmt.Errorf("%s: %w", path, err)
	}
	stem := filepath.Join(dir, "figure5")
	log := owned.File{Path: "log.csv", Content: present.Log(record),
		Ours: func(file []byte) bool { return present.IsEarlierLog(file, record) }}
	if err := mayDraw(stem, figures.Formats()...); err != nil {
		return table.Document{}, err
	}
	if err := owned.Open(dir, ".written", path).Write(log); err != nil {
		return table.Document{}, err
	}
	domain := "--domain " + record.Settings.Domain.Name
	if record.Settings.Domain.Name == custom.Name {
		domain = "--patterns FILE"
	}
	replay := fmt.Sprintf("reproduce replay %s --log %s --out %s",
		domain, filepath.Join(dir, log.Path), filepath.Join(dir, "replay"))
	notes := []string{"Figure 5: " + stem + ".png, .svg and .pdf", "To replay the log: " + replay}
	if record.Settings.Domain.Name == custom.Name {
		notes = append(notes, "FILE is the study's list of patterns. Add its --strings or --seed, if it had one.")
	}
	return table.Document{Tables: tables, Notes: notes}, writeFigure(stem, figure, figures.Formats()...)
}
