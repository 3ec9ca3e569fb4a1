package tokenpairing

import (
	"strings"
	"testing"
)

func TestBadSettingsAreRefused(t *testing.T) {
	run := func(p Params) error {
		_, err := Run(t.Context(), "", nil, nil, p, 1, nil)
		return err
	}
	for _, c := range []struct {
		want string
		err  error
	}{
		{"beam", run(Params{})},
		{"beam", run(Params{Beam: -1})},
		{"limit", run(Params{Beam: 1, Limit: -1})},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got the error %v, want one that starts with %q", c.err, c.want)
		}
	}
}
