package solve

import (
	"strings"
	"testing"
)

func TestBadSettingsAreRefused(t *testing.T) {
	if _, err := new(Task).Solve(0); err == nil || !strings.HasPrefix(err.Error(), "beam") {
		t.Errorf("got the error %v, want one about the beam", err)
	}
}
