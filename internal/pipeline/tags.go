package pipeline

import (
	"context"

	"pragrank/experiments/tags"
	"pragrank/replaydata"
)

// Tags cross-validates the prediction of Codeforces problems' tags.
func (r *Run) Tags(ctx context.Context, store replaydata.Store, p tags.Params) error {
	problems, err := tags.Load(ctx, store)
	if err != nil {
		return err
	}
	p.Seed, p.Workers = r.Seed, r.Workers
	_, err = Compute(r, r.Header("tags", "", pinnedInputs(tags.Files())...), p, func() (tags.Result, error) {
		p.Progress = r.Reporter.Stage("cross-validating")
		return tags.Run(ctx, problems, p)
	})
	return err
}
