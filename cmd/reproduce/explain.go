package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/distill"
	"pragrank/experiments/explain"
	"pragrank/internal/figurefile"
	"pragrank/internal/pipeline"
	"pragrank/internal/report/illustrations"
	"pragrank/internal/table"
)

func explainCommand() *cli.Command {
	var (
		l        live
		format   table.Format
		rankings = []string{distill.Single, distill.Anneal, distill.Averaged}
	)
	return &cli.Command{
		Name:      "explain",
		Usage:     "show RSA's matrices for a small lexicon, turn by turn",
		ArgsUsage: "[EXAMPLE ...]",
		Description: `It prints M, L0, S1, L1 and a global ranking before each example and after the last, and draws
them as heat maps. Without --lexicon it uses four regexes and the strings 0, 01, 10, 001 and 0011.

Example: reproduce explain 001`,
		Flags: slices.Concat(l.domainFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "listener", Usage: "the global `RANKING` to show: " + strings.Join(rankings, ", ") + " (default: single, or your --ranking)"},
			l.rankingFlag(), outFlag(&l.shelf.Dir), seedFlag(&l.shelf.Seed), formatFlag(&format),
		}),
		Action: func(c *cli.Context) (err error) {
			names := l.chosen(c)
			name := append(names, distill.Single)[0]
			switch {
			case len(names) > 1:
				return errors.New("--listener and --ranking: explain shows one global ranking")
			case len(l.Rankings) == 0 && !slices.Contains(rankings, name):
				return notAmong("listener", name, rankings)
			}
			if l.shelf.Subject, err = l.smallSubject(c); err != nil {
				return err
			}
			ranked, err := l.shelf.Ranker(c.Context, name)
			if err != nil {
				return err
			}
			result, err := explain.Run(l.shelf.Subject.Domain, name, ranked, c.Args().Slice())
			if err != nil {
				return err
			}
			if err := show(c, illustrations.Tables(result, format), format); err != nil {
				return err
			}
			stem := filepath.Join(l.shelf.Dir, "explain", "heat-maps")
			if err := figurefile.Write(c.Context, stem, illustrations.HeatMaps(result)); err != nil {
				return err
			}
			fmt.Fprintf(c.App.ErrWriter, "heat maps: %s.png, .svg and .pdf\n", stem)
			return nil
		},
	}
}

// smallSubject returns the user's lexicon, if it is small enough to show, or else the built-in one.
func (ch *choice) smallSubject(c *cli.Context) (*pipeline.Subject, error) {
	switch {
	case len(ch.Domains) > 0:
		return nil, fmt.Errorf("--domain %s is too large to show: explain takes a --lexicon of at most %d programs and %d examples",
			ch.Domains[0], explain.MaxPrograms, explain.MaxExamples)
	case ch.Lexicon != "":
		s, err := ch.subject(c, "")
		if err != nil {
			return nil, err
		}
		return s, explain.Check(s.Domain.Lexicon())
	case c.IsSet("ranking") || c.IsSet("alternatives"):
		return nil, errors.New("--ranking and --alternatives need --lexicon")
	}
	return &pipeline.Subject{Domain: explain.Small()}, nil
}
