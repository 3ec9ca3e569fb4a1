package randomlexicon

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestBadSettingsAreRefused(t *testing.T) {
	draw := func(examples, programs int, p float64) error {
		_, err := Draw(rand.NewPCG(1, 2), examples, programs, p)
		return err
	}
	for _, c := range []struct {
		want string
		err  error
	}{
		{"examples", draw(0, 3, 0.5)},
		{"programs", draw(3, -1, 0.5)},
		{"p must", draw(3, 3, 0)},
		{"p must", draw(3, 3, math.NaN())},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got the error %v, want one that starts with %q", c.err, c.want)
		}
	}
}
