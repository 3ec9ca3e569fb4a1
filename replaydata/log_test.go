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
func summary(t *testing.T, d domains.Domain, text string, drop Drop) (got string, warnings []string, err error) {
	logs, warnings, err := ReadLog(t.Context(), "f", strings.NewReader(text), d, drop)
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
	`"","participant","target","condition","example1","example2"` + "\n" +
		`"1","P1","0*1*","b","0011","11"` + "\n" + `"2","P2","0*","g","0",NA`,
	`"participant" "target" "condition" "example1" "example2"` + "\n" +
		`"1" "P1" "0*1*" "b" "0011" "11"` + "\n" + `"2" "P2" "0*" "g" "0" NA`,
	// A row for each turn.
	"participant,target,condition,turn,example\nP2,0*,g,1,0\nP1,0*1*,b,10,11\nP1,0*1*,b,9,0011\n",
	"participant_id,target,condition,Trial,utterance\nP1,0*1*,b,1.0,11\nP2,0*,g,0.0,0\nP1,0*1*,b,0.0,0011\n",
	"interaction,participant,target,condition,example,label\n1,P1,0*1*,b,0011,+\n1,P2,0*,g,0,'+\n1,P1,0*1*,b,11,TRUE\n",
	"interaction,step,example,participant,target,condition\n10,1,0,P2,0*,g\n9,2,11,P1,0*1*,b\n9,1,0011,P1,0*1*,b\n",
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
		{"P,0+1*,c,1,11,01", "c:P/0+1*=01", []string{"false of their target: 2", "2 of 3 examples are false"}},
		{"target,example1,example1_seconds\n0*,0,00", "all:/0*=0", []string{`the column "example1_seconds" is ignored`}},
		{"target,example1\n0*,0\n0*,00", "all:/0*=0 all:/0*=00", nil},
		{"interaction,target,turn,example\na,0*,1,0\nb,0*,1,00\na,0*,3,000", "all:/0*=0+000 all:/0*=00",
			[]string{"turns skip a number: 1 (on line 4)"}},
		{"target,turn,example\n0*,1,\"\"\n0*,2,0\n0*,3,", "all:/0*=outside+0", []string{"turns without an example"}},
		{"P,0*,c,0\nP,0*,C.,0\nQ,0*,c,0", "c:P/0*=0 c:Q/0*=0 C.:P/0*=0", []string{"look alike"}},
		{"target,example,age\n0*,0,00", "all:/0*=0", []string{`the column "age" is ignored`}},
	} {
		got, warnings, err := summary(t, d, test.text, DropUnknown|DropFalse)
		if got != test.want || err != nil || !slices.EqualFunc(warnings, test.warnings, strings.Contains) {
			t.Errorf("%q: got %s, %q, %v", test.text, got, warnings, err)
		}
	}
}

var faultyLogs = map[string]string{
	"":                               "f:1: the file is empty",
	"participant,target,condition\n": "f:1: the log has no interactions",
	"P,0*,c,0\nTotal,,,1":            "f:2: the row has no target",
	"P1|0*|c|0":                      "f:1: the log has no interactions",
	"P,0*,c,0\n\nP,2*,c,0":           `f:3: unknown target: "2*"`,
	"who,what,how\nP,0*,c,0":         "unless a header has a column named target",
	"P;0*;c;0;x":                     `f:1: unknown example: "x" is not a string of 0s and 1s; --unknown drop`,
	"P,1*,c,1.11111E+11":             "taken its digits for a number",
	"P,0*,0,00\nP,1*,11,1":           "f:1: the third column, the condition, holds examples",

	"target,turn,example1,example2\n0*,1,0,00": "f:1: a column named turn",
	"target,example\n0*,0\n1*,1\n0*,00":        "f:4: this row and line 2 may be two turns",
	"P,0*,c,0\nP,0*,c,00":                      "add a column headed turn",
	"target,u1,u1_seconds\n0*,0,00":            `f:1: "u1" and "u1_seconds" may not both be examples`,
	"target,example,age\n0*,0,00,000":          "f:2: the row has 4 cells, but the header 3",
	"target,example,target\n0*,0,1*":           "f:1: columns 1 and 3 are both headed",
	"target,turn,example\n0*,1,0\n0*,1,00":     "f:3: turn 1 follows turn 1 on line 2",
	"target,trial,example\n0*,3,0\n0*,17,00":   "f:3: trial 17 follows trial 3 on line 2",

	"target,condition,turn,example\n0*,c,1,0\n0*,C,2,00\n1*,c,1,1": "f:3: this interaction starts at turn 2, and most at 1",

	"target,round,trial,example\n0*,1,1,0":       `f:1: either "round" or "trial"`,
	"target,turn,example\n0*,first,0":            `f:2: the column "turn" has "first"`,
	"target,turn,example\n0*,2,x\n0*,1,0":        "f:2: unknown example",
	"interaction,target,example\n1,0*,0\n1,1*,1": `f:3: interaction "1" has the target "1*" here`,
	"interaction,target,example\n,0*,0":          `f:2: the column "interaction" is empty`,

	"interaction,target,turn,example\n1,0*,1,0\n1,0*,1,00": "f:3: turn 1 of this interaction is already on line 2",

	"target,turn,example,label\n0*,1,0,N":   `f:2: the label "N" is not + or -`,
	"target,example1,example2\n0*,0,\"NA\"": `f:2: unknown example: "NA"`,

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

func TestManyFalseExamplesAreRefusedWithTheirCause(t *testing.T) {
	d := regex.FromGrammar()
	const advice = "; --false drop leaves such examples out"
	for text, want := range map[string]string{
		"P,0+1*,c,1,11":                   "import the columns as text",
		"P,0+1*,c,1,11,01":                "on line 1)", // its zeros are there
		"P,0*,c,1,11":                     "on line 1)", // zeros would not help
		"P,0*,c,01\nP,1*,c,0\nP,0+1*,c,1": "may have moved by a row",
	} {
		if _, _, err := summary(t, d, text, DropUnknown); err == nil || !strings.HasSuffix(err.Error(), want+advice) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
	twoInForty := strings.Repeat("P,0*,c,0,00\n", 19) + "P,0*,c,1,11"
	for _, text := range []string{"P,0*,c,0,1", twoInForty} {
		if _, warnings, err := summary(t, d, text, RefuseUnknown); err != nil || len(warnings) == 0 {
			t.Errorf("slips in %.20q: got %q, %v", text, warnings, err)
		}
	}
}

func TestNAIsANameWhereTheLexiconHasIt(t *testing.T) {
	d, _, _ := custom.Read(t.Context(), "lexicon", strings.NewReader(",a\nNA,1\nEU,1"), rsa.AllExamples)
	if got, _, err := summary(t, d, "P,a,c,EU,NA", RefuseUnknown); got != "c:P/a=EU+NA" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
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
