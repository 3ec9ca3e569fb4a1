package replaydata

import (
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/patterns"
)

func TestLabelsAndExactStrings(t *testing.T) {
	d, err := patterns.New(t.Context(), "test", []string{`.*a.*`, `b{1,2}`}, []string{"a", "b"})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"target,turn,example,label\n.*a.*,2,b,-\n.*a.*,1,a,+\n.*a.*,3,b,False\n.*a.*,4,\"\",0": `a|not b|not ""`,
		"target,example1,label1,example2,label2\n\"b{1,2}\",bbb,'-,b,":                         "not bbb|b",
		"target,label_2,label_1,example_2,example_1\n.*a.*,1,0,a,b":                            "not b|a",
		"target,example1,example1_label,example2\n.*a.*,b,no,a":                                "not b|a",
		"target,example1,example2,label2\n.*a.*,,b,-":                                          "not b",
		"target,example,label\n.*a.*,NA,-":                                                     "not NA",
		"target,turn,example,label\n.*a.*,1, a,+\n.*a.*,2,\"a \",+\n.*a.*,3, ,-":               `" a"|"a "|not " "`,

		"P, .*a.*, c,a ,'-a,\"a,\"\"\",a\u0301": "\"a \"|'-a|a,\"|a\u0301",
		`[[".*a.*", [" a", "a"]]]`:              `" a"|a`,

		"target,example1,example2,label\n.*a.*,a,b,-":              "which example the column \"label\" marks",
		"target,label,example\n.*a.*,-,b,c":                        "which example the column \"label\" marks",
		"target,turn,example,label\n.*a.*,1,a,-\n.*a.*,2,aa,-":     `(first the negative "a" for ".*a.*" on line 2)`,
		"target, turn, example\n\"b{1,2}\",1, b\n\"b{1,2}\",2, bb": "without the spaces around them",
		`[[".*a.*", [["a", "-"]]]]`:                                "has another form",
	} {
		logs, _, err := ReadLog(t.Context(), "f", strings.NewReader(text), d, RefuseUnknown)
		if err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%q: error %v, want %q", text, err, want)
			}
			continue
		}
		var shown []string
		for _, u := range logs[0].Interactions[0].Examples {
			shown = append(shown, domains.Shown(d, u))
		}
		if got := strings.Join(shown, "|"); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}
