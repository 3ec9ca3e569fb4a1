package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
	"pragrank/replaydata/datatest"
)

const exampleLog, exampleRanking = " --log ../../examples/log.csv", "../../examples/ranking.txt"

func put(t *testing.T, content string, path ...string) string {
	t.Helper()
	joined := filepath.Join(path...)
	must(t, os.MkdirAll(filepath.Dir(joined), 0o755))
	must(t, os.WriteFile(joined, []byte(content), 0o644))
	return joined
}

// holds fails unless text has each of the wanted strings, however its lines are broken.
func holds(t *testing.T, what, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("%s lacks %q in\n%.3000s", what, want, text)
		}
	}
}

// verdict returns the row of a claim, as CSV.
func verdict(t *testing.T, out, id string) string {
	t.Helper()
	for line := range strings.Lines(succeed(t, "claims --format csv --out", out).stdout) {
		if strings.HasSuffix(line, ","+id+"\n") {
			return line
		}
	}
	t.Fatalf("there is no claim %s", id)
	return ""
}

func TestAClaimIsJudgedOnlyAtThePapersSettings(t *testing.T) {
	out := t.TempDir()
	succeed(t, "theorem --p 0.8 --out", out)
	holds(t, "the theorem", verdict(t, out, "theorem"), "not run", "--p is 0.8, not 0.5")
	succeed(t, "stability --max-size 6 --lexicons 5 --iterations 200 --out", out)
	holds(t, "stability", verdict(t, out, "stability/floor"), "not run", "--max-size is 6, not 100", "--iterations is 200, not 100")
}

func TestARankingOfOtherSettingsIsNotThePapers(t *testing.T) {
	regex := " --domain regex --data " + datatest.Store(t).Dir + " --out " + t.TempDir()
	out := regex[strings.LastIndex(regex, " ")+1:]
	succeed(t, "distill --method neural --networks 1 --epochs 1 --length 1"+regex)
	holds(t, "the claim", verdict(t, out, "figure7/H1/neural"), "not run", "1 networks")
	holds(t, "the table", read(t, out, "tables/paper.md"), "(other settings)", "1 networks")
	succeed(t, "replay --listener neural"+regex)
	holds(t, "the claim", verdict(t, out, "figure7/H1/neural"), "not reproduced")
}

func TestNarrowerRunsAndOwnLogsLeaveThePapersResults(t *testing.T) {
	out, files := t.TempDir(), t.TempDir()
	animals := " --domain animals --data " + datatest.Store(t).Dir + " --out " + out
	succeed(t, "replay --listener L0 --listener L1 --listener released"+animals)
	claims, metrics, figure := verdict(t, out, "figure6/H0/released"), metricsIn(t, out, "metrics.csv"), read(t, out, "figures/figure6-animals.svg")
	log := put(t, "target,condition,example\nx2-4_y1-5_w1_SC_xy_GR,H0,0-0-E\n", files, "log.csv")
	for _, line := range []string{"replay --listener L1 --protocol paper", "replay --listener L0", "replay --listener L1 --log " + log} {
		succeed(t, line+animals)
		now := metricsIn(t, out, "metrics.csv")
		maps.DeleteFunc(now, func(name string, _ float64) bool { return strings.Contains(name, "/H0 (yours)/") })
		if !maps.Equal(now, metrics) || verdict(t, out, "figure6/H0/released") != claims || read(t, out, "figures/figure6-animals.svg") != figure {
			t.Errorf("%s changed the paper's metrics, verdicts or figure", line)
		}
	}
	holds(t, "the table", read(t, out, "tables/success.md"), "| animals | H0 (yours) | L1 | 1 |", "| animals | H0 | L1 | 254 |")
}

func TestFewerSeedsKeepTheOthers(t *testing.T) {
	out := t.TempDir()
	succeed(t, "distill --method averaged --repeats 3"+exampleLexicon, "--out", out)
	before := metricsIn(t, out, "metrics.csv")
	o := succeed(t, "replay --listener averaged"+exampleLexicon, "--out", out)
	holds(t, "the output", o.stdout, "spread not measured")
	if strings.Contains(o.stderr, "distilling") || !maps.Equal(before, metricsIn(t, out, "metrics.csv")) {
		t.Errorf("the ranking was distilled again, or seeds were lost: %s", o.stderr)
	}
}

func TestSupersededResultsAreSetAside(t *testing.T) {
	out := t.TempDir()
	succeed(t, "replay --listener L1"+exampleLexicon+exampleLog, "--out", out)
	before := metricsIn(t, out, "metrics.csv")
	o := succeed(t, "distill --method single --lexicon", put(t, "example,a,b\n1,1,1\n2,1,0\n", t.TempDir(), "other.csv"), "--out", out)
	holds(t, "the message", o.stderr, "a change of lexicon")
	succeed(t, "report --out", filepath.Join(out, "superseded"))
	if !maps.Equal(before, metricsIn(t, out, "superseded", "metrics.csv")) || strings.Contains(read(t, out, "metrics.csv"), "careful") {
		t.Error("the first lexicon's results were lost, or stand beside the second's")
	}
}

