package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"pragrank/algolisp/model"
	"pragrank/algolisp/training"
	"pragrank/experiments/tokenpairing/present"
	"pragrank/figures"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
	"pragrank/internal/table"
)

func trainCommand() *cli.Command {
	var (
		t      = training.Training{Settings: model.Defaults()}
		data   pipeline.AlgoLispData
		limit  int
		format table.Format
	)
	return &cli.Command{
		Name:  "train",
		Usage: "train one of the talk's models, or resume its training",
		Description: `The default is Model_200, narrower than the talk's (--width 512 --embedding 128 --rate 0.001).
A run that was stopped or killed resumes when its command is given again.

Example: reproduce algolisp train --tokens 300`,
		Flags: append(append(settingsFlags(&t.Settings), datasetFlags(&data)...),
			learnFromFlag(&data), limitFlag(&limit, "train on a random `N` records"),
			pathFlag(&t.Path, "model", "write the model to `FILE`, not under its name in the --out folder's models"),
			&cli.BoolFlag{Name: "force", Usage: "replace a model that is there", Destination: &t.Force},
			outFlag(&data.Out), workersFlag(&t.Workers), formatFlag(&format)),
		Action: func(c *cli.Context) error {
			if err := t.Validate(); err != nil {
				return fmt.Errorf("--%w", err)
			}
			t.Path = cmp.Or(t.Path, training.ModelPath(data.Out, t.Name()))
			t.Reporter = progress.New(c.App.ErrWriter)
			defer t.Reporter.Done()
			loss := t.Beside("-loss")
			if err := cmp.Or(mayDraw(loss, figures.PNG), t.MayWrite()); err != nil {
				return err
			}
			corpora, err := data.Corpora(c.Context, limit, t.Seed, t.Workers, t.Reporter)
			if err != nil {
				return err
			}
			m, last, err := t.Run(c.Context, corpora)
			t.Reporter.Done()
			if err != nil {
				return err
			}
			name := training.ModelName(t.Path)
			if err := writeFigure(loss, present.LossFigure(name, m), figures.PNG); err != nil {
				return err
			}
			summary := present.Trained(name, m, last)
			summary.Notes = append(summary.Notes, fmt.Sprintf("The model is in %s, and its loss curves in %s.png.", t.Path, filepath.Base(loss)))
			return show(c, table.Document{Tables: []table.Table{summary}}, format)
		},
	}
}

// settingsFlags leave their checks to Settings.Validate.
func settingsFlags(s *model.Settings) []cli.Flag {
	whole := func(dst *int, name, usage string) cli.Flag {
		return &cli.IntFlag{Name: name, Usage: usage, Value: *dst, Destination: dst}
	}
	number := func(dst *float64, name, usage string) cli.Flag {
		return &cli.Float64Flag{Name: name, Usage: usage, Value: *dst, Destination: dst}
	}
	without := func(dst *bool, name, usage string) cli.Flag {
		return &cli.BoolFlag{Name: name, Usage: usage, Action: func(_ *cli.Context, off bool) error {
			*dst = !off
			return nil
		}}
	}
	return []cli.Flag{
		whole(&s.Tokens, "tokens", "pair tokens until there are `N`; 0 for no pairing, the talk's Model_81"),
		without(&s.Attention, "no-attention", "leave out attention"),
		without(&s.Syntax, "no-syntax", "leave out the learned syntax layer"),
		without(&s.Curriculum, "no-curriculum", "do not begin with the shorter records"),
		&cli.BoolFlag{Name: "deep", Usage: "beyond the talk: two layers on each side, and a decoder that follows the tree", Destination: &s.Deep},
		&cli.BoolFlag{Name: "sharing", Usage: "beyond the talk: write a repeated part of a program once", Destination: &s.Sharing},
		whole(&s.Augment, "augment", "beyond the talk: add `N` generated records, in the real data's manner and in everyday words"),
		whole(&s.Width, "width", "give each LSTM `N` units"),
		whole(&s.Embedding, "embedding", "embed words and tokens in `N` dimensions"),
		whole(&s.Epochs, "epochs", "after the curriculum, go through the records `N` times"),
		whole(&s.Batch, "batch", "take `N` records a step; a core works on 16 of them"),
		number(&s.Rate, "rate", "Adam's `RATE` at its peak"),
		number(&s.Dropout, "dropout", "drop this `FRACTION` of the features"),
		number(&s.Decay, "decay", "shrink the weights each step by the rate times this `FACTOR`"),
		seedFlag(&s.Seed),
	}
}

func limitFlag(dst *int, usage string) cli.Flag {
	flag := intFlag(dst, "limit", 1, 100_000_000, usage)
	flag.DefaultText = "all"
	return flag
}
