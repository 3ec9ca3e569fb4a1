package main

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
)

func talkCommand() *cli.Command {
	var (
		s      session
		t      = pipeline.Talk{Repeats: 3}
		e      = pipeline.Evaluation{Params: tokenpairing.Defaults()}
		chosen model.Settings
	)
	suited := func(dst *int, name string, most int, usage string) cli.Flag {
		flag := intFlag(dst, name, 1, most, usage)
		flag.DefaultText = "what suits the data"
		return flag
	}
	return &cli.Command{
		Name:  "talk",
		Usage: "train and judge the talk's five models, and make its tables and verdicts",
		Description: `From the dev split this takes about an hour of CPU. From the train split, which the talk's accuracies
need, it takes many hours. The same command resumes, and keeps the models that are done.

Example: reproduce algolisp talk --learn-from dev`,
		Flags: slices.Concat(datasetFlags(&t.Data), []cli.Flag{
			learnFromFlag(&t.Data),
			intFlag(&t.Repeats, "repeats", 1, 100, "train each model from `N` seeds"),
			suited(&chosen.Width, "width", model.MaxWidth, "give each LSTM `N` units"),
			suited(&chosen.Embedding, "embedding", model.MaxWidth, "embed words and tokens in `N` dimensions"),
			suited(&chosen.Epochs, "epochs", 1000, "after the curriculum, go through the records `N` times"),
			limitFlag(&e.Limit, "judge on a random `N` records of each split"),
		}, s.flags()),
		Action: func(c *cli.Context) (err error) {
			t.Data.Out, t.Seed, t.Force, t.Workers = s.out, s.seed, s.force, s.options.Workers
			t.Adjust = func(to *model.Settings) {
				to.Width, to.Embedding = cmp.Or(chosen.Width, to.Width), cmp.Or(chosen.Embedding, to.Embedding)
				to.Epochs = cmp.Or(chosen.Epochs, to.Epochs)
			}
			reporter := progress.New(c.App.ErrWriter)
			e.Data = t.Data
			e.Models, err = t.Train(c.Context, reporter)
			if reporter.Done(); err != nil {
				return err
			}
			return s.run(c, func(run *pipeline.Run) error { return run.Evaluate(c.Context, e) }, e.Models...)
		},
	}
}
