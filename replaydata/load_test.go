package replaydata_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pragrank/domains/custom"
	"pragrank/game"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
	"pragrank/rsa"
)

func TestEveryPinnedFileIsSound(t *testing.T) {
	for _, f := range replaydata.Files() {
		if got := len(datatest.Read(t, f)); int64(got) != f.Size {
			t.Errorf("%s has %d bytes, pinned as %d", f.Name(), got, f.Size)
		}
	}
}

// sizes lists each log's interactions and turns.
func sizes(logs []game.Log) (text string) {
	for _, log := range logs {
		turns := 0
		for _, interaction := range log.Interactions {
			turns += len(interaction.Examples)
		}
		text += fmt.Sprintf("%s %s %d/%d; ", log.Source, log.Name, len(log.Interactions), turns)
	}
	return text
}

// The counts are those of the NumPy baseline.
func TestLoad(t *testing.T) {
	for _, test := range []struct {
		domain                    string
		programs, untrue, outside int
		logs, paperLogs           string
	}{
		{"animals", 17976, 0, 0, "human H0 254/1882; human H1 291/1361; ", "human H0 254/1882; human H1 291/1361; "},
		{"regex", 350, 5, 2, "human H0 60/332; human H1 60/203; ", "human H0 60/410; human H1 60/203; "},
		{"regex3500", 3500, 5, 2, "human H0 60/332; human H1 60/203; ", ""},
	} {
		set := datatest.Load(t, test.domain)
		if set.Domain.Name() != test.domain || set.Domain.Lexicon().Programs() != test.programs || len(set.Released) != test.programs {
			t.Errorf("%s: named %s, %d programs, %d scores", test.domain, set.Domain.Name(), set.Domain.Lexicon().Programs(), len(set.Released))
		}
		if set.Dropped != (replaydata.Dropped{False: test.untrue}) || set.Outside != test.outside {
			t.Errorf("%s: dropped %+v, %d outside", test.domain, set.Dropped, set.Outside)
		}
		if sizes(set.Logs) != test.logs || sizes(set.PaperLogs) != test.paperLogs {
			t.Errorf("%s: logs %s paper's logs %s", test.domain, sizes(set.Logs), sizes(set.PaperLogs))
		}
	}
}

func TestReleasedFilesAsOwnFiles(t *testing.T) {
	set := datatest.Load(t, "regex")
	open := func(f replaydata.File) *bytes.Reader { return bytes.NewReader(datatest.Read(t, f)) }
	var d *custom.Domain
	for _, f := range []replaydata.File{replaydata.RegexLexiconNPY, replaydata.RegexLexiconCSV} {
		var err error
		if d, _, err = custom.Read(t.Context(), f.Path, open(f), rsa.AllExamples); err != nil {
			t.Fatal(err)
		}
		if d.Lexicon().Checksum() != set.Domain.Lexicon().Checksum() {
			t.Errorf("%s differs from our matching of the regexes", f.Path)
		}
		r, warnings, err := ranking.Read(t.Context(), "Rank.txt", open(replaydata.RegexRanking), d)
		if err != nil || !slices.Equal(r, set.Released) || len(warnings) != 1 || slices.Min(r[1:]) <= r[0] {
			t.Errorf("Rank.txt with %s: another ranking, or program 0 not last: %v, %v", f.Path, warnings, err)
		}
	}

	logs, warnings, err := replaydata.ReadLog(t.Context(), "replay.csv", open(replaydata.RegexLog), set.Domain, replaydata.RefuseUnknown)
	if err != nil || !reflect.DeepEqual(logs[0].Interactions, set.Logs[1].Interactions) || !reflect.DeepEqual(logs[1].Interactions, set.Logs[0].Interactions) {
		t.Errorf("replay.csv in the built-in domain differs from H1 and H0: %v", err)
	}
	if strings.Contains(fmt.Sprint(warnings), "spreadsheet") {
		t.Errorf("the participants' few slips are blamed on a spreadsheet: %v", warnings)
	}
	// mm.csv has only the sampled strings, as the paper's protocol does.
	logs, _, err = replaydata.ReadLog(t.Context(), "replay.csv", open(replaydata.RegexLog), d, replaydata.DropUnknown)
	if err != nil || !reflect.DeepEqual(logs[0].Interactions, set.PaperLogs[1].Interactions) {
		t.Errorf("replay.csv with mm.csv differs from the paper's H1: %v", err)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, domain := range []string{"animals", "regex", "regex3500"} {
		b.Run(domain, func(b *testing.B) {
			for b.Loop() {
				datatest.Load(b, domain)
			}
		})
	}
}
