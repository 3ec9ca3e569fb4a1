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
	"pragrank/experiments/explain/present"
	"pragrank/figures"
	"pragrank/harness/catalog"
	"pragrank/internal/progress"
	"pragrank/internal/table"
	"pragrank/internal/tuned"
)

func explainCommand() *cli.Command {
	var (
		l        live
		format   table.Format
		rankings = catalog.ListenerNames(func(l catalog.Listener) bool { return l.Distilled() && !l.Method.NeedsGrammar })
	)
	return &cli.Command{
		Name:      "explain",
		Usage:     "show RSA's matrices for a small lexicon, turn by turn",
		ArgsUsage: "[EXAMPLE ...]",
		Description: `It prints M, L0, S1, L1 and a global ranking before each example and after the last, and draws
them as heat maps. Without --lexicon or --patterns it uses four regexes and the strings 0, 01, 10,
001 and 0011.

Example: reproduce explain 001`,
		Flags: slices.Concat(l.domainFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "listener", Usage: "the global `RANKING` to show: " + strings.Join(rankings, ", ") + " (default: single, or your --ranking)"},
			l.rankingFlag(), notFlag(), outFlag(&l.Dir), seedFlag(&l.Seed), formatFlag(&format),
		}),
		Action: func(c *cli.Context) error {
			names, err := l.chosen(c)
			if err != nil {
				return err
			}
			name := append(names, distill.Single.Name)[0]
			switch {
			case len(names) > 1:
				return errors.New("--listener and --ranking: explain shows one global ranking")
			case len(l.Rankings) == 0 && !slices.Contains(rankings, tuned.Parse(name).Base):
				return notAmong("listener", name, rankings)
			}
			if l.Subject, err = l.smallSubject(c); err != nil {
				return err
			}
			l.Reporter = progress.New(c.App.ErrWriter)
			ranked, err := l.Ranker(c.Context, name)
			if err != nil {
				return err
			}
			result, err := explain.Run(l.Subject.Domain, name, ranked, typedExamples(c))
			if err != nil {
				return err
			}
			if err := show(c, present.Tables(result, format), format); err != nil {
				return err
			}
			stem := filepath.Join(l.Dir, "explain", "heat-maps")
			if err := writeFigure(stem, present.HeatMaps(result), figures.Formats()...); err != nil {
				return err
			}
			fmt.Fprintf(c.App.ErrWriter, "heat maps: %s.png, .svg and .pdf\n", stem)
			return nil
		},
	}
}

// smallSubject returns the user's lexicon, if it is small enough to show, or else the built-in one.
func (ch *choice) smallSubject(c *cli.Context) (*catalog.Subject, error) {
	switch {
	case len(ch.Domains) > 0:
		return nil, fmt.Errorf("--domain %s is too large to show: explain takes a --lexicon of at most %d programs and %d examples",
			ch.Domains[0], explain.MaxPrograms, explain.MaxExamples)
	case ch.Lexicon != "" || ch.Patterns != "" || ch.Strings != "":
		s, err := ch.subject(c, "")
		if err != nil {
			return nil, err
		}
		return s, explain.Check(s.Domain.Lexicon())
	case c.IsSet("ranking") || c.IsSet("alternatives"):
		return nil, errors.New("--ranking and --alternatives need --lexicon")
	}
	return &catalog.Subject{Domain: explain.Small()}, nil
}
