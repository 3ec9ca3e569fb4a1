package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/study"
)

func studyCommand() *cli.Command {
	return &cli.Command{
		Name:        "study",
		Usage:       "run the paper's user study with your own participants",
		Description: "Example: reproduce study serve",
		Subcommands: []*cli.Command{
			studyPowerCommand(), studyServeCommand(), studyReportCommand(), studyParticipantsCommand(),
		},
	}
}

func recordFlag(dst *string) cli.Flag {
	flag := pathFlag(dst, "record", "the `FILE` that records the study")
	flag.DefaultText = "study/record.jsonl in --out"
	return flag
}

func recordPath(record, out string) string {
	if record == "" {
		return filepath.Join(out, "study", "record.jsonl")
	}
	return record
}

// readRecord says how to get a record if there is none.
func readRecord(path string) (study.Record, error) {
	record, err := study.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; `reproduce study serve` makes a record, and --record names another", err)
	}
	return record, err
}
