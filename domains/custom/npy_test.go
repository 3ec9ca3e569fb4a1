package custom

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func npy(descr, fortran, shape, cells string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", descr, fortran, shape)
	return npyMagic + "\x01\x00" + string([]byte{byte(len(header)), 0}) + header + cells
}

// ones has the little-endian bytes of 1 in each real type, as NumPy gives them.
var ones = map[string]string{
	"b1": "\x01", "i1": "\x01", "u1": "\x01", "i2": "\x01\x00", "u2": "\x01\x00", "i4": "\x01\x00\x00\x00", "u4": "\x01\x00\x00\x00",
	"i8": "\x01\x00\x00\x00\x00\x00\x00\x00", "u8": "\x01\x00\x00\x00\x00\x00\x00\x00",
	"f2": "\x00\x3c", "f4": "\x00\x00\x80\x3f", "f8": "\x00\x00\x00\x00\x00\x00\xf0\x3f",
	"f16": "\x00\x00\x00\x00\x00\x00\x00\x80\xff\x3fjunk..",
}

func TestNPYOfEveryTypeAndOrder(t *testing.T) {
	const examples, programs = 67, 133
	want := randomCSV(examples, programs)
	truth, _, _ := read(t, want)
	check := func(descr, one string) {
		cell := map[bool]string{true: one, false: strings.Repeat("\x00", len(one))}
		var byRow, byColumn strings.Builder
		for i := range examples * programs {
			byRow.WriteString(cell[truth.Lexicon().Example(i/programs).Programs.Has(i%programs)])
			byColumn.WriteString(cell[truth.Lexicon().Example(i%examples).Programs.Has(i/examples)])
		}
		for fortran, cells := range map[string]string{"False": byRow.String(), "True": byColumn.String()} {
			if d, _, err := read(t, npy(descr, fortran, "(67, 133)", cells)); err != nil || plain(d) != want {
				t.Errorf("%s, fortran_order %s: misread, or error %v", descr, fortran, err)
			}
		}
	}
	for code, little := range ones {
		big := []byte(little)
		slices.Reverse(big)
		for order, one := range map[string]string{"<": little, ">": string(big)} {
			check(order+code, one)
			if code[0] == 'f' && len(one) > 2 {
				check(fmt.Sprint(order, "c", 2*len(one)), one+strings.Repeat("\x00", len(one)))
			}
		}
	}
	check("<f16", strings.Repeat("\x00", 14)+"\xff\x3f")
}

func TestNPYVersion2AndNames(t *testing.T) {
	v1 := npy("<f4", "False", "(1L, 2L)", "\x00\x00\x00\x80"+ones["f4"]) // minus zero, and Python 2's long integers
	d, _, err := read(t, npyMagic+"\x02\x00"+v1[8:10]+"\x00\x00"+v1[10:])
	if err != nil || plain(d) != ",0,1\n0,0,1" {
		t.Fatalf("misread, or error %v", err)
	}
	for _, name := range []string{"2", "-1", "01", "+1", "a"} {
		if _, err := d.Program(name); err == nil || !strings.Contains(err.Error(), "named 0 to 1") {
			t.Errorf("Program(%q): error %v", name, err)
		}
	}
}

var faultyNPY = map[string]string{
	npyMagic:                                                    "damaged",
	npyMagic + "\x02\x00\xff\xff\xff\xff{}":                     "damaged",
	npyMagic + "\x01\x00\x02\x00{}":                             "damaged",
	npyMagic + "\x09\x00\x02\x00{}":                             "version 9",
	npy("|O", "False", "(1, 1)", ""):                            "not boolean or numeric",
	npy("<U1", "False", "(1, 1)", "1\x00\x00\x00"):              "not boolean or numeric",
	npy("|b1", "False", "(2,)", "\x00\x01"):                     "two dimensions",
	npy("|b1", "False", "(1, 1, 1)", "\x01"):                    "two dimensions",
	npy("|b1", "False", "(0, 5)", ""):                           "no cells",
	npy("|b1", "False", "(2, 99999999999999999999999)", ""):     "more programs than the limit",
	npy("|b1", "False", "(1000001, 1)", ""):                     "more examples than the limit",
	npy("|b1", "False", "(1000000, 1000000)", ""):               "limit of 4000000000 cells",
	npy("|b1", "True", "(1000, 4000000)", "\x01"):               "ends before the 1000 by 4000000 cells",
	npy("|b1", "False", "(1, 1)", "\x01\x01"):                   "goes on after",
	npy("|i1", "False", "(1, 8)", "\x01\x00\x01\xff0000"):       "cell [0, 3] is not 0 or 1: it is -1",
	npy("<i4", "True", "(2, 1)", ones["i4"]+"\x02\x00\x00\x00"): "cell [1, 0] is not 0 or 1: it is 2",
	npy("<f2", "False", "(1, 1)", "\x00\x38"):                   "it is 0.5",
	npy("<f4", "False", "(1, 1)", "\x00\x00\xc0\x7f"):           "it is NaN",
	npy("<c8", "False", "(1, 1)", ones["f4"]+ones["f4"]):        "imaginary",
}

func TestNPYErrors(t *testing.T) {
	for text, want := range faultyNPY {
		if _, _, err := read(t, text); err == nil || !strings.HasPrefix(err.Error(), "f: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}