func TestTwoLexiconsNeverShareAName(t *testing.T) {
	out, other := released(t, "results"), t.TempDir()
	succeed(t, "distill --method single --lexicon", put(t, "example,a,b\n1,1,1\n2,1,0\n", other, "other.csv"), "--out", other)
	put(t, read(t, other, "distill-custom.json"), out, "distill-custom.json")
	succeed(t, "report --out", out)
	holds(t, "metrics.csv", read(t, out, "metrics.csv"), "replay/custom/careful", "distill/custom-")
}

func TestWhatWasDroppedShowsWhereverTheResultDoes(t *testing.T) {
	out, files := t.TempDir(), t.TempDir()
	log := put(t, read(t, "../../examples/log.csv")+"p,even,careful,2,3\n", files, "log.csv")
	printed := succeed(t, "replay --listener L1"+exampleLexicon, "--log", log, "--ranking", "m="+put(t, "even\n", files, "cut.txt"), "--out", out).stdout
	baseline := filepath.Join(files, "baseline.json")
	succeed(t, "check --update --out", out, "--baseline", baseline)
	for what, text := range map[string]string{
		"replay": printed, "report": succeed(t, "report --out", out).stdout, "compare": succeed(t, "compare", out, out).stdout,
		"check": succeed(t, "check --out", out, "--baseline", baseline).stdout, "the page": read(t, out, "report.html"),
		"the result": read(t, out, "replay-custom.json"), "the table": read(t, out, "tables/success.tex"),
	} {
		holds(t, what, text, "names 1 of 9 programs", "false of their target: 1")
	}
	holds(t, "the CSV", read(t, out, "tables/success.csv"), "log has warnings", "incomplete ranking")
	holds(t, "the figure", read(t, out, "figures/success-custom.svg"), "has warnings", "incomplete ranking")
	holds(t, "its caption", read(t, out, "figures/success-custom.txt"), "dropped")

	// Mending the file changes no outcome, and takes the warning from the listener that is not replayed too.
	put(t, read(t, "../../examples/log.csv")+"p,even,careful,2\n", log)
	succeed(t, "replay --listener L0"+exampleLexicon, "--log", log, "--out", out)
	if page := read(t, out, "report.html"); strings.Contains(page, "false of") || !strings.Contains(page, "names 1 of 9") {
		t.Error("the page has the old warning on the log, or lost the ranking")
	}
}

// snapshot returns the content of every file below dir.
func snapshot(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = read(t, path)
		}
		return err
	}))
	return files
}

func TestUsersFilesAreNeverReplaced(t *testing.T) {
	withoutData(t)
	data := t.TempDir()
	succeed(t, "algolisp generate --records 100 --out", data)
	const theorem, train = "theorem --lexicons 5 --out OUT", "algolisp train --width 8 --embedding 4 --epochs 1 --force --out OUT --dataset "
	record := " --record testdata/released/folder/study/record.jsonl"
	for _, c := range []struct{ file, line string }{
		{"metrics.csv", theorem},
		{"report.html", theorem},
		{"tables/theorem.csv", theorem},
		{"theorem.json", theorem + " --force"},
		{"replay-animals.json", "replay --offline --domain animals --listener L0 --log FILE --out OUT"},
		{"mine.xml", "check --out testdata/released/results --baseline testdata/released/results/baseline.json --junit FILE"},
		{"study/log.csv", "study report --out OUT" + record},
		{"study/figure5.png", "study report --out OUT" + record},
		{"explain/heat-maps.svg", "explain --out OUT"},
		{"clean.jsonl", "algolisp run --clean FILE --dataset " + filepath.Join(data, "metaset3.dev.jsonl")},
		{"metaset3.test.jsonl", "algolisp run --clean OUT --dataset " + data},
		{"models/Model_200.model", train + data},
		{"models/Model_200-loss.png", train + data},
	} {
		out, content := t.TempDir(), read(t, "../../examples/animals-log.json")
		path := put(t, content, out, c.file)
		o := reproduce(t, strings.NewReplacer("OUT", out, "FILE", path).Replace(c.line))
		if o.status != 2 || !strings.Contains(o.stderr, path) || read(t, path) != content {
			t.Errorf("%s with a user's %s: status %d, %s", c.line, c.file, o.status, o.stderr)
		}
	}
}

