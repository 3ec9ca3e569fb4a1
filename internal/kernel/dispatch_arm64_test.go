//go:build !noasm

package kernel_test

import (
	"fmt"
	"testing"

	"pragrank/internal/kernel"
)

func TestArm64StartsOnNEON(t *testing.T) {
	if got := fmt.Sprint(kernel.Active(), kernel.Paths()); got != "neon [portable neon]" {
		t.Errorf("the active path and all paths are %s", got)
	}
}
