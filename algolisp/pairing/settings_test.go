package pairing

import (
	"strings"
	"testing"
)

func TestBadSettingsAreRefused(t *testing.T) {
	if _, err := Learn(t.Context(), nil, -1); err == nil || !strings.HasPrefix(err.Error(), "size") {
		t.Errorf("got the error %v, want one about the size", err)
	}
}
