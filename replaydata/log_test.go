package replaydata

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/custom"
	"pragrank/domains/regex"
	"pragrank/game"
	"pragrank/rsa"
)

// summary reads a log and writes it out as condition:participant/target=example+example.
func summary(t *testing.T, d domains.Domain, text string, unknown Unknown) (got string, warnings []string, err error) {
	logs, warnings, err := ReadLog(t.Context(), "f", strings.NewReader(text), d, unknown)
	var parts []string
	for _, log := range logs {
		if log.Source != game.Own {
			t.Errorf("log %s has the source %s", log.Name, log.Source)
		}
		for _, interaction := range log.Interactions {
			var examples []string
			for _, u := range interaction.Examples {
				if !u.Programs.Has(interaction.Target) {
					t.Errorf("%q: an example is false of its target", text)
				}
				if examples = append(examples, "outside"); u.Number != rsa.Outside {
					examples[len(examples)-1] = d.ExampleName(u.Number)
				}
			}
			parts = append(parts, fmt.Sprintf("%s:%s/%s=%s", log.Name, interaction.Participant, d.ProgramName(interaction.Target), strings.Join(examples, "+")))
		}
	}
	return strings.Join(parts, " "), warnings, err
}

var logsAsSaved = []string{
	"P1,0*1*,b,0011,11\nP2,0*,g,0\n",
	"P1,^0*1*$,b,0011,,11,,\r\n\r\nP2, 0* , g ,0,,,,\r\n,,,,,,\r\n",
	"My study\nP1;0*1*;b;'0011;11\nP2;0*;g;0\n",
	"participant,target,condition,examples\nP1,0*1*,b,0011,11\nP2,0*,g,0\n",
	"participant,target,condition,example,…\nP1,0*1*,b,0011,11\nP2,0*,g,0\n",
	"Study 2, spring\nExported\t2024\nParticipant \tTARGET\tRobot\tu1\tu2\nP1\t0*1*\tb\t0011\t11\nP2\t0*\tg\t0\n",
	"example 10,example 2,condition,target,participant\n11,0011,b,0*1*,P1\n,0,g,0*,P2\n",
	",participant,target,condition,example,example.1\n0,P1,0*1*,b,0011,11\n1,P2,0*,g,0,\n",
}

func TestReadLogAsSaved(t *testing.T) {
	d := regex.FromGrammar()
	for _, text := range logsAsSaved {
		if got, warnings, err := summary(t, d, text, RefuseUnknown); got != "b:P1/0*1*=0011+11 g:P2/0*=0" || len(warnings) > 0 || err != nil {
			t.Errorf("%q: got %s, %q, %v", text, got, warnings, err)
		}
	}
}

func TestReadLogWarns(t *testing.T) {
	d := regex.FromGrammar()
	for _, test := range []struct {
		text, want string
		warnings   []string
	}{
		{"target,example\n0*,0,00", "all:/0*=0+00", nil},
		{"P,0*,,0,000000000000,0,000000000000,0000000000000", "all:P/0*=0+outside+outside", []string{`repeated examples dropped: 2 (first "0" for "0*" on line 1)`}},
		{"P,0*,c,0\nQ,0*,c,1,x", "c:P/0*=0 c:Q/0*=", []string{`unknown examples dropped: 1 (on line 2: "x"`, "false of their target: 1", "count as failures: 1 (on line 2)"}},
		{"P,0+1*,c,1,11,01", "c:P/0+1*=01", []string{"false of their target: 2", "2 of 3 examples are false of their targets: a spreadsheet may have dropped leading zeros"}},
		{"P,0*,c,0\nP,0*,C.,0\nQ,0*,c,0", "c:P/0*=0 c:Q/0*=0 C.:P/0*=0", []string{"look alike"}},
		{"target,example,age\n0*,0,00", "all:/0*=0", []string{`the column "age" is ignored`}},
	} {
		got, warnings, err := summary(t, d, test.text, DropUnknown)
		if got != test.want || err != nil || !slices.EqualFunc(warnings, test.warnings, strings.Contains) {
			t.Errorf("%q: got %s, %q, %v", test.text, got, warnings, err)
		}
	}
}

