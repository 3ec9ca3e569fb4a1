package tuned

import (
	"fmt"
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	for text, want := range map[string]string{
		"L1":                                "[L1]",
		"L1:alpha=0.5, 1,2e0":               "[L1:alpha=0.5 L1:alpha=1 L1:alpha=2e0]",
		"a:x=1,2:y=3,4":                     "[a:x=1:y=3 a:x=1:y=4 a:x=2:y=3 a:x=2:y=4]",
		"L1:2":                              "KEY=VALUE",
		"L1:alpha=":                         "not a number",
		"L1:alpha=NaN":                      "not a number",
		"L1:alpha=1e999":                    "not a number",
		"L1:alpha=1:alpha=2":                "twice",
		"a:x=1" + strings.Repeat(",1", 100): "more than 100",
	} {
		if got := fmt.Sprint(Expand(text)); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestAUsersNameIsAllBase(t *testing.T) {
	if name := Parse("L1:v2"); name.Base != "L1:v2" || name.Settings != nil {
		t.Errorf("got %#v", name)
	}
	if CompareSettings(Parse("L1:alpha=9"), Parse("L1:alpha=10")) >= 0 || CompareSettings(Parse("L1"), Parse("L1:alpha=0")) >= 0 {
		t.Error("settings are not ordered by number")
	}
}
