package algolisp

import (
	"fmt"
	"strings"
)

// A Type is the type of an argument or a result, spelled as in the dataset.
type Type string

// The types that a record may name.
const (
	TypeInt        Type = "int"
	TypeBool       Type = "bool"
	TypeString     Type = "string"
	TypeInts       Type = "int[]"
	TypeBools      Type = "bool[]"
	TypeStrings    Type = "string[]"
	TypeMatrix     Type = "int[][]"
	TypeIntDict    Type = "dict<int,int>"
	TypeStringDict Type = "dict<string,int>"
	TypeAny        Type = "any"
)

// ParseType returns the type that name spells, ignoring spaces.
func ParseType(name string) (Type, error) {
	t := Type(strings.ReplaceAll(name, " ", ""))
	if typeTerms[t] == nil {
		return "", fmt.Errorf("unknown type %.40q", name)
	}
	return t, nil
}

// An Arg is one argument of a program.
type Arg struct {
	Name string
	Type Type
}

// A term is a type as the checker sees it. A function's parameters are a chain
// of terms, so that one variable can stand for "the remaining parameters" in
// the types of partial0 and combine.
type term struct {
	kind        termKind
	left, right *term // list: element; dict: key, value; function: parameters, result; parameter: type, rest
	id          int   // a variable's number within its signature
	variables   int   // one more than the highest id within
}

type termKind uint8

const (
	kindVariable termKind = iota
	kindNumber            // integers and floats share a type, as in the reference interpreter
	kindBool
	kindString
	kindTypeName // of the atom int in (array-new int)
	kindList
	kindDict
	kindFunction
	kindParameter
	kindNoParameters
)

var (
	tNum, tBool, tStr = &term{kind: kindNumber}, &term{kind: kindBool}, &term{kind: kindString}
	tName, tEnd       = &term{kind: kindTypeName}, &term{kind: kindNoParameters}
	tA, tB, tC, tRest = variable(0), variable(1), variable(2), variable(3)

	typeTerms = map[Type]*term{
		TypeInt: tNum, TypeBool: tBool, TypeString: tStr, TypeAny: tA,
		TypeInts: listOf(tNum), TypeBools: listOf(tBool), TypeStrings: listOf(tStr), TypeMatrix: listOf(listOf(tNum)),
		TypeIntDict: dictOf(tNum, tNum), TypeStringDict: dictOf(tStr, tNum),
	}
)

func variable(id int) *term { return &term{kind: kindVariable, id: id, variables: id + 1} }

func compound(kind termKind, left, right *term) *term {
	return &term{kind: kind, left: left, right: right, variables: max(left.variables, right.variables)}
}

func listOf(element *term) *term       { return compound(kindList, element, tEnd) }
func dictOf(key, value *term) *term    { return compound(kindDict, key, value) }
func param(first, rest *term) *term    { return compound(kindParameter, first, rest) }
func arrow(params, result *term) *term { return compound(kindFunction, params, result) }

// fn returns the type of a function from all its arguments but the last to the last.
func fn(types ...*term) *term {
	params := tEnd
	for i := len(types) - 2; i >= 0; i-- {
		params = param(types[i], params)
	}
	return arrow(params, types[len(types)-1])
}

// arity returns the number of parameters of a type made by fn.
func (t *term) arity() int {
	n := 0
	for p := t.left; p != tEnd; p = p.right {
		n++
	}
	return n
}
