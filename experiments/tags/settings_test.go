package tags

import (
	"strings"
	"testing"
)

func TestBadSettingsAreRefused(t *testing.T) {
	run := func(folds int, methods ...string) error {
		_, err := Run(t.Context(), nil, Params{Folds: folds, Methods: methods})
		return err
	}
	for _, c := range []struct {
		want string
		err  error
	}{
		{"folds", run(0, Best)},
		{"methods needs", run(2)},
		{"methods has", run(2, Best, Best)},
		{"there is no method", run(2, "other")},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got the error %v, want one that starts with %q", c.err, c.want)
		}
	}
}
