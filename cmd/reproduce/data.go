package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/internal/progress"
	"pragrank/internal/table"
	"pragrank/replaydata"
)

func dataCommand() *cli.Command {
	return &cli.Command{
		Name:  "data",
		Usage: "download or check the public data",
		Description: `Other commands download what they need on first use. These get it all beforehand, and check it.

Example: reproduce data fetch`,
		Subcommands: []*cli.Command{
			dataSubcommand("fetch", "download each pinned file that is missing or altered",
				"Example: reproduce data fetch --data public-data", fetchData),
			dataSubcommand("verify",
				"check each pinned file against its SHA-256, and exit with 1 if any is altered, or needed and missing",
				"Example: reproduce data verify --data public-data", verifyData),
		},
	}
}

// dataSubcommand runs a job that returns the state of each pinned file, and
// prints the states. A job that fails as a check still returns them.
func dataSubcommand(name, usage, description string, job func(*cli.Context, replaydata.Store) ([]string, error)) *cli.Command {
	var (
		store  replaydata.Store
		format table.Format
	)
	return &cli.Command{
		Name: name, Usage: usage, Description: description,
		Flags: append(storeFlags(&store), formatFlag(&format)),
		Action: func(c *cli.Context) error {
			folder, err := store.Folder()
			if err != nil {
				return err
			}
			states, err := job(c, store)
			if err != nil && !errors.Is(err, errCheckFailed) {
				return err
			}
			return errors.Join(show(c, table.Document{Tables: []table.Table{filesTable(folder, states)}}, format), err)
		},
	}
}

// absent is the state of a missing file that a folder is whole without.
const absent = "absent (optional)"

// unneeded reports whether a file's fault is only that it is absent.
func unneeded(f replaydata.File, fault error) bool {
	return f.Source.OnlyFor != "" && errors.Is(fault, fs.ErrNotExist)
}

func fetchData(c *cli.Context, store replaydata.Store) (states []string, err error) {
	reporter := progress.New(c.App.ErrWriter)
	defer reporter.Done()
	store.Say = reporter.Say
	files := replaydata.Files()
	for i, f := range files {
		reporter.Update("fetching the public data", i, len(files))
		downloaded, err := store.Fetch(c.Context, f)
		switch {
		case err != nil && c.Err() == nil && unneeded(f, store.Verify(f)):
			reporter.Warn(fmt.Sprintf("%v; only %s needs it", err, f.Source.OnlyFor))
			states = append(states, absent)
		case err != nil:
			return nil, err
		case downloaded:
			states = append(states, "fetched")
		default:
			states = append(states, "ok")
		}
	}
	return states, nil
}

func verifyData(_ *cli.Context, store replaydata.Store) (states []string, failure error) {
	for _, f := range replaydata.Files() {
		switch err := store.Verify(f); {
		case err == nil:
			states = append(states, "ok")
			continue
		case unneeded(f, err):
			states = append(states, absent)
			continue
		case errors.Is(err, fs.ErrNotExist):
			states = append(states, "missing")
		case errors.Is(err, replaydata.ErrAltered):
			states = append(states, "altered")
		default:
			return nil, err
		}
		if failure == nil {
			failure = fmt.Errorf("%w: %s is %s; `reproduce data fetch` with the same flags downloads what is not ok", errCheckFailed, f.Name(), states[len(states)-1])
		}
	}
	return states, failure
}

func filesTable(folder string, states []string) table.Table {
	t := table.Table{Name: "data", Title: "The public data in " + folder, Columns: []string{"file", "state"}}
	for i, f := range replaydata.Files() {
		t.Add(table.Text(f.Name()), table.Text(states[i]))
		if credit := fmt.Sprintf("%s/%s: %s.", f.Source.Owner, f.Source.Repository, f.Source.Credit); !slices.Contains(t.Notes, credit) {
			t.Notes = append(t.Notes, credit)
		}
	}
	return t
}
