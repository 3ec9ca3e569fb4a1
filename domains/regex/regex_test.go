package regex

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pragrank/rsa"
)

func randomText(rng *rand.Rand, most int, part func() string) (text string) {
	for range 1 + rng.IntN(most) {
		text += part()
	}
	return text
}

func TestAgainstPackageRegexp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	regexes := []string{strings.Repeat("0+", maxAtoms), strings.Repeat("[01]*", maxAtoms)}
	for range 1500 {
		regexes = append(regexes, randomText(rng, 7, func() string { return classes[rng.IntN(3)] + quantifiers[rng.IntN(4)] }))
	}
	examples := []string{strings.Repeat("0", 30), strings.Repeat("0", 31), strings.Repeat("01", 100)}
	for range 300 {
		examples = append(examples, randomText(rng, 7, func() string { return strings.Repeat(classes[rng.IntN(2)], 1+rng.IntN(3)) }))
	}
	regexes, examples = slices.Compact(slices.Sorted(slices.Values(regexes))), slices.Compact(slices.Sorted(slices.Values(examples)))
	sampled := len(examples) / 2
	d, err := FromLists("random", regexes, examples[:sampled])
	if err != nil {
		t.Fatal(err)
	}
	compiled := make([]*regexp.Regexp, len(regexes))
	for w, text := range regexes {
		compiled[w] = regexp.MustCompile("^" + text + "$")
		if got, err := d.Program("^" + text + "$"); got != w || err != nil || d.ProgramName(w) != text {
			t.Fatalf("regex %d, %s: numbered %d (%v) and named %s", w, text, got, err, d.ProgramName(w))
		}
	}
	for i, s := range examples {
		u, err := d.Example(s)
		if err != nil || (u.Number == rsa.Outside) != (i >= sampled) {
			t.Fatalf("Example(%q) = %d, %v", s, u.Number, err)
		}
		for w, re := range compiled {
			if got := u.Programs.Has(w); got != re.MatchString(s) {
				t.Fatalf("%s matches %s: %t", re, s, got)
			}
		}
	}
}

func TestFromGrammar(t *testing.T) {
	d := FromGrammar()
	if lex := d.Lexicon(); d.Name() != "regex-grammar" || lex.Programs() != 823 || lex.Examples() != 2046 {
		t.Fatalf("%s has %d programs and %d examples", d.Name(), lex.Programs(), lex.Examples())
	}
	for w, want := range map[int]int{8: 1, 9: 2, 100: 2, 101: 3, 822: 3} {
		if got := d.Productions(w); len(got) != 3 || slices.Index(append(got, 0), 0) != want || slices.Max(got) >= d.Choices() {
			t.Errorf("Productions(%d) = %v, want %d atoms", w, got, want)
		}
	}
	if first, last := d.ExampleName(0), d.ExampleName(2045); first != "0" || last != "1111111111" {
		t.Errorf("the examples run from %s to %s", first, last)
	}
}

// Every regex of up to four atoms must have its meaning in the grown domain, once.
func TestGrownHasEachMeaningOnce(t *testing.T) {
	var want []expression
	seen := map[meaning]bool{{}: true}
	for queue := []expression{""}; len(queue[0]) < 4; queue = queue[1:] {
		for a := range atom(atoms) {
			e := queue[0] + expression(a)
			if queue = append(queue, e); !seen[e.meaning().withoutEmpty()] {
				seen[e.meaning().withoutEmpty()], want = true, append(want, e)
			}
		}
	}
	d, err := Grown(t.Context(), len(want))
	if err != nil || !slices.Equal(d.programs, want) {
		t.Fatalf("Grown(%d) differs from trying every regex (error %v)", len(want), err)
	}
	for u := 0; u < 2046; u += 31 {
		if !slices.Equal(d.Lexicon().Example(u).Programs, matching(want, d.ExampleName(u))) {
			t.Errorf("the row of %s differs from the automaton's", d.ExampleName(u))
		}
	}
}

func TestErrors(t *testing.T) {
	d := FromGrammar()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, test := range []struct {
		err  error
		want string
	}{
		{errorOf(d.Program("")), "not a regex"},
		{errorOf(d.Program("01")), "not a regex"},
		{errorOf(d.Program("0{3}")), "not a regex"},
		{errorOf(d.Program(strings.Repeat("0+", maxAtoms+1))), "not a regex"},
		{errorOf(d.Program("0{1}0{1}")), "0{2} is, and matches the same"},
		{errorOf(d.Program("0{2}1{2}0{2}1{2}")), "not among the 823"},
		{errorOf(d.Example("0120")), "0s and 1s"},
		{errorOf(FromLists("x", nil, nil)), "at least one"},
		{errorOf(FromLists("x", []string{"0+", "^0+$"}, []string{"0"})), "twice"},
		{errorOf(FromLists("x", []string{"0+"}, []string{"a"})), "0s and 1s"},
		{errorOf(Grown(t.Context(), 0)), "from 1 to"},
		{errorOf(Grown(t.Context(), MaxPrograms+1)), "from 1 to"},
	} {
		if test.err == nil || !strings.Contains(test.err.Error(), test.want) {
			t.Errorf("error %v, want %q", test.err, test.want)
		}
	}
	if _, err := Grown(cancelled, 1000); !errors.Is(err, context.Canceled) {
		t.Errorf("Grown after cancelling: %v", err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func BenchmarkGrown(b *testing.B) {
	for _, programs := range []int{3500, MaxPrograms} {
		b.Run(fmt.Sprint(programs), func(b *testing.B) {
			for b.Loop() {
				if d, err := Grown(b.Context(), programs); err != nil || d.Lexicon().Programs() != programs {
					b.Fatal("too few programs: ", err)
				}
			}
		})
	}
}