func TestUsersFilesAreLeftAlone(t *testing.T) {
	out := t.TempDir()
	log := put(t, read(t, "../../examples/animals-log.json"), out, "replay-log.json")
	put(t, "mine", out, ".mine.partial")
	put(t, "mine", out, "figures/mine.png")
	before := snapshot(t, out)
	withoutData(t)
	succeed(t, "replay --offline --domain animals --listener L0 --log", log, "--out", out)
	put(t, read(t, out, "replay-animals.json"), out, "replay-animals-copy.json")
	succeed(t, "report --out", out)
	for path, content := range before {
		if read(t, path) != content {
			t.Errorf("%s has changed", path)
		}
	}
}

func TestARunDoesNotReplaceItsInput(t *testing.T) {
	out := t.TempDir()
	succeed(t, "distill --method averaged"+exampleLexicon, "--out", out)
	before := snapshot(t, out)
	o := reproduce(t, "distill --method averaged --seed 2"+exampleLexicon, "--out", out, "--ranking", "old="+filepath.Join(out, "rankings", "custom-averaged.csv"))
	if o.status != 2 || !strings.Contains(o.stderr, "input of this run") || !maps.Equal(before, snapshot(t, out)) {
		t.Errorf("status %d, %s; want a refusal that changes nothing", o.status, o.stderr)
	}
}

func TestCheckWritesOverNothingThatItReads(t *testing.T) {
	out := released(t, "results")
	succeed(t, "report --out", out)
	baseline, junit := filepath.Join(out, "baseline.json"), filepath.Join(out, "check.xml")
	succeed(t, "check --out", out, "--baseline", baseline, "--junit", junit)
	succeed(t, "check --out", out, "--baseline", baseline, "--junit", junit)
	before := snapshot(t, out)
	for _, args := range [][]string{
		{"--baseline", baseline, "--junit", baseline},
		{"--baseline", baseline, "--summary", baseline},
		{"--baseline", baseline, "--summary", filepath.Join(out, "theorem.json")},
		{"--baseline", filepath.Join(out, "metrics.csv")},
	} {
		if o := reproduce(t, "check --out "+out, args...); o.status != 2 || !maps.Equal(before, snapshot(t, out)) {
			t.Errorf("%v: status %d, %s; want a refusal that changes nothing", args, o.status, o.stderr)
		}
	}
}

func TestAReleasedFolderIsTheProgramsOwn(t *testing.T) {
	out := released(t, "folder")
	stored := metricsIn(t, out, "metrics.csv")
	edited := put(t, "any\n", t.TempDir(), "ranking.txt")
	put(t, read(t, out, "study/record.jsonl")+`{"participant":"584f956de87d55e0a6c84fcbf7e7bfd0","interaction":1,"turn":{"example":"1","guess":"1+"}}`+"\n", out, "study/record.jsonl")
	succeed(t, "explain 001 --out", out)
	succeed(t, "study report --out", out)
	holds(t, "the log", read(t, out, "study/log.csv"), "0011,1")
	succeed(t, "replay --listener L0"+exampleLexicon+exampleLog, "--ranking", "mine="+edited, "--out", out)
	now := metricsIn(t, out, "metrics.csv")
	for name, before := range stored {
		after, kept := now[name]
		if mine := strings.Contains(name, "/mine/"); !mine && after != before || mine && kept && strings.HasPrefix(name, "distill/") {
			t.Errorf("%s was %v, and is %v", name, before, after)
		}
	}
	if now["replay/custom/careful/mine/success"] == stored["replay/custom/careful/mine/success"] {
		t.Error("the edited ranking was not replayed")
	}
}

func TestCheckHoldsOnlyWhatTheBaselineNames(t *testing.T) {
	out := released(t, "folder") // whose other listeners are from another build
	succeed(t, "replay --listener L1"+exampleLexicon+exampleLog, "--ranking", "mine="+exampleRanking, "--out", out)
	succeed(t, "check --baseline ../../examples/baseline.json --out", out)
}

func TestAStudyResumesWithTheRankingThatItBeganWith(t *testing.T) {
	out := t.TempDir()
	succeed(t, "distill --offline --domain regex-grammar --method anneal --window 2000 --out", out)
	l := live{choice: choice{}, Live: liveOn(t, out)}
	stored, ok := l.Stored("anneal")
	if !ok {
		t.Fatal("the ranking is not stored")
	}
	record := filepath.Join(out, "record.jsonl")
	for _, name := range []string{"begin", "resume"} {
		literal, err := l.Ranker(t.Context(), "L0")
		must(t, err)
		if name == "resume" {
			stored, err = l.Ranker(t.Context(), "anneal")
			must(t, err)
		}
		s, err := l.openStudy(record, [2]study.Robot{{Name: "L0", Listener: literal}, {Name: "anneal", Listener: stored}}, study.Defaults())
		must(t, err)
		must(t, s.Join(study.NewID(), study.Admission{}))
		s.Close()
	}
}

func liveOn(t *testing.T, out string) pipeline.Live {
	return pipeline.Live{Subject: &catalog.Subject{Domain: regex.FromGrammar()}, Dir: out, Reporter: progress.New(t.Output())}
}
