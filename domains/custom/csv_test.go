package custom

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pragrank/rsa"
)

func read(tb testing.TB, text string) (*Domain, []string, error) {
	return Read(tb.Context(), "f", strings.NewReader(text), rsa.AllExamples)
}

// plain writes a domain as clean CSV.
func plain(d *Domain) string {
	var text strings.Builder
	for w := range d.Lexicon().Programs() {
		text.WriteString("," + d.ProgramName(w))
	}
	for u := range d.Lexicon().Examples() {
		text.WriteString("\n" + d.ExampleName(u))
		for w := range d.Lexicon().Programs() {
			text.WriteString(map[bool]string{false: ",0", true: ",1"}[d.Lexicon().Example(u).Programs.Has(w)])
		}
	}
	return text.String()
}

const clean = ",a,b\n0011,1,0\n11,1,1"

var asSaved = []string{
	clean,
	",example,a,b\n0,0011,1,0\n1,11,1,1\n",
	"index,word,a,b\n5,0011,True,False\n2,11,True,True\n",
	"\"a\" \"b\"\n\"0011\" 1 0\n\"11\" 1 1\n",
	"\"word\"\t\"a\"\t\"b\"\n\"1\"\t\"0011\"\t1\t0\n\"2\"\t\"11\"\t1\t1\n",
	"_, a, b\r\n0011, 1, 0\r\n11, 1, 1",
	"\ufeffExample;a;b;\n\n0011;1,0;0,0;\n11;1,00;1;\n;;;",
	"string\ta\tb\n0011\tTRUE\tfalse\n11\tTrue\t1.000e+00\n",
	"My lexicon, version 2\n\nstring,a,b\n0011,1.0,0.0\n11,1.0,1.0\n",
	"Title,,\nRun,1,\nExported,today,\n,Programs,\nstring,a,b\n0011,1,0\n11,1,1\n",
	"A title, with, commas, in it\nx;a;b\n0011;1;0\n11;1;1\n",
	"Made by me, on Monday, at noon\n\nstring,a,b\n0011,1,0\n11,1,1\n",
	`"","a","b"` + "\n" + `"0011","1","0"` + "\n" + `"11","1","1"`,
}

func TestCSVAsSaved(t *testing.T) {
	for _, text := range asSaved {
		if d, warnings, err := read(t, text); err != nil || len(warnings) > 0 || plain(d) != clean {
			t.Errorf("%q: not read as the clean file: %v, %v", text, warnings, err)
		}
	}
}

func TestCSVWithoutNames(t *testing.T) {
	for _, text := range []string{"1,0,1\n0,1,1\n", "1.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 1.0e+00\n"} {
		if d, _, err := read(t, text); err != nil || plain(d) != ",0,1,2\n0,1,0,1\n1,0,1,1" {
			t.Errorf("%q: misread, or error %v", text, err)
		}
	}
}

func TestExamplesThatLookLikeCellsOrNothing(t *testing.T) {
	d, _, err := read(t, "example,a,b\n\"\",1,0\n0,1,1\n1,0,1")
	if err != nil || plain(d) != ",a,b\n,1,0\n0,1,1\n1,0,1" {
		t.Errorf("misread, or error %v", err)
	}
}

func randomCSV(examples, programs int) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var text []byte
	for w := range programs {
		text = fmt.Append(text, ",", w)
	}
	for u := range examples {
		text = fmt.Append(text, "\n", u)
		for range programs {
			text = append(text, ',', byte('0'+rng.IntN(2)))
		}
	}
	return string(text)
}

func TestCSVOfManyWidths(t *testing.T) {
	for _, programs := range []int{1, 2, 3, 4, 5, 6, 7, 8, 63, 64, 65, 66, 67, 128, 135} {
		want := randomCSV(70, programs)
		for _, text := range []string{want, strings.ReplaceAll(want, ",", " ; ")} {
			if d, _, err := read(t, text); err != nil || plain(d) != want {
				t.Fatalf("%d programs, starting %.20q: misread, or error %v", programs, text, err)
			}
		}
	}
}

var faulty = map[string]string{
	"":                                 "f:1: the file is empty",
	"x,a,b":                            "f:1: no row of an example",
	"x|a|b\nu|1|0":                     "f:1: the header names no programs",
	"0,1\n1,1":                         "f:1: the first row may be cells, or name the programs",
	"1,0,1\n0,1":                       "f:2: the row ends at column 2, but line 1 at column 3",
	"a,b\n1,0\n0,1":                    `f:1: the first column, "a", has 0s and 1s`,
	"Program,u,v\na,1,0":               `f:1: the column of names is headed "Program"`,
	",program,u,v\n0,a,1,0\n1,b,1,1":   `f:1: the column of names is headed "program"`,
	",a,b\n0,2,1\n1,1,0":               `f:2: column 2 (program "a") has "2"`,
	",example,a,b\n0,u,1,2":            `f:2: column 4 (program "b") has "2"`,
	"u,0,1\nv,1,1":                     "f:1: the first row has 0s and 1s",
	"a,b\n1,0\n1,1":                    `f:1: the first column, "a", has 0s and 1s`,
	"x,a,a\nu,1,0":                     `f:1: program "a" heads both column 2 and column 3`,
	"x,,b\nu,1,0":                      "f:1: column 2 has no program's name",
	"a,b\nu,1,0":                       "f:2: the row ends at column 3, but the header on line 1 at column 2",
	"x,a,b\nu,1\nv,1,0":                "f:2: the row ends at column 2",
	"x,a,b\nu,1,0\n\nv,1,0,1":          "f:4: the row ends at column 4",
	"x,a,b\nu,1,2\nv,1,0":              `f:2: column 3 (program "b") has "2"`,
	"x;a;b\nu;yes;no":                  `f:2: column 2 (program "a") has "yes"`,
	"x,a,b\nu,,1\nv,1,0":               `f:2: column 2 (program "a") has ""`,
	"x,a,b\nu,0.5,1\nv,1,0":            `f:2: column 2 (program "a") has "0.5"`,
	"x,a,b\nu,NaN,1\nv,1,0":            `f:2: column 2 (program "a") has "NaN"`,
	"x,a,b\nunits,m,s\nv,1,0":          `f:2: column 2 (program "a") has "m"`,
	"x,a,b\nu,1,0\n,1,1":               "f:3: the row has no example's name",
	"x,a,b\n11,1,0\n11,1,1":            `f:3: example "11" is already on line 2 (a spreadsheet may have dropped leading zeros)`,
	"x,a,b,c,d\nu,1,0,1,1\nv,1;0,1,1":  "f:3: the row ends at column 4",
	"x,a,b,c,d\nu,1,0,1,1\nv,1,0,3,1":  `f:3: column 4 (program "c") has "3"`,
	"title\nx,a,b\nu,1,0\nTotal,12,10": `f:4: column 2 (program "a") has "12"`,
}

