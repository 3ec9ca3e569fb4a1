package pipeline

import (
	"context"

	"pragrank/experiments/tags"
	"pragrank/internal/results"
	"pragrank/replaydata"
)

// Tags cross-validates the prediction of Codeforces problems' tags.
func (r *Run) Tags(ctx context.Context, store replaydata.Store, p tags.Params) error {
	problems, err := tags.Load(ctx, store)
	if err != nil {
		return err
	}
	var inputs []results.Input
	for _, f := range tags.Files() {
		inputs = append(inputs, results.Input{Name: f.Name(), SHA256: f.SHA256})
	}
	p.Seed, p.Workers = r.Seed, r.Workers
	_, err = Compute(r, r.Header("tags", "", inputs...), p, func() (tags.Result, error) {
		p.Progress = r.Reporter.Stage("cross-validating")
		return tags.Run(ctx, problems, p)
	})
	return err
}
