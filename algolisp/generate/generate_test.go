package generate

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/pairing"
)

var sample = sync.OnceValue(func() map[string][]*dataset.Record {
	splits := map[string][]*dataset.Record{}
	if err := Records(context.Background(), Params{Seed: 1, Records: 1000}, func(split string, r *dataset.Record) error {
		splits[split] = append(splits[split], r)
		return nil
	}); err != nil {
		panic(err)
	}
	return splits
})

// Users keep baselines on generated data, so a change of these records belongs in CHANGELOG.md.
func TestSeedOneKeepsItsRecords(t *testing.T) {
	var lines []byte
	for _, r := range sample()[dataset.Train] {
		lines = r.AppendLine(lines)
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(lines)); got != "f9e6793d96b0f566a33e8c56a3e31f781df3fe4411a916a486b01c575250bb26" {
		t.Errorf("the checksum is %s", got)
	}
}

func TestRecordsAreSound(t *testing.T) {
	splitOf := map[shape]string{}
	for _, split := range dataset.Splits() {
		for _, r := range sample()[split] {
			again, err := dataset.ParseRecord(r.AppendLine(nil))
			if err != nil || again.Fault() != nil || len(again.Tests) != testsPerRecord || !again.Generated() {
				t.Fatalf("%s: %v", r.AppendLine(nil), err)
			}
			if slices.ContainsFunc(r.Text, func(word string) bool { return word == "" || strings.ContainsAny(word, "$@{}|[]/ ") }) {
				t.Errorf("the notation shows in %q", r.Text)
			}
			if other, seen := splitOf[shapeOf(r.Program)]; seen && other != split {
				t.Errorf("%s is in %s and in %s", r.Program, other, split)
			}
			splitOf[shapeOf(r.Program)] = split
			if split == dataset.Hard && !slices.ContainsFunc(withheld[:], func(pair [2]string) bool {
				return slices.Contains(r.Nodes, pair[0]) && slices.Contains(r.Nodes, pair[1])
			}) {
				t.Errorf("%q is not hard", r.Text)
			}
		}
	}
}

func TestShapeIgnoresLettersAlone(t *testing.T) {
	of := func(source string) shape { return shapeOf(algolisp.MustParse(source)) }
	if of("(- a (len b))") != of("(- c (len a))") || of("(- a (* a b))") == of("(- a (* b b))") {
		t.Error("shapes are not programs up to renaming")
	}
}

func TestWithheldConceptsExist(t *testing.T) {
	for _, pair := range withheld {
		for _, name := range pair {
			if !slices.ContainsFunc(loadGrammar().concepts, func(c *concept) bool { return c.name == name }) {
				t.Errorf("there is no concept %s", name)
			}
		}
	}
}

// Short tasks are where two of them would first be worded alike.
func TestOneTextHasOneProgram(t *testing.T) {
	g, r, programs, repeats := loadGrammar(), rand.New(rand.NewPCG(1, 2)), map[string]string{}, 0
	for range 60_000 {
		task := g.sampleTask(r, datasetOperations)
		if len(task.nodes) > 2 || !task.makesSense() {
			continue
		}
		program := builder{}.program(task.root).String()
		for range 5 {
			text := strings.Join(g.describe(task, r), " ")
			if other, seen := programs[text]; seen {
				if repeats++; other != program {
					t.Errorf("%q is both %s and %s", text, other, program)
				}
			}
			programs[text] = program
		}
	}
	if repeats < 100 {
		t.Errorf("only %d texts came twice", repeats)
	}
}

// The wrong programs here are not those that chose the tests: any token is
// replaced by any other. One counts if a fresh input shows it to be wrong.
func TestTestsCatchWrongPrograms(t *testing.T) {
	r, records := rand.New(rand.NewPCG(1, 2)), sample()[dataset.Train][:300]
	var names []string
	for _, record := range records {
		for n := range record.Program.Nodes() {
			names = append(names, n.Name)
		}
	}
	wrong, caught := 0, 0
	for _, record := range records {
		golden, nodes := compile(record.Program, record.Args), slices.Collect(record.Program.Nodes())
		var fresh []algolisp.Test
		for range 60 {
			if next, ok := run(golden, DrawInput(record.Args, r)); ok {
				fresh = append(fresh, next.Test)
			}
		}
		for range 40 {
			p := compile(rename(record.Program, pick(r, nodes), pick(r, names)), record.Args)
			if fails := func(t algolisp.Test) bool { return !passes(p, t) }; p != nil && slices.ContainsFunc(fresh, fails) {
				if wrong++; slices.ContainsFunc(record.Tests, fails) {
					caught++
				}
			}
		}
	}
	if t.Logf("the tests catch %d of %d wrong programs", caught, wrong); wrong < 500 || caught*100 < wrong*97 {
		t.Fail()
	}
}

func TestPrefixAcceptsEveryProgramPlainOrPaired(t *testing.T) {
	var programs []*algolisp.Tree
	for _, r := range sample()[dataset.Train] {
		programs = append(programs, r.Program)
	}
	paired, err := pairing.Learn(t.Context(), programs, 300)
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range []*pairing.Table{paired.Truncate(0), paired} {
		for _, r := range sample()[dataset.Train] {
			ids, _ := table.Encode(r.Program)
			p, ok := algolisp.NewPrefix(r.Args, r.Result), true
			for i := 0; i < len(ids) && ok; i++ {
				p, ok = p.Push(table.Template(ids[i]))
			}
			if decoded, _ := table.Decode(ids); !ok || !p.Done() || !decoded.Equal(r.Program) {
				t.Fatalf("%s is refused, or changed, with %d tokens", r.Program, table.Len())
			}
		}
	}
}

func write(ctx context.Context, dir string, zipped bool, p Params) (contents string, err error) {
	p.Records = MinRecords
	err = Write(ctx, dir, zipped, p, func(string, *dataset.Record) {})
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		contents += fmt.Sprintf("%s %x\n", entry.Name(), sha256.Sum256(data))
	}
	return contents, err
}

func TestWrite(t *testing.T) {
	dir := t.TempDir()
	first, _ := write(t.Context(), dir, true, Params{Workers: 1})
	other, _ := write(t.Context(), dir, false, Params{Seed: 2})
	again, err := write(t.Context(), dir, true, Params{Workers: 3})
	if err != nil || again != first || strings.Count(other, "\n") != 4 || strings.Contains(other, ".gz") {
		t.Errorf("wrote\n%s\nthen\n%s\nthen\n%s\n%v", first, other, again, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	err = Write(ctx, dir, true, Params{Seed: 2, Records: MinRecords}, func(split string, _ *dataset.Record) {
		if split == dataset.Dev {
			cancel()
		}
	})
	if after, _ := write(ctx, dir, true, Params{}); err == nil || after != first {
		t.Errorf("an interrupted run (%v) left\n%s", err, after)
	}

	foreign := *sample()[dataset.Dev][0]
	foreign.Tags = nil
	if err := os.WriteFile(filepath.Join(dir, dataset.FileName(dataset.Dev)), foreign.AppendLine(nil), 0o644); err != nil {
		t.Fatal(err)
	}
	if after, err := write(t.Context(), dir, false, Params{}); err == nil || strings.Count(after, "\n") != 5 {
		t.Errorf("a dataset that was not generated became\n%s", after)
	}
}
