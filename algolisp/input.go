package algolisp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// An Input gives values to a program's arguments, by name.
type Input map[string]Value

// ParseInput reads a JSON object such as {"a": [1, 2, 3]}.
func ParseInput(data []byte) (Input, error) {
	v, err := ParseValue(data)
	if err != nil {
		return nil, err
	}
	object, ok := v.(Dict)
	if !ok {
		return nil, errors.New(`want a JSON object that names each argument, such as {"a": [1, 2, 3]}`)
	}
	in := Input{}
	for _, e := range object {
		in[string(e.Key.(String))] = e.Value
	}
	return in, nil
}

// ParseValue reads one JSON value, keeping every digit of its integers.
func ParseValue(data []byte) (Value, error) {
	var decoded any
	if err := DecodeJSON(data, &decoded); err != nil {
		return nil, err
	}
	return ValueFromJSON(decoded)
}

// DecodeJSON is json.Unmarshal, except that numbers are decoded as json.Number.
func DecodeJSON(data []byte, into any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	switch err := d.Decode(into); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON ends too early")
	case err != nil:
		return err
	case len(bytes.TrimSpace(data[d.InputOffset():])) > 0:
		return errors.New("text after the end of the JSON value")
	}
	return nil
}

// ValueFromJSON converts what DecodeJSON decodes.
func ValueFromJSON(decoded any) (v Value, err error) {
	switch x := decoded.(type) {
	case json.Number:
		return parseNumber(x.String())
	case bool:
		return Bool(x), nil
	case string:
		return String(x), nil
	case []any:
		list := make(List, len(x))
		for i, element := range x {
			if list[i], err = ValueFromJSON(element); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		dict := make(Dict, len(x))
		for i, key := range slices.Sorted(maps.Keys(x)) {
			if v, err = ValueFromJSON(x[key]); err != nil {
				return nil, err
			}
			dict[i] = Entry{String(key), v}
		}
		return dict, nil
	}
	return nil, errors.New("a value is null or missing")
}

func parseNumber(s string) (Value, error) {
	if len(strings.TrimPrefix(s, "-")) > MaxDigits {
		return nil, errDigits
	}
	if n, ok := parseInteger(s); ok {
		return n, nil
	}
	f, err := strconv.ParseFloat(s, 64)
	if err != nil {
		return nil, fmt.Errorf("the number %s is out of range", brief(s))
	}
	return Float(f), nil
}

// parseInteger reads a decimal integer of at most MaxDigits digits.
func parseInteger(s string) (Value, bool) {
	digits := strings.TrimPrefix(s, "-")
	if digits == "" || len(digits) > MaxDigits || strings.ContainsFunc(digits, func(r rune) bool { return r < '0' || r > '9' }) {
		return nil, false
	}
	if n, err := strconv.ParseInt(s, 10, 64); err == nil {
		return Int(n), true
	}
	n, _ := new(big.Int).SetString(s, 10)
	return BigInt{n}, true
}

// Args returns the arguments that in gives values to, in alphabetical order,
// each with the type of its value.
func (in Input) Args() []Arg {
	var args []Arg
	for _, name := range slices.Sorted(maps.Keys(in)) {
		args = append(args, Arg{name, TypeOf(in[name])})
	}
	return args
}

// TypeOf returns the type of v, or TypeAny if v fits no other or, as an empty
// list does, more than one.
func TypeOf(v Value) Type {
	if list, ok := v.(List); ok && len(list) == 0 {
		return TypeAny
	}
	for _, t := range []Type{TypeInt, TypeBool, TypeString, TypeInts, TypeBools, TypeStrings, TypeMatrix, TypeIntDict, TypeStringDict} {
		if _, ok := conform(v, typeTerms[t]); ok {
			return t
		}
	}
	return TypeAny
}

// Bind returns the values of args, in their order. Each must have a value of its type.
func (in Input) Bind(args []Arg) ([]Value, error) {
	values := make([]Value, len(args))
	for i, arg := range args {
		v, ok := in[arg.Name]
		if !ok {
			return nil, fmt.Errorf("no value for the argument %s (%s)", arg.Name, arg.Type)
		}
		if values[i], ok = conform(v, typeTerms[arg.Type]); !ok {
			return nil, fmt.Errorf("the argument %s has type %s, but its value is %s", arg.Name, arg.Type, brief(Format(v)))
		}
	}
	return values, nil
}

// conform returns v as a value of type t, and reports whether it is one. What
// JSON cannot tell apart is converted: 4.0 to 4, and the key "4" to 4.
func conform(v Value, t *term) (_ Value, ok bool) {
	if t == nil || t.kind == kindVariable {
		return v, true
	}
	switch x := v.(type) {
	case Int, BigInt:
		return v, t == tNum
	case Float:
		const exact = 1 << 53
		return Int(x), t == tNum && math.Abs(float64(x)) < exact && Float(Int(x)) == x
	case Bool:
		return v, t == tBool
	case String:
		return v, t == tStr
	case List:
		list := make(List, len(x))
		ok = t.kind == kindList
		for i := 0; ok && i < len(x); i++ {
			list[i], ok = conform(x[i], t.left)
		}
		return list, ok
	case Dict:
		return conformDict(x, t)
	}
	return nil, false
}

func conformDict(x Dict, t *term) (_ Value, ok bool) {
	if t.kind != kindDict {
		return nil, false
	}
	dict := slices.Clone(x)
	for i, e := range x {
		if key, isText := e.Key.(String); isText && t.left == tNum {
			if dict[i].Key, ok = parseInteger(string(key)); !ok {
				return nil, false
			}
		}
		if dict[i].Value, ok = conform(e.Value, t.right); !ok {
			return nil, false
		}
	}
	slices.SortFunc(dict, func(a, b Entry) int {
		order, _ := compare(a.Key, b.Key)
		return order
	})
	return dict, true
}
