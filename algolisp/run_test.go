package algolisp

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

const sampleInput = `{"a": [3, -1, 2, 3], "b": 28, "s": " to  bé ", "w": ["b", "a"], "m": [[1], []], "d": {"10": 1, "9": 2}}`

func run(t testing.TB, source string) (Value, error) {
	t.Helper()
	in, err := ParseInput([]byte(sampleInput))
	if err != nil {
		t.Fatal(err)
	}
	values, err := in.Bind(in.Args())
	if err != nil {
		t.Fatal(err)
	}
	tree, err := Parse(source)
	if err != nil {
		return nil, err
	}
	p, err := Compile(tree, in.Args())
	if err != nil {
		return nil, err
	}
	return p.Run(values)
}

const (
	factorial = `(lambda1 (if (<= arg1 1) 1 (* (self (- arg1 1)) arg1)))`
	fibonacci = `(lambda1 (if (<= arg1 1) 1 (+ (self (- arg1 1)) (self (- arg1 2)))))`
)

var results = []struct{ source, want string }{
	{`(+ 9223372036854775807 1)`, `9223372036854775808`},
	{`(- -9223372036854775808 1)`, `-9223372036854775809`},
	{`(/ -9223372036854775808 -1)`, `9223372036854775808`},
	{`(square (square 1000000000))`, `1` + strings.Repeat("0", 36)},
	{`(/ -7 2)`, `-4`}, {`(/ 7 -2)`, `-4`}, {`(% -7 2)`, `1`}, {`(% 7 -2)`, `-1`},
	{`(/ (sqrt 9) 2)`, `1.5`}, {`(/ 7 (sqrt 4))`, `3`}, {`(% (sqrt 49) -2)`, `-1`},
	{`(floor (/ (- 0 (sqrt 9)) 2))`, `-1`}, {`(floor (sqrt b))`, `5`},
	{`(min inf b)`, `28`}, {`(max inf b)`, `"inf"`}, {`(abs -3)`, `3`},
	{`(pow 2 70)`, `1180591620717411303424`}, {`(pow 2 -1)`, `0.5`}, {`(pow -1 (pow 10 30))`, `1`},
	{`(filter (range -2 26) is_prime)`, `[2,3,5,7,11,13,17,19,23]`},
	{`(is_prime 1000000007)`, `true`}, {`(is_prime 3215031751)`, `false`},
	{`(digits -120)`, `[1,2,0]`}, {`(digits 0)`, `[0]`},
	{`(< "ab" "b")`, `true`}, {`(> a (sort a))`, `true`}, {`(>= b b)`, `true`}, {`(== (sqrt 16) 4)`, `true`},
	{`(< 9007199254740992 9007199254740993)`, `true`}, {`(!= a a)`, `false`},
	{`(|| (&& true false) (! true))`, `false`}, {`(if true 1 (/ 1 0))`, `1`},
	{`(len a)`, `4`}, {`(head w)`, `"b"`}, {`(deref m 1)`, `[]`}, {`(int-deref a 1)`, `-1`},
	{`(slice a -2 -1)`, `[2]`}, {`(slice a -9 2)`, `[3,-1]`}, {`(slice a 3 1)`, `[]`}, {`(slice a 2 (pow 10 30))`, `[2,3]`}, {`(slice a 0 -9)`, `[]`},
	{`(range 2 (sqrt b))`, `[2,3,4]`}, {`(range 2 0)`, `[]`},
	{`(reverse (sort a))`, `[3,3,2,-1]`}, {`(is_sorted (sort w))`, `true`}, {`(is_sorted a)`, `false`},
	{`(is_sorted_helper 0 (sort a))`, `false`}, {`(is_sorted_helper -1 (sort a))`, `true`},
	{`(tail (tail (head m)))`, `[]`}, {`(append (array-new int) b)`, `[28]`}, {`(contains a 2)`, `true`},
	{`(if (== (append (slice a 0 1) 9) a) a a)`, `[3,-1,2,3]`},
	{`(reduce a 0 -)`, `-7`}, {`(map w (lambda1 (strlen arg1)))`, `[1,1]`},
	{`(map (range 0 (len a)) (partial0 a deref))`, `[3,-1,2,3]`},
	{`(filter a (partial0 2 <))`, `[3,3]`}, {`(map a (combine square (partial1 1 -)))`, `[4,4,1,4]`},
	{`(invoke1 (partial0 1 (partial0 a slice)) 3)`, `[-1,2]`}, {`(invoke1 (partial0 a (partial2 2 slice)) 1)`, `[-1]`},
	{`(reduce a 0 (combine square +))`, `19000881`},
	{`(strlen s)`, `8`}, {`(str_index -2 s)`, `"é"`}, {`(str_split s " ")`, `["to","bé"]`},
	{`(str_concat (str_min "b" "a") (str_max "" "z"))`, `"az"`},
	{`(dict-keys (dict-insert d 1 1))`, `[1,9,10]`}, {`(dict-insert (dict-insert (dict-new int int) 1 1) 1 2)`, `{"1":2}`},
	{`(invoke1 (lambda1 (if (== (len (digits arg1)) 1) 0 (+ 1 (self (reduce (digits arg1) 0 +))))) b)`, `2`},
	{`(+ (invoke1 ` + factorial + ` 6) (invoke1 ` + fibonacci + ` 6))`, `733`},
	{`(invoke1 ` + fibonacci + ` 99)`, `354224848179261915075`},
	{`(reduce a 0 (lambda2 (invoke1 (lambda1 (+ arg1 arg2)) arg1)))`, `7`},
	{`(reduce (slice a 0 1) 5 (lambda2 (if (== arg1 0) arg2 (self (- arg1 1) (* arg2 2)))))`, `96`},
}

