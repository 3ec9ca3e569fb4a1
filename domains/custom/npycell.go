package custom

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pragrank/rsa"
)

// A cellType is one of NumPy's numeric types.
type cellType struct {
	kind      byte // b, i, u, f or c
	size      int  // in bytes
	bigEndian bool
}

func cellTypeOf(descr string) (cellType, error) {
	code := strings.TrimLeft(descr, "<>|=")
	if !slices.Contains(strings.Fields("b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 f16 c8 c16 c32"), code) {
		return cellType{}, fmt.Errorf("the array's type %.20q is not boolean or numeric: save array.astype(bool)", descr)
	}
	size, _ := strconv.Atoi(code[1:])
	return cellType{code[0], size, descr[0] == '>'}, nil
}

var errNotBit = errors.New("is not 0 or 1")

// read puts the next n cells into set. With errNotBit it says which cell is at fault.
func (t cellType) read(file *bufio.Reader, set rsa.Set, n int) (bad int, err error) {
	for i := range set {
		cells, err := file.Peek(t.size * min(64, n-64*i))
		if err != nil {
			return 0, err
		}
		var ok bool
		if set[i], ok = t.packExact(cells); !ok {
			if set[i], bad, err = t.pack(cells); err != nil {
				return 64*i + bad, err
			}
		}
		_, _ = file.Discard(len(cells)) // cannot fail after Peek
	}
	return 0, nil
}

// packExact packs up to 64 cells of the common types without decoding them, and
// reports whether each had exactly the bytes of 0 or of 1.
func (t cellType) packExact(cells []byte) (packed uint64, ok bool) {
	var stray uint64
	switch one := t.one(); {
	case t.bigEndian || t.kind == 'c':
		return 0, false
	case t.size == 1 && len(cells)%8 == 0:
		for i := 0; i < len(cells); i += 8 {
			word := binary.LittleEndian.Uint64(cells[i:])
			stray |= word &^ 0x0101_0101_0101_0101
			packed |= word * 0x0102_0408_1020_4080 >> 56 << i // gathers the bytes' low bits
		}
	case t.size == 4 || t.size == 8:
		for i := 0; len(cells) > 0; i, cells = i+1, cells[t.size:] {
			word := uint64(binary.LittleEndian.Uint32(cells))
			if t.size == 8 {
				word = binary.LittleEndian.Uint64(cells)
			}
			isSet := (word | -word) >> 63
			stray |= word ^ one*isSet
			packed |= isSet << (i & 63)
		}
	default:
		return 0, false
	}
	return packed, stray == 0
}

// one returns the bits of 1 in a real type of 4 or 8 bytes.
func (t cellType) one() uint64 {
	switch {
	case t.kind != 'f':
		return 1
	case t.size == 4:
		return uint64(math.Float32bits(1))
	default:
		return math.Float64bits(1)
	}
}

// pack packs up to 64 cells of any type, or says which is not 0 or 1.
func (t cellType) pack(cells []byte) (packed uint64, bad int, err error) {
	for i := range len(cells) / t.size {
		cell := cells[i*t.size:][:t.size]
		if t.kind == 'c' {
			if cell = cell[:t.size/2]; t.value(cells[i*t.size+len(cell):][:len(cell)]) != 0 {
				return 0, i, fmt.Errorf("%w: it has an imaginary part", errNotBit)
			}
		}
		x := t.value(cell)
		if x*(x-1) != 0 {
			return 0, i, fmt.Errorf("%w: it is %v", errNotBit, x)
		}
		packed |= uint64(x) << i
	}
	return packed, 0, nil
}

// value decodes a real number, or one part of a complex one.
func (t cellType) value(cell []byte) float64 {
	var b [16]byte
	if copy(b[:], cell); t.bigEndian {
		slices.Reverse(b[:len(cell)])
	}
	low, high := binary.LittleEndian.Uint64(b[:]), binary.LittleEndian.Uint64(b[8:])
	switch spare := 64 - 8*len(cell); {
	case t.kind == 'b' || t.kind == 'u':
		return float64(low)
	case t.kind == 'i':
		return float64(int64(low<<spare) >> spare)
	case len(cell) == 2:
		return float(low>>15, float64(low&0x3ff)/0x400, int(low>>10&0x1f), 15)
	case len(cell) == 4:
		return float64(math.Float32frombits(uint32(low)))
	case len(cell) == 8:
		return math.Float64frombits(low)
	case low == 0 && high == 0x3fff<<48: // a long double of 1 on ARM
		return 1
	default: // a long double of x86, whose last six bytes are padding
		return float(high>>15&1, float64(low<<1)/(1<<64), int(high&0x7fff), 0x3fff)
	}
}

// float returns the number with the fields of a binary floating-point format.
func float(sign uint64, fraction float64, exponent, bias int) float64 {
	if exponent > 0 {
		fraction++
	}
	if exponent > 2*bias {
		return math.NaN()
	}
	return math.Ldexp(fraction*(1-2*float64(sign)), max(exponent, 1)-bias)
}
