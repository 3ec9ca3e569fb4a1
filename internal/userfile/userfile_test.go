package userfile

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

func readAll(ctx context.Context, file io.Reader) (rows [][]string, lines []int, err error) {
	r := NewReader("f.csv", Text(ctx, file))
	if _, err := r.Head(func(cell string) bool { return cell == "1" }); err != nil {
		return nil, nil, err
	}
	for row := range r.Rows {
		rows, lines = append(rows, row.Cells(nil)), append(lines, row.Line)
	}
	return rows, lines, r.Err()
}

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestWaysOfSaving(t *testing.T) {
	want := [][]string{{"é", "1"}, {"f(a, \"b\")", "1"}}
	const clean = "é,1\n\"f(a, \"\"b\"\")\",1\n"
	for name, text := range map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"UTF-16LE":        utf16(unicode.LittleEndian, clean),
		"UTF-16BE":        utf16(unicode.BigEndian, clean),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"no last newline": strings.TrimSpace(clean),
		"decomposed":      strings.ReplaceAll(clean, "é", "e\u0301"),
		"semicolons":      "sep=;\né;1\nf(a, \"b\");1\n",
		"tabs":            "é\t1\t\nf(a, \"b\")\t1\t\n",
		"spaces":          " é\u00a0, 1 \n \"f(a, \"\"b\"\")\" , \" 1\" \n",
		"blank rows":      "\n,,\n \t\n" + clean + "\"\",\"\"\n;;",
	} {
		for _, file := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got, _, err := readAll(t.Context(), file); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
}

func TestQuotesAndLineNumbers(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	rows, lines, err := readAll(t.Context(), strings.NewReader("\"a\r\n\r\nb\",1\r\n\r\n5\" nail,1\r\"a\"+f(\"\"),1\n"+long+",,1"))
	want := [][]string{{"a\n\nb", "1"}, {`5" nail`, "1"}, {`"a"+f("")`, "1"}, {long, "", "1"}}
	if err != nil || !reflect.DeepEqual(rows, want) || !reflect.DeepEqual(lines, []int{1, 5, 6, 7}) {
		t.Errorf("got %.20q on lines %v, %v", rows, lines, err)
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "f.csv:1: the file is empty",
		"\ufeff \n,,\n":                          "f.csv:1: the file is empty",
		"a,1\n\"b,1\nc,1\n":                      "f.csv:2: a quote opens",
		"a,1\n\xe9,1\n":                          "f.csv:2: this is not UTF-8",
		"PK\x03\x04\x14\x00...":                  "f.csv:1: this is a zip archive",
		"PK\x03\x04\x14\x00\n\xffarr_0.npy":      "f.csv:1: this is a NumPy archive (.npz)",
		"PK\x03\x04\x14\x00\xffdocProps/app.xml": "f.csv:1: this is an Excel workbook (.xlsx)",
		"\x93NUMPY\x01\x00":                      "f.csv:1: this is a NumPy array (.npy)",
		"\x80\x04\x95":                           "f.csv:1: this is a Python pickle",
	} {
		if _, _, err := readAll(t.Context(), strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := readAll(ctx, strings.NewReader("a,1")); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestOpenRefuses(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "f"), []byte("12345"), 0o644); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"f": "the limit is 4", ".": "a folder", "absent": "absent"} {
		if _, err := Open(filepath.Join(dir, name), 4); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%q): error %v, want %q", name, err, want)
		}
	}
}

func TestNumber(t *testing.T) {
	for cell, want := range map[string]float64{"1.5": 1.5, "1,5": 1.5, "\u22122": -2, "0,125": 0.125, "1234,567": 1234.567, "1,5E-1": 0.15} {
		if got, err := Number(cell, '\t'); got != want || err != nil {
			t.Errorf("Number(%q) = %v, %v, want %v", cell, got, err, want)
		}
	}
	for _, cell := range []string{"", "-1,234", "1,234.5", "1.234,5", "1 234", "(2)", "2-", "n/a"} {
		if got, err := Number(cell, '\t'); err == nil {
			t.Errorf("Number(%q) = %v, want an error", cell, got)
		}
	}
	if got, err := Number("1,234", ';'); got != 1.234 || err != nil {
		t.Errorf("between semicolons, Number(1,234) = %v, %v", got, err)
	}
}

// Whatever encoding/csv writes comes back, and no text makes the reader panic.
func FuzzCells(f *testing.F) {
	for _, seed := range []string{"a", `"`, `a,"b`, "a;b;c\t\"d", "x\n\"y\"\n,", `""a`, "=1+1", "'a", "\xff\xfe\x00", "a;\"b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _, _ = readAll(t.Context(), strings.NewReader(text))
		cell := Clean(strings.NewReplacer("\r", "", "\x00", "").Replace(strings.ToValidUTF8(text, "")))
		want := [][]string{{"1", cell, "1"}, {cell, "1", "1"}}
		var file bytes.Buffer
		if err := csv.NewWriter(&file).WriteAll(want); err != nil || strings.Count(cell, "1") > 1 {
			return
		}
		if got, _, err := readAll(t.Context(), &file); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("wrote %q, read %q, %v", want, got, err)
		}
	})
}