func TestCSVErrors(t *testing.T) {
	for text, want := range faulty {
		if _, _, err := read(t, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
	if _, _, err := read(t, strings.Repeat(",p", MaxPrograms+1)); err == nil || !strings.Contains(err.Error(), "limit of 4000000") {
		t.Errorf("too many programs: error %v", err)
	}
}

func TestWarnings(t *testing.T) {
	_, got, err := read(t, ",a,none,b,twin,nothing\nu,1,0,1,1,0\nnever,0,0,0,0,0\nv,0,0,1,0,0")
	want := []string{
		`f: empty rows, whose example is true of no program: 1 ("never")`,
		`f: empty columns, whose program no example can describe: 2 (first "none")`,
		`f: columns identical to an earlier one, which no example tells apart: 1 ("twin", like "a")`,
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	// 2,000 random columns of 3 bits have all 7 patterns that are not empty.
	text := randomCSV(3, 2000)
	d, got, _ := read(t, text)
	described := rsa.NewSet(2000)
	for u := range 3 {
		for w := range d.Lexicon().Example(u).Programs.All() {
			described.Add(w)
		}
	}
	if want := fmt.Sprintf(": %d (first", described.Count()-7); len(got) != 2 || !strings.Contains(got[1], want) {
		t.Errorf("got %q, want %q copies", got, want)
	}
}

func TestNames(t *testing.T) {
	d, _, err := read(t, ",^0+$,1+,^1+$,é\n0011,1,1,0,1\n11,0,1,1,0")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]int{"0+": 0, "^0+$": 0, "1+": 1, "^1+$": 2, "e\u0301": 3, "^é$": 3} {
		if got, err := d.Program(name); got != want || err != nil {
			t.Errorf("Program(%q) = %d, %v, want %d", name, got, err, want)
		}
	}
	if _, err := d.Program("11"); err == nil || !strings.Contains(err.Error(), "programs are its columns") {
		t.Errorf("an example as a program: error %v", err)
	}
	if _, err := d.Example("1+"); err == nil || !strings.Contains(err.Error(), "examples are its rows") {
		t.Errorf("a program as an example: error %v", err)
	}
	if u, err := d.Example("11"); u.Number != 1 || err != nil {
		t.Errorf("Example(11) = %d, %v", u.Number, err)
	}
	for name, want := range map[string]string{"011": `no example "011"`, "11.0": "rewritten a number", "7": `no example "7"`} {
		if _, err := d.Example(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Example(%q): error %v, want %q", name, err, want)
		}
	}
	if _, err := d.Program("É"); err == nil || !strings.Contains(err.Error(), `has "é": case matters`) {
		t.Errorf("a name in another case: error %v", err)
	}
}

func TestWholeNumbersAsScriptsWriteThem(t *testing.T) {
	d, _, _ := read(t, ",a\n3,1\n4,0")
	for name, known := range map[string]bool{"4.0": true, "4.000000000000000000e+00": true, "04": false, "+4": false, "4.5": false} {
		if u, err := d.Example(name); (err == nil) != known || known && u.Number != 1 {
			t.Errorf("Example(%q) = %d, %v", name, u.Number, err)
		}
	}
}

// Whatever is accepted is a lexicon whose names lead back to its numbers.
func FuzzRead(f *testing.F) {
	for _, text := range asSaved {
		f.Add(text)
	}
	for text := range faulty {
		f.Add(text)
	}
	for text := range faultyNPY {
		f.Add(text)
	}
	f.Add(npy("<f2", "True", "(1, 2)", "\x00\x3c\x00\x80"))
	f.Fuzz(func(t *testing.T, text string) {
		d, _, err := read(t, text)
		if err != nil {
			return
		}
		for w := range d.Lexicon().Programs() {
			if got, err := d.Program(d.ProgramName(w)); got != w || err != nil {
				t.Errorf("Program(%q) = %d, %v, want %d", d.ProgramName(w), got, err, w)
			}
		}
		for u := range d.Lexicon().Examples() {
			if got, err := d.Example(d.ExampleName(u)); got.Number != u || err != nil {
				t.Errorf("Example(%q) = %d, %v, want %d", d.ExampleName(u), got.Number, err, u)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text := randomCSV(300, 50_000)
	for name, text := range map[string]string{
		"plain":   text,
		"spaced":  strings.ReplaceAll(text, ",", ", "),
		"bool":    npy("|b1", "False", "(300, 50000)", strings.Repeat("\x00\x01\x01", 5_000_000)),
		"fortran": npy("<i4", "True", "(300, 50000)", strings.Repeat("\x01\x00\x00\x00", 15_000_000)),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := read(b, text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
