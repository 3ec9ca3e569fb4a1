package search

import (
	"strings"
	"testing"
)

func TestBadSettingsPanic(t *testing.T) {
	for i, c := range []struct {
		want string
		call func()
	}{
		{"beam", func() { New(nil, 0) }},
		{"beam", func() { New(nil, -1) }},
	} {
		func() {
			defer func() {
				if got, _ := recover().(string); !strings.HasPrefix(got, "search: ") || !strings.Contains(got, c.want) {
					t.Errorf("case %d panicked with %q, want a message about %q", i, got, c.want)
				}
			}()
			c.call()
		}()
	}
}
