package dataset

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const good = `{"text":["square","a"],"short_tree":["if",["<","a","0"],"a",["square","a"]],"args":{"a":"int"},"return_type":"int",` +
	`"tests":[{"input":{"a":10000000000000000000001},"output":100000000000000000000020000000000000000000001}],"tags":[],"nodes":["n"]}`

func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := Write(path, func(w io.Writer) error { _, err := io.WriteString(w, content); return err }); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFormsOfOneRecord(t *testing.T) {
	for _, c := range []struct{ name, content string }{
		{"plain.jsonl", good},
		{"zipped.jsonl.gz", good + "\n"},
		{"windows.jsonl", "\ufeff\r\n" + good + "\r\n\r\n"},
		{"pairs.jsonl", strings.Replace(good, `{"a":"int"}`, `[["a","int"]],"funcs":[]`, 1)},
	} {
		records, err := Read(t.Context(), save(t, c.name, c.content), 0)
		if err != nil || len(records) != 1 {
			t.Fatalf("%s: %d records, %v", c.name, len(records), err)
		}
		if got := string(records[0].AppendLine(nil)); got != good+"\n" || records[0].Fault() != nil {
			t.Errorf("%s is written back as %s with the fault %v", c.name, got, records[0].Fault())
		}
	}
}

func TestBadRecordsNameLineAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`]}`, `]`, "ends too early"},
		{good, `[]`, "one JSON object a line"},
		{`["square","a"],"s`, `"square a","s`, "text: unexpected JSON string"},
		{`"short_tree"`, `"tree"`, "short_tree is missing"},
		{`["<"`, `[["f","a"]`, "begin with a name"},
		{`"0"`, `"0 1"`, "not an atom"},
		{`{"a":"int"}`, `{"a":"float"}`, `args: unknown type "float"`},
		{`{"a":"int"}`, `{"b":"int"}`, "test 1: no value for the argument b"},
		{`"output"`, `"result"`, "test 1: output: a value is null or missing"},
	} {
		path := save(t, "bad.jsonl", good+"\n\n"+strings.Replace(good, c.old, c.new, 1)+"\n{")
		_, err := Read(t.Context(), path, 2)
		if err == nil || !strings.HasPrefix(err.Error(), path+":3: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want line 3 and %q", c.new, c.old, err, c.want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	cut := save(t, "cut.jsonl.gz", strings.Repeat(good+"\n", 100))
	if err := os.Truncate(cut, 200); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{cut: "cut short", save(t, "empty.jsonl", "\n"): "no records"} {
		if _, err := Read(t.Context(), path, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestScanJudgedKeepsOrderAcrossBatches(t *testing.T) {
	lines := slices.Repeat([]string{good}, 3000)
	lines[1] = strings.Replace(good, "20000", "20001", 1)
	lines[2998] = strings.Replace(good, `"tests":[`, `"tests":[],"old":[`, 1)
	var dropped []int
	err := ScanJudged(t.Context(), save(t, "a.jsonl", strings.Join(lines, "\n")), 2, func(l Line, fault error) error {
		if fault != nil {
			dropped = append(dropped, l.Number)
		}
		return nil
	})
	if err != nil || !slices.Equal(dropped, []int{2, 2999}) {
		t.Errorf("dropped lines %v, %v", dropped, err)
	}
}

func FuzzParseRecord(f *testing.F) {
	f.Add(good)
	f.Add(`{"text":["é"],"short_tree":"\" \"","args":[["a","dict<int,int>"],["b","any"]],"return_type":"string",` +
		`"tests":[{"input":{"a":{"1":2},"b":[1.5,true]},"output":" "}]}`)
	f.Fuzz(func(t *testing.T, line string) {
		r, err := ParseRecord([]byte(line))
		if err != nil {
			return
		}
		again, err := ParseRecord(r.AppendLine(nil))
		if err != nil || !again.Program.Equal(r.Program) || (again.Fault() == nil) != (r.Fault() == nil) {
			t.Errorf("%s is written as %s: %v", line, r.AppendLine(nil), err)
		}
	})
}
