package algolisp

import (
	"cmp"
	"encoding/json"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A Value is an input or a result of a program: an Int, BigInt, Float, Bool,
// String, List or Dict. Values are never changed once built.
type Value interface {
	// AppendJSON appends the value as JSON, integers with all their digits.
	AppendJSON(b []byte) []byte
}

type (
	// Int is an integer that fits 64 bits.
	Int int64
	// BigInt is an integer that does not fit 64 bits. Integer makes one.
	BigInt struct{ n *big.Int }
	// Float comes from sqrt, inf or a negative power. It is never NaN.
	Float float64
	// Bool is true or false.
	Bool bool
	// String is UTF-8 text.
	String string
	// List is a sequence of values.
	List []Value
	// Dict is a dictionary, in ascending order of its keys.
	Dict []Entry
)

// An Entry is one key of a Dict, with its value.
type Entry struct{ Key, Value Value }

// Integer returns n as an Int if it fits, and otherwise as a BigInt that keeps n.
func Integer(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return BigInt{n}
}

// Format returns v as JSON.
func Format(v Value) string { return string(v.AppendJSON(nil)) }

// AppendJSON implements Value.
func (x Int) AppendJSON(b []byte) []byte { return strconv.AppendInt(b, int64(x), 10) }

// AppendJSON implements Value.
func (x BigInt) AppendJSON(b []byte) []byte { return x.n.Append(b, 10) }

// AppendJSON implements Value. JSON has no infinity, so that is "inf" or "-inf".
func (x Float) AppendJSON(b []byte) []byte {
	switch {
	case math.IsInf(float64(x), 1):
		return append(b, `"inf"`...)
	case math.IsInf(float64(x), -1):
		return append(b, `"-inf"`...)
	}
	return strconv.AppendFloat(b, float64(x), 'g', -1, 64)
}

// AppendJSON implements Value.
func (x Bool) AppendJSON(b []byte) []byte { return strconv.AppendBool(b, bool(x)) }

// AppendJSON implements Value.
func (x String) AppendJSON(b []byte) []byte {
	if !strings.ContainsFunc(string(x), func(r rune) bool { return r < ' ' || r > '~' }) {
		return strconv.AppendQuote(b, string(x)) // the same as JSON for printable ASCII, and leaves < and & readable
	}
	quoted, _ := json.Marshal(string(x)) // a string always marshals
	return append(b, quoted...)
}

// AppendJSON implements Value.
func (x List) AppendJSON(b []byte) []byte {
	b = append(b, '[')
	for i, v := range x {
		if i > 0 {
			b = append(b, ',')
		}
		b = v.AppendJSON(b)
	}
	return append(b, ']')
}

// AppendJSON implements Value. Keys become strings, as JSON demands.
func (x Dict) AppendJSON(b []byte) []byte {
	b = append(b, '{')
	for i, e := range x {
		if i > 0 {
			b = append(b, ',')
		}
		key, ok := e.Key.(String)
		if !ok {
			key = String(Format(e.Key))
		}
		b = e.Value.AppendJSON(append(key.AppendJSON(b), ':'))
	}
	return append(b, '}')
}

// Equal reports whether x and y are equal as in Python, by which tests are
// judged: 4.0 equals 4, and true equals 1.
func Equal(x, y Value) bool {
	order, ok := compare(x, y)
	return ok && order == 0
}

// compare orders numbers by value, and strings, lists and dictionaries
// lexicographically. It also reports whether x and y have an order at all.
func compare(x, y Value) (int, bool) {
	switch x := x.(type) {
	case Int:
		if y, ok := y.(Int); ok {
			return cmp.Compare(x, y), true
		}
	case String:
		y, ok := y.(String)
		return cmp.Compare(x, y), ok
	case List:
		y, ok := y.(List)
		order := slices.CompareFunc(x, y, func(a, b Value) int {
			order, ordered := compare(a, b)
			ok = ok && ordered
			return order
		})
		return order, ok
	case Dict:
		if y, ok := y.(Dict); ok {
			return compare(x.flatten(), y.flatten())
		}
	}
	if a, b := exactly(x), exactly(y); a != nil && b != nil {
		return a.Cmp(b), true
	}
	return 0, false
}

func (x Dict) flatten() List {
	flat := make(List, 0, 2*len(x))
	for _, e := range x {
		flat = append(flat, e.Key, e.Value)
	}
	return flat
}

// exactly returns a number or a Bool without rounding, and nil for other values.
func exactly(v Value) *big.Float {
	switch v := v.(type) {
	case Int:
		return new(big.Float).SetInt64(int64(v))
	case BigInt:
		return new(big.Float).SetInt(v.n)
	case Float:
		return big.NewFloat(float64(v))
	case Bool:
		if v {
			return big.NewFloat(1)
		}
		return new(big.Float)
	}
	return nil
}
