package model

import (
	"strings"
	"testing"

	"pragrank/algolisp/dataset"
)

func TestBadSettingsAreRefused(t *testing.T) {
	if _, err := ReadCorpus(t.Context(), dataset.Selection{Limit: -1}, 1); err == nil || !strings.HasPrefix(err.Error(), "limit") {
		t.Errorf("got the error %v, want one about the limit", err)
	}
}
