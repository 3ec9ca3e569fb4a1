package external

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/game"
	"pragrank/rsa"
)

func regexes(t testing.TB) domains.Domain {
	t.Helper()
	d, err := regex.FromLists("tiny", []string{"0+", "0+1{1}", "[01]+"}, []string{"0", "01", "001"})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// interaction takes an example that starts with - for a negative one.
func interaction(t *testing.T, d domains.Domain, target int, names ...string) game.Interaction {
	t.Helper()
	in := game.Interaction{Participant: "P1", Target: target}
	for _, name := range names {
		text, negative := strings.CutPrefix(name, "-")
		u, err := d.Example(text)
		if err != nil {
			t.Fatal(err)
		}
		if negative {
			u = domains.Negation(d, u)
		}
		in.Examples = append(in.Examples, u)
	}
	return in
}

func prompt(examples ...string) Prompt { return Prompt{Examples: examples} }

func predictions(t *testing.T, content string) (*Listener, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "p.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return Open(t.Context(), regexes(t), Options{Predictions: path})
}

func TestPromptsAreTheDistinctBeginningsInAnOrderOfTheirOwn(t *testing.T) {
	d, got := regexes(t), new(strings.Builder)
	log := game.Log{Interactions: []game.Interaction{
		interaction(t, d, 2, "1111"), interaction(t, d, 1, "01", "-0"), interaction(t, d, 2, "01", "0"), {},
	}}
	const want = `{"examples":["01"]}
{"examples":["01","0"]}
{"examples":["01","0"],"labels":[true,false]}
{"examples":["1111"]}
`
	if err := WritePrompts(got, Prompts(d, log, log)); got.String() != want || err != nil {
		t.Errorf("got\n%s%v, want\n%s", got, err, want)
	}
}

func TestPredictionsAsPeopleSaveThem(t *testing.T) {
	const plain = `{"examples":["0"],"top":["0+","x","y"]}` + "\n" + `{"examples":["01"],"top":[]}` + "\n"
	want, err := predictions(t, plain)
	if err != nil {
		t.Fatal(err)
	}
	for content, same := range map[string]bool{
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n\r\n"): true,
		strings.TrimSpace(plain):                               true,
		plain + plain:                                          true,
		plain + `{"examples":["1"],"to`:                        true,
		`{"top":[],"examples":["01"],"labels":null,"cost":1}` + "\n" +
			`{"examples":["0"],"labels":[true],"top":["y","^0+$","x","0+"]}`: true,
		strings.Replace(plain, "y", "z", 1):                    false,
		strings.Replace(plain, "],", `],"labels":[false],`, 1): false,
	} {
		if got, err := predictions(t, content); err != nil || (got.Checksum() == want.Checksum()) != same {
			t.Errorf("%q: error %v; want the same answers to be %v", content, err, same)
		}
	}
}

func TestBadPredictions(t *testing.T) {
	const good = `{"examples":["0"],"top":["0+"]}` + "\n"
	for second, want := range map[string]string{
		`examples,top`:                  "not a JSON object",
		`{"examples":["1"],"to`:         "not a JSON object",
		`[]`:                            "not a JSON object",
		`{"examples":["1"]}`:            `no list "top"`,
		`{"examples":["1"],"top":null}`: `no list "top"`,
		`{"examples":["1"],"top":"0+"}`: "JSON string out of place",
		`{"examples":[1],"top":[]}`:     "JSON number out of place",
		`{"top":[]}`:                    `no "examples"`,
		`{"examples":["1"],"labels":[true,true],"top":[]}`: "2 labels for 1",
		`{"examples":["0"],"top":[]}`:                      "line 1 has another answer",
		"{\"examples\":[\"\xe9\"],\"top\":[]}":             "UTF-8",
	} {
		_, err := predictions(t, good+second+"\n")
		if err == nil || !strings.Contains(err.Error(), "p.jsonl:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 2 and %q", second, err, want)
		}
	}
}

func TestAMissingPredictionIsAnError(t *testing.T) {
	l, err := predictions(t, `{"examples":["0"],"top":[]}`)
	if err == nil {
		err = l.Ask(t.Context(), []Prompt{prompt("0"), prompt("0", "1"), prompt("1")}, nil)
	}
	if err == nil || !strings.HasPrefix(err.Error(), "2 of 3") || !strings.HasSuffix(err.Error(), `["0","1"]}`) {
		t.Errorf("got %v", err)
	}
}

func TestWrongProgramsTakeTheirShareUnderEveryRule(t *testing.T) {
	l, err := predictions(t, `{"examples":["0"],"top":["nonsense","0+","^0+$","1+","nonsense","[01]+"]}`)
	if err != nil {
		t.Fatal(err)
	}
	d := l.Domain()
	for ties, want := range map[game.Ties]float64{
		game.OneOrder: 0.25, game.Redraw: 0.25, game.LowestNumber: 0.5, game.SetOrder: 0.5,
	} {
		got, err := game.NewReferee(d.Lexicon(), ties).Play(l.Player(), interaction(t, d, 0, "0"))
		if got.By(1) != want || err != nil {
			t.Errorf("rule %d: got %v, %v, want %v", ties, got, err, want)
		}
	}
	if n := l.Outside([]Prompt{prompt("0")}); n != 1 {
		t.Errorf("%d answers are outside, want 1", n)
	}
	if _, times := l.Times([]Prompt{prompt("0")}); len(times.Turn) > 0 {
		t.Errorf("predictions have the times %v", times)
	}
}

func TestNoGuess(t *testing.T) {
	l, err := predictions(t, `{"examples":["0"],"labels":[false],"top":[]}`)
	if err != nil {
		t.Fatal(err)
	}
	player := l.Player()
	guess := player.Hear(interaction(t, l.Domain(), 1, "-0").Examples[0])
	if top := player.Top(nil); guess != rsa.None || !slices.Equal(top, nil) {
		t.Errorf("got %d and %v", guess, top)
	}
}
