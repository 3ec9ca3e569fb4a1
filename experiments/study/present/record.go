package present

import (
	"errors"

	"pragrank/experiments/study"
	"pragrank/figures"
	"pragrank/internal/table"
	"pragrank/section"
)

// Record returns the tables and Figure 5 of a study with people.
func Record(record study.Record, o section.Options) ([]table.Table, figures.Figure, error) {
	a := analysis{record.Result(), o}
	if len(a.Trials) == 0 {
		return nil, figures.Figure{}, errors.New("no participant has begun yet")
	}
	return a.tables(), a.figure(a.caption()), nil
}
