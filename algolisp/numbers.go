package algolisp

import (
	"errors"
	"math"
	"math/big"
)

var errZeroDivisor = errors.New("division by zero")

// An arithmetic is one operator on each kind of number.
type arithmetic struct {
	small func(x, y Int) Int // on operands of 32 bits, so that it cannot overflow
	large func(z, x, y *big.Int) *big.Int
	float func(x, y float64) float64
}

func (op arithmetic) apply(m *machine, x, y Value) Value {
	if a, ok := x.(Int); ok && a == Int(int32(a)) {
		if b, ok := y.(Int); ok && b == Int(int32(b)) {
			return op.small(a, b)
		}
	}
	if isFloat(x) || isFloat(y) {
		return float(op.float(toFloat(x), toFloat(y)))
	}
	a, b := toBig(x), toBig(y)
	m.spend(len(a.Bits()) + len(b.Bits()) + len(a.Bits())*len(b.Bits())/32)
	return bounded(op.large(new(big.Int), a, b))
}

func add(m *machine, a []Value) Value {
	return arithmetic{func(x, y Int) Int { return x + y }, (*big.Int).Add, func(x, y float64) float64 { return x + y }}.apply(m, a[0], a[1])
}

func subtract(m *machine, a []Value) Value {
	return arithmetic{func(x, y Int) Int { return x - y }, (*big.Int).Sub, func(x, y float64) float64 { return x - y }}.apply(m, a[0], a[1])
}

func multiply(m *machine, a []Value) Value {
	return arithmetic{func(x, y Int) Int { return x * y }, (*big.Int).Mul, func(x, y float64) float64 { return x * y }}.apply(m, a[0], a[1])
}

func square(m *machine, a []Value) Value { return multiply(m, []Value{a[0], a[0]}) }

// divide rounds toward minus infinity, unless the dividend is a float.
func divide(m *machine, a []Value) Value {
	needDivisor(a[1])
	if x, ok := a[0].(Float); ok {
		return float(float64(x) / toFloat(a[1]))
	}
	return arithmetic{
		func(x, y Int) Int { return (x - smallModulo(x, y)) / y },
		func(z, x, y *big.Int) *big.Int { return z.Quo(z.Sub(x, largeModulo(z, x, y)), y) },
		func(x, y float64) float64 { return math.Floor(x / y) },
	}.apply(m, a[0], a[1])
}

// modulo takes the sign of the divisor.
func modulo(m *machine, a []Value) Value {
	needDivisor(a[1])
	return arithmetic{smallModulo, largeModulo, floatModulo}.apply(m, a[0], a[1])
}

func needDivisor(y Value) {
	if y == Int(0) || y == Float(0) {
		fail(errZeroDivisor)
	}
}

func smallModulo(x, y Int) Int {
	r := x % y
	if r != 0 && (r < 0) != (y < 0) {
		r += y
	}
	return r
}

func largeModulo(z, x, y *big.Int) *big.Int {
	if z.Rem(x, y); z.Sign() == -y.Sign() {
		z.Add(z, y)
	}
	return z
}

func floatModulo(x, y float64) float64 {
	r := math.Mod(x, y)
	if r != 0 && (r < 0) != (y < 0) {
		r += y
	}
	return r
}

func power(m *machine, a []Value) Value {
	negative := m.order(a[1], Int(0)) < 0
	if negative {
		needDivisor(a[0])
	}
	if negative || isFloat(a[0]) || isFloat(a[1]) {
		return float(math.Pow(toFloat(a[0]), toFloat(a[1])))
	}
	x, y := toBig(a[0]), toBig(a[1])
	if x.BitLen() > 1 && clamp(a[1], 0, maxBits+1) > maxBits/(x.BitLen()-1) {
		fail(errDigits)
	}
	z := new(big.Int).Exp(x, y, nil)
	m.spend(y.BitLen() + len(z.Bits())*len(z.Bits())/32)
	return bounded(z)
}

func absolute(m *machine, a []Value) Value {
	if m.order(a[0], Int(0)) < 0 {
		return subtract(m, []Value{Int(0), a[0]})
	}
	return a[0]
}

func squareRoot(_ *machine, a []Value) Value {
	x := toFloat(a[0])
	if x < 0 {
		failf("square root of a negative number")
	}
	return Float(math.Sqrt(x))
}

// truncate is floor, which in spite of its name rounds toward zero.
func truncate(_ *machine, a []Value) Value { return truncated(a[0]) }

func truncated(v Value) Value {
	x, ok := v.(Float)
	if !ok {
		return v
	}
	n, _ := big.NewFloat(float64(x)).Int(nil)
	if n == nil {
		failf("infinity is not an integer")
	}
	return Integer(n)
}

func isPrime(m *machine, a []Value) Value {
	const trialLimit = 1 << 24
	if n, ok := a[0].(Int); ok && n < trialLimit {
		d := Int(2)
		for d*d <= n && n%d != 0 {
			d++
		}
		m.spend(int(d / 8))
		return Bool(n > 1 && d*d > n)
	}
	n := toBig(a[0])
	if n.Sign() > 0 && !n.IsUint64() {
		failf("is_prime takes numbers below 2^64")
	}
	m.spend(500)
	return Bool(n.ProbablyPrime(0)) // exact below 2^64
}

func digits(m *machine, a []Value) Value {
	toBig(a[0]) // refuses all but integers
	text := a[0].AppendJSON(nil)
	if text[0] == '-' {
		text = text[1:]
	}
	m.build(len(text))
	list := make(List, len(text))
	for i, digit := range text {
		list[i] = Int(digit - '0')
	}
	return list
}

func smaller(m *machine, a []Value) Value {
	if m.order(a[1], a[0]) < 0 {
		return a[1]
	}
	return a[0]
}

func larger(m *machine, a []Value) Value {
	if m.order(a[1], a[0]) > 0 {
		return a[1]
	}
	return a[0]
}

func (m *machine) order(x, y Value) int {
	m.weigh(x)
	m.weigh(y)
	order, ok := compare(x, y)
	if !ok {
		failf("values of different types have no order")
	}
	return order
}

func (m *machine) equal(x, y Value) bool {
	m.weigh(x)
	m.weigh(y)
	return Equal(x, y)
}

func isFloat(v Value) bool {
	_, ok := v.(Float)
	return ok
}

func float(x float64) Value {
	if math.IsNaN(x) {
		failf("the result is not a number")
	}
	return Float(x)
}

func bounded(n *big.Int) Value {
	if n.BitLen() > maxBits {
		fail(errDigits)
	}
	return Integer(n)
}

func toBig(v Value) *big.Int {
	switch x := v.(type) {
	case Int:
		return big.NewInt(int64(x))
	case Float:
		failf("%v is a float, where an integer is needed", x)
	}
	return as[BigInt](v).n
}

func toFloat(v Value) float64 {
	switch x := v.(type) {
	case Int:
		return float64(x)
	case Float:
		return float64(x)
	}
	x, _ := toBig(v).Float64()
	if math.IsInf(x, 0) {
		failf("an integer is too large for a float")
	}
	return x
}

// clamp returns the integer from lo to hi that is nearest to the integer v.
func clamp(v Value, lo, hi int) int {
	if n, ok := v.(Int); ok {
		return int(min(max(n, Int(lo)), Int(hi)))
	}
	if toBig(v).Sign() < 0 {
		return lo
	}
	return hi
}