var faultyLogs = map[string]string{
	"":                                  "f:1: the file is empty",
	"participant,target,condition\n":    "f:1: the log has no interactions",
	"P,0*,c,0\nTotal,,,1":               "f:2: the row has no target",
	"P1 0* c 0":                         "f:1: the log has no interactions",
	"P,0*,c,0\n\nP,2*,c,0":              `f:3: unknown target: "2*"`,
	"who,what,how\nP,0*,c,0":            "unless a header has a column named target",
	"P;0*;c;0;x":                        `f:1: unknown example: "x" is not a string of 0s and 1s; --unknown drop`,
	"P,1*,c,1.11111E+11":                "taken its digits for a number",
	"P,0*,0,00\nP,1*,11,1":              "f:1: the third column, the condition, holds examples",
	"target,turn,example\n0*,1,0":       "f:1: a column named turn",
	"[]":                                "f:1: the log has no interactions",
	`{"log": []}`:                       "a JSON log is a list",
	"[[\"0*\", [\"0\"]],\n]":            "f:2: this is not valid JSON",
	"[[\"0*\", [\"0\"]]":                "f:1: this is not valid JSON",
	"[[\"0*\", [\"0\"]],\n\n[\"0*\"]]":  "f:3: interaction 2 has another form",
	"[[\"0*\", []],\n[\"0*\", [null]]]": `f:2: unknown example: "null"`,
}

func TestReadLogErrors(t *testing.T) {
	d := regex.FromGrammar()
	check := func(d domains.Domain, text, want string) {
		t.Helper()
		if _, _, err := summary(t, d, text, RefuseUnknown); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: error %v, want %q", text, err, want)
		}
	}
	for text, want := range faultyLogs {
		check(d, text, want)
	}
	check(d, "P,0*,c"+strings.Repeat(",0", MaxTurns+1), "limit of 10000 examples in one interaction")
	var conditions strings.Builder
	for i := range MaxConditions + 1 {
		fmt.Fprintf(&conditions, "P,0*,c%d,0\n", i)
	}
	check(d, conditions.String(), "f:101: the log has more than the limit of 100 conditions")
	own, _, _ := custom.Read(t.Context(), "lexicon", strings.NewReader(",a\n0011,1"), rsa.AllExamples)
	check(own, "P,a,c,11", "a spreadsheet may have dropped leading zeros")
}

func TestReadAnimalsLog(t *testing.T) {
	const want = "all:/x0-2_y0-3_w1_CS_x_BB=0-1-CB+6-6-E"
	for _, text := range []string{
		`[[[0, 0, 0, 2, 0, 3, 0, 0, 1, 0, 2, 2], [[0, 1, "CB"], [6, 6, "E"], "0-1-CB"]]]`,
		"\ufeff[\r\n [\r\n  \"x0-2_y0-3_w1_CS_y_BB\",\r\n  [[0,\r\n1, \"CB\"], \"6,6,E\", \"6-6-E\"]]]",
		`,x0-2_y0-3_w1_CS_x_BB,,"0,1,CB",6-6-E,0-1-CB`,
	} {
		if got, warnings, err := summary(t, animals.New(), text, RefuseUnknown); got != want || len(warnings) != 1 || err != nil {
			t.Errorf("%q: got %s, %q, %v", text, got, warnings, err)
		}
	}
}

func TestWriteLogReadsBack(t *testing.T) {
	const stored = "participant,target,condition,example1,example2\n'=1+1,0*1*,\"a,b\",0011,11\ntarget,0*,'-x,,\n"
	var file bytes.Buffer
	if err := WriteLog(&file, []Row{{"=1+1", "0*1*", "a,b", []string{"0011", "11"}}, {"target", "0*", "-x", nil}}); err != nil || file.String() != stored {
		t.Errorf("wrote %q, %v", &file, err)
	}
	if got, _, err := summary(t, regex.FromGrammar(), stored, RefuseUnknown); got != "a,b:=1+1/0*1*=0011+11 -x:target/0*=" || err != nil {
		t.Errorf("read %s, %v", got, err)
	}
}

// Whatever is accepted has interactions, and summary finds their examples true.
func FuzzReadLog(f *testing.F) {
	for _, text := range logsAsSaved {
		f.Add(text)
	}
	for text := range faultyLogs {
		f.Add(text)
	}
	d := regex.FromGrammar()
	f.Fuzz(func(t *testing.T, text string) {
		if got, _, err := summary(t, d, text, DropUnknown); (got == "") == (err == nil) {
			t.Errorf("got %q and error %v", got, err)
		}
	})
}
