package generate

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"pragrank/algolisp"
)

// DrawInput returns random values for args. They are small enough to collide, and
// often sorted, symmetric or taken from one another, because that is where
// near misses such as < for <= show.
func DrawInput(args []algolisp.Arg, r *rand.Rand) []algolisp.Value {
	top := pick(r, []int{4, 10, 10, 30, 30, 100})
	values := make([]algolisp.Value, len(args))
	for i, arg := range args {
		twin := r.IntN(len(args))
		switch {
		case twin < i && args[twin].Type == arg.Type && chance(r, 25):
			values[i] = values[twin]
		case twin < i && args[twin].Type == algolisp.TypeInts && arg.Type == algolisp.TypeInt && chance(r, 50):
			values[i] = max(0, pick(r, values[twin].(algolisp.List)).(algolisp.Int))
		case arg.Type == algolisp.TypeInts:
			values[i] = drawList(top, r)
		case arg.Type == algolisp.TypeString:
			values[i] = drawString(r)
		case arg.Type == algolisp.TypeStrings:
			values[i] = algolisp.List{drawString(r), drawString(r), drawString(r)}
		default:
			values[i] = algolisp.Int(r.IntN(pick(r, []int{4, 7, 7, 10, top + 1, top + 1, top + 1, top + 1, 200, 20_000})))
		}
	}
	return values
}

func drawList(top int, r *rand.Rand) algolisp.List {
	low := 0
	if chance(r, 25) {
		low = -top / 2
	}
	list := make(algolisp.List, 1+r.IntN(pick(r, []int{4, 10, 10, 14})))
	for i := range list {
		list[i] = algolisp.Int(low + r.IntN(top+1-low))
	}
	switch shape := r.IntN(10); shape {
	case 0, 1:
		slices.SortFunc(list, func(x, y algolisp.Value) int { return cmp.Compare(x.(algolisp.Int), y.(algolisp.Int)) })
		if shape == 1 {
			slices.Reverse(list)
		}
	case 2:
		mirror(list)
	}
	return list
}

func drawString(r *rand.Rand) algolisp.String {
	alphabet := pick(r, []string{"abc", "abcdefgh", "abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrstuvwxyz"})
	words := make([]string, 1+r.IntN(4))
	for i := range words {
		word := make([]byte, 1+r.IntN(6))
		for j := range word {
			word[j] = alphabet[r.IntN(len(alphabet))]
		}
		words[i] = string(word)
	}
	text := []byte(strings.Join(words, " "))
	if chance(r, 15) {
		mirror(text)
	}
	return algolisp.String(text)
}

// mirror makes s a palindrome.
func mirror[T any](s []T) {
	for i := range len(s) / 2 {
		s[len(s)-1-i] = s[i]
	}
}
