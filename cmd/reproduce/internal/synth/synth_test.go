package synth

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/patterns"
	"pragrank/experiments/explain"
	"pragrank/internal/table"
	"pragrank/ranking"
	"pragrank/rsa"
)

func session(d domains.Domain) *Session {
	lex := d.Lexicon()
	mine := make(ranking.Ranking, lex.Programs())
	mine[2], mine[0] = 2, 1
	return NewSession(d, []Listener{{"L0", rsa.NewLiteral(lex)}, {"L1", rsa.NewPragmatic(lex)}, {"mine", ranking.NewListener(lex, mine)}})
}

func pipe(t *testing.T, d domains.Domain, format table.Format, input string) (stdout, stderr string, err error) {
	var out, messages strings.Builder
	err = session(d).Prompt(t.Context(), strings.NewReader(input), false, Output{Stdout: &out, Stderr: &messages, Format: format, Top: 2})
	return out.String(), messages.String(), err
}

func TestAnswers(t *testing.T) {
	for input, wants := range map[string][]string{
		// After 01, L1 gives 11/16 and 5/16.
		"01":                   {"After 01: 2 of the 4 programs", "1 0+1{1} 0.500 0+1{1} 0.688 0+1*", "2 0+1* 0.500 0+1* 0.312 0+1{1}", "order: 2 for L0."},
		"000111":               {"1 of the 4 programs of regex-small fits", "1 0+1* 1.00 0+1* 1.00 0+1*"},
		"111":                  {"no program fits: 111 is true of none"},
		"10\n01\n0":            {"After 10, 01, 0, no program fits: 01 ruled out the last one, [01]*0+."},
		"001\n10":              {"10 ruled out the last 3, such as 0+1{1}."},
		"001\nNOT 01\n:not 01": {"After 001, not 01: 1 of the 4 programs", "1 0{2}1+ 1.00 0{2}1+ 1.00 0{2}1+"},
		"undo\n01\nreset\n":    {"No examples yet."},
	} {
		out, _, err := pipe(t, explain.Small(), table.Terminal, input)
		for _, want := range wants {
			if err != nil || !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
				t.Errorf("%q gave %v and\n%s\nwant %q", input, err, out, want)
			}
		}
	}
}

func TestDetoursLeaveTheSameAnswer(t *testing.T) {
	var want strings.Builder
	examples := []rsa.Utterance{{Text: "001"}, {Text: "01"}, {Text: "001"}}
	o := Output{Stdout: &want, Stderr: io.Discard, Format: table.CSV, Top: 2}
	if err := session(explain.Small()).Run(examples, o); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(want.String(), "L1,1,0+1{1},0.8603") { // 154/179
		t.Fatalf("got %s", &want)
	}
	for _, input := range []string{
		"001\n01",
		"\ufeff 001\r\n\r\n01 \r\n",
		"\xff\xfe0\x000\x001\x00\n\x000\x001\x00",
		"001\n10\nundo\n0011\n:UNDO\n01\n01\nhelp\nquit\n0",
		"10\nreset\n001\n01\n",
	} {
		if got, _, err := pipe(t, explain.Small(), table.CSV, input); err != nil || got != want.String() {
			t.Errorf("%q gave %v and\n%s\nwant\n%s", input, err, got, &want)
		}
	}
}

func TestWhereAnyTextIsAnExampleCommandsNeedAColon(t *testing.T) {
	d, err := patterns.New(t.Context(), "test", []string{".+", "[a-z ]+", ".*"}, []string{"a"})
	if err != nil {
		t.Fatal(err)
	}
	out, messages, err := pipe(t, d, table.Terminal, "undo\nnot so\n a\nb\n:undo\n:not \"\"\n:quit\nc")
	const want = `After undo, "not so", " a", not "": 2 of the 3`
	if last := out[strings.LastIndex(out, "After"):]; err != nil || !strings.HasPrefix(last, want) {
		t.Errorf("got %v and %s, want %s", err, last, want)
	}
	if !strings.Contains(messages, `"undo" is taken as an example; the command is :undo`) {
		t.Errorf("the messages are %q", messages)
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	out, messages, err := pipe(t, explain.Small(), table.Terminal, "001\nabc\n01\n")
	if err == nil || !strings.Contains(messages, `line 2: "abc"`) || !strings.Contains(out, "After 001, 01:") {
		t.Errorf("got %v, %q and\n%s", err, messages, out)
	}
	if _, _, err := pipe(t, explain.Small(), table.Terminal, strings.Repeat("0", 1<<20)); !errors.Is(err, errTooLong) {
		t.Errorf("a long line gave %v", err)
	}
}

func TestAPromptEndsWithItsContext(t *testing.T) {
	silent, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := session(explain.Small()).Prompt(ctx, silent, true, Output{Stderr: io.Discard}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGridsShowTheExamples(t *testing.T) {
	out, _, err := pipe(t, animals.New(), table.Terminal, "5,1,SB")
	rows := 0
	for line := range strings.Lines(out) {
		if cells := strings.Fields(line); len(cells) == 3*8 && cells[0] == "1" {
			rows++
			if cells[6] != "SB" || cells[14] != "SB" || cells[22] != "SB" {
				t.Errorf("column 5 of row 1 is not a blue pig: %s", line)
			}
		}
	}
	if err != nil || rows != 2 {
		t.Errorf("got %v and %d rows of grids in\n%s", err, rows, out)
	}
}

func TestProgramsAreNeverBroken(t *testing.T) {
	d := animals.New()
	var out strings.Builder
	var listeners []Listener
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		listeners = append(listeners, Listener{name, rsa.NewLiteral(d.Lexicon())})
	}
	err := NewSession(d, listeners).Run([]rsa.Utterance{{Text: "3-2-CG"}},
		Output{Stdout: &out, Format: table.Terminal, Top: 1})
	if name := d.ProgramName(listeners[0].Best(1)[0].Program); err != nil || strings.Count(out.String(), name) != 5 {
		t.Errorf("got %v, and not five whole copies of %s in\n%s", err, name, &out)
	}
}
