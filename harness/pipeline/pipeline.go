// Package pipeline runs experiments for a command: it loads what the flags chose,
// hands distilled rankings on to those that need them, and stores each result
// with its recipe. It draws nothing, and prints only progress.
package pipeline

import (
	"context"

	"pragrank/harness/catalog"
	"pragrank/harness/store"
	"pragrank/internal/progress"
)

// A Run is one command's work on a results folder.
type Run struct {
	catalog.Conditions
	Folder   *store.Folder
	Reporter *progress.Reporter

	// Parts is what the command has made or reused. It shows these, and no others of the folder.
	Parts []catalog.Part
}

func (r *Run) add(parts ...catalog.Part) {
	r.Folder.Add(parts...)
	r.Parts = append(r.Parts, parts...)
}

// Do runs jobs and saves their results. It refuses at the start if the folder would not take one.
func (r *Run) Do(ctx context.Context, jobs ...catalog.Job) error {
	for _, job := range jobs {
		if err := r.Folder.Admit(job.Recipe); err != nil {
			return err
		}
	}
	for _, job := range jobs {
		data, err := job.Run(ctx, r.Reporter.Stage(job.Stage))
		if err != nil {
			return err
		}
		r.add(catalog.Split(job.Recipe, data)...)
		if err := r.Folder.Save(); err != nil {
			return err
		}
	}
	return nil
}

// admit asks the folder whether it takes the experiments' results on the subjects.
func (r *Run) admit(subjects []*catalog.Subject, experiments ...string) error {
	for _, s := range subjects {
		for _, experiment := range experiments {
			if err := r.Folder.Admit(r.Recipe(experiment, s.Domain.Name(), nil)); err != nil {
				return err
			}
		}
	}
	return nil
}