func TestResults(t *testing.T) {
	used := map[string]bool{}
	for _, c := range results {
		if got, err := run(t, c.source); err != nil || Format(got) != c.want {
			t.Errorf("%s = %v, %v; want %s", c.source, got, err, c.want)
		}
		for n := range MustParse(c.source).Nodes() {
			used[n.Name] = true
		}
	}
	for _, name := range Builtins() {
		if !used[name] {
			t.Errorf("no case uses %s", name)
		}
	}
}

var faults = []struct{ source, want string }{
	{``, "empty"}, {`(+ 1`, "character 5: a closing bracket is missing"}, {`a)`, "after the end"},
	{`((len a))`, "where a name should be"}, {`(len)`, "without arguments"}, {`(strlen "a)`, "closing quote"},
	{strings.Repeat("(abs ", 9999), "nested more than"},
	{`c`, `unknown name "c"`}, {`arg1`, "unknown name"}, {`(len _)`, "unknown name"}, {`(b 1)`, `unknown function "b"`},
	{`(map a (lambda1 arg2))`, "unknown name"}, {`(map a if)`, "unknown name"}, {`(- 1)`, "- takes 2 and has 1"},
	{`(len s)`, "s has type string, but len needs any[]"}, {`(if true 1 "")`, "if needs int"},
	{`(filter a square)`, "(int) -> int, but filter needs (int) -> bool"}, {`(lambda1 (self self))`, "has type"},
	{`+`, "a function is used"}, {`(== + -)`, "a function is used"},
	{`(/ 1 0)`, "division by zero"}, {`(% b 0)`, "division by zero"}, {`(pow 0 -1)`, "division by zero"},
	{`(&& false (== 1 (/ 1 0)))`, "division by zero"},
	{`(sqrt -1)`, "negative"}, {`(sqrt (pow 10 400))`, "too large"}, {`(- inf inf)`, "not a number"}, {`(floor inf)`, "infinity"},
	{`(head (deref m 1))`, "empty list"}, {`(deref a -1)`, "outside"}, {`(deref a 4)`, "outside"}, {`(str_index 0 "")`, "outside"},
	{`(deref a (sqrt 4))`, "float"}, {`(slice a 0 inf)`, "float"}, {`(str_split s "")`, "empty separator"},
	{`(range 0 1000000000)`, "longer than"}, {`(pow 10 1000000000)`, "digits"}, {`(is_prime (pow 2 64))`, "below 2^64"},
	{`(invoke1 (lambda1 (self arg1)) 1)`, "too deeply"},
	{`(invoke1 (lambda1 (self (square arg1))) 2)`, "digits"},
	{`(invoke1 (lambda1 (self (str_concat arg1 arg1))) s)`, "longer than"},
	{`(map (range 0 9999) (lambda1 (reduce (range 0 9999) 0 min)))`, "too many steps"},
	{`(invoke1 (partial1 (lambda1 (range 0 1)) map) (range 0 (pow 10 30)))`, "longer than"},
	{`(reduce (range 0 99999) square (lambda2 (combine arg1 arg1)))`, "a function is used"},
	{`(invoke1 (reduce (range 0 99999) abs (lambda2 (combine arg1 arg1))) 1)`, "too deeply"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		if got, err := run(t, c.source); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80s = %v, %v; want an error with %q", c.source, got, err, c.want)
		}
	}
}

// Floor division is defined by x = q*y + r with r between 0 and y.
func TestDivisionIdentity(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	draw := func() *big.Int {
		n := big.NewInt(r.Int64() - r.Int64())
		return n.Rsh(n.Lsh(n, 30), uint(r.IntN(92)))
	}
	for range 5000 {
		x, y := draw(), draw()
		if y.Sign() == 0 {
			continue
		}
		m, args := &machine{steps: MaxSteps}, []Value{Integer(x), Integer(y)}
		q, rest := toBig(divide(m, args)), toBig(modulo(m, args))
		back := new(big.Int).Mul(q, y)
		if back.Add(back, rest).Cmp(x) != 0 || rest.CmpAbs(y) >= 0 || rest.Sign() == -y.Sign() {
			t.Fatalf("%v / %v = %v, remainder %v", x, y, q, rest)
		}
	}
}

func TestJudge(t *testing.T) {
	args := []Arg{{"a", TypeInt}}
	tests := []Test{{[]Value{Int(1)}, Bool(true)}, {[]Value{Int(16)}, Int(4)}}
	if err := Judge(MustParse(`(sqrt a)`), args, tests); err != nil {
		t.Errorf("1.0 and 4.0 should equal true and 4: %v", err)
	}
	if err := Judge(MustParse(`a`), args, tests); err == nil || err.Error() != "test 2: the result is 16, not 4" {
		t.Errorf("Judge(a) = %v", err)
	}
}

func TestBindRefuses(t *testing.T) {
	for _, source := range []string{`{}`, `{"a": 1}`, `{"a": [1.5]}`, `{"a": [1, "2"]}`, `{"a": [null]}`, `[1]`, `{"a": [1]} x`, `{"a": [1e999]}`} {
		in, err := ParseInput([]byte(source))
		if err == nil {
			_, err = in.Bind([]Arg{{"a", TypeInts}})
		}
		if err == nil {
			t.Errorf("%s was accepted as an int[]", source)
		}
	}
}

// No program may crash the parser, the checker or the interpreter.
func FuzzRun(f *testing.F) {
	for _, c := range results {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		tree, err := Parse(source)
		if err != nil {
			return
		}
		if again, err := Parse(tree.String()); err != nil || !again.Equal(tree) {
			t.Errorf("%q prints as %q, which reads as %v, %v", source, tree, again, err)
		}
		_, _ = run(t, source)
	})
}
