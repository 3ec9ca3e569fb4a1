// Package pipeline puts the experiments in order, hands distilled rankings on
// to those that need them, and saves each result.
package pipeline

import (
	"context"

	"pragrank/experiments/stability"
	"pragrank/experiments/theorem"
	"pragrank/internal/progress"
	"pragrank/internal/results"
)

// A Run is one command's work on a results folder.
type Run struct {
	Folder   *results.Folder
	Command  string // for the results' headers
	Seed     uint64
	Workers  int
	Quick    bool
	Reporter *progress.Reporter

	// Saved is the headers of the results saved so far.
	Saved []results.Header
}

// Header returns the header of one of this run's results.
func (r *Run) Header(experiment, domain string, inputs ...results.Input) results.Header {
	return results.Header{Experiment: experiment, Domain: domain, Seed: r.Seed, Quick: r.Quick, Command: r.Command, Inputs: inputs}
}

// Compute runs an experiment and saves its result, having first made sure that
// the result may replace the one in the folder.
func Compute[P, T any](r *Run, h results.Header, params P, experiment func() (T, error)) (T, error) {
	var result T
	err := r.Folder.MayReplace(h)
	if err == nil {
		result, err = experiment()
	}
	if err == nil {
		err = results.Save(r.Folder, h, params, result)
		r.Saved = append(r.Saved, h)
	}
	return result, err
}

// Theorem checks the theorem on random lexicons.
func (r *Run) Theorem(ctx context.Context, p theorem.Params) error {
	p.Seed, p.Workers = r.Seed, r.Workers
	_, err := Compute(r, r.Header("theorem", ""), p, func() (theorem.Result, error) {
		p.Progress = r.Reporter.Stage("checking the theorem")
		return theorem.Run(ctx, p)
	})
	return err
}

// Stability measures the share of orders that are stable from L1 on.
func (r *Run) Stability(ctx context.Context, p stability.Params) error {
	p.Seed, p.Workers = r.Seed, r.Workers
	_, err := Compute(r, r.Header("stability", ""), p, func() (stability.Result, error) {
		p.Progress = r.Reporter.Stage("simulating stability")
		return stability.Run(ctx, p)
	})
	return err
}
