package patterns

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pragrank/rsa"
)

var (
	leaves = []string{
		"a", "b", "ab", "é", " ", `\n`, ".", "(?s:.)", "[ab]", "[^a]", `\w`, `\pL`, "(?i:a)", "(?i:k)", "(?i:éb)",
		"(?:)", `[^\x00-\x{10FFFF}]`, "^", "$", "(?m:^)", "(?m:$)", `\b`, `\B`,
	}
	suffixes = []string{"*", "+", "?", "*?", "{0}", "{2}", "{0,2}", "{1,3}", "{0,}", "{2,}"}
)

func randomPattern(r *rand.Rand, leaves []string, depth int) string {
	if depth == 0 {
		return leaves[r.IntN(len(leaves))]
	}
	a, b := randomPattern(r, leaves, r.IntN(depth)), randomPattern(r, leaves, depth-1)
	return []string{a + b, b + a, "(" + a + "|" + b + ")", "(?:" + b + ")" + suffixes[r.IntN(len(suffixes))]}[r.IntN(4)]
}

func randomPatterns(leaves []string, n, depth int) (list []string) {
	r := rand.New(rand.NewPCG(1, 2))
	for range n {
		list = append(list, randomPattern(r, leaves, r.IntN(depth+1)))
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// allStrings returns those of up to so many of the runes, from the empty one.
func allStrings(runes string, longest int) []string {
	list := []string{""}
	for i := 0; len([]rune(list[i])) < longest; i++ {
		for _, r := range runes {
			list = append(list, list[i]+string(r))
		}
	}
	return list
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`\A(?:` + pattern + `)\z`) }

func mustNew(t *testing.T, patterns, texts []string) *Domain {
	t.Helper()
	d, err := New(t.Context(), "test", patterns, texts)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func mustSample(t *testing.T, seed uint64, patterns ...string) *Domain {
	t.Helper()
	d, err := Sampled(t.Context(), "test", patterns, seed)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestListedAndOtherStringsMatchAsInRegexp(t *testing.T) {
	patterns := randomPatterns(leaves, 2000, 5)
	texts := slices.Concat(allStrings("abAÉ \n\u212a", 3),
		[]string{"abab", "aaaaa", "éBéb", strings.Repeat("ab", 70)})
	listed, other := mustNew(t, patterns, texts), mustNew(t, patterns, []string{"unrelated"})
	var expected []*regexp.Regexp
	for _, pattern := range patterns {
		expected = append(expected, whole(pattern))
	}
	for i, text := range texts {
		u, _ := listed.Example(text)
		v, _ := other.Example(text)
		if u.Number != i || v.Number != rsa.Outside || *v.Said != (rsa.Utterance{Text: text}) {
			t.Fatalf("%q is example %d of its list, and %d, %v of another", text, u.Number, v.Number, v.Said)
		}
		for w, re := range expected {
			if want := re.MatchString(text); u.Programs.Has(w) != want || v.Programs.Has(w) != want {
				t.Fatalf("%#q on %q: listed %t, outside %t, want %t",
					patterns[w], text, u.Programs.Has(w), v.Programs.Has(w), want)
			}
		}
	}
}

func TestNestedLoopsStaySmall(t *testing.T) {
	d := mustNew(t, []string{strings.Repeat("(", 200) + "a" + strings.Repeat("+b?)", 200)}, []string{"aabab"})
	if len(d.programsAt) > 1000 || !d.Lexicon().Example(0).Programs.Has(0) {
		t.Errorf("200 nested loops take %d states, and match: %v", len(d.programsAt), d.Lexicon().Example(0).Programs)
	}
}

func TestADrawnStringMatchesItsPattern(t *testing.T) {
	patterns, drawn := randomPatterns(leaves, 2000, 5), 0
	for _, pattern := range patterns {
		tree, _ := parse(pattern)
		d := drawer{random: rand.New(rand.NewPCG(3, 4))}
		if s, ok := d.string(tree); ok {
			if drawn++; s == "" || !whole(pattern).MatchString(s) {
				t.Errorf("drew %q from %#q", s, pattern)
			}
		}
	}
	if drawn < len(patterns)/2 {
		t.Errorf("drew from only %d of %d patterns", drawn, len(patterns))
	}
}

func TestTheSampleDependsOnTheSeedAndNotOnTheOrder(t *testing.T) {
	a, b := `[a-z]{3,}\d`, `[^a-z]+`
	first := mustSample(t, 1, a, b).strings
	if !slices.Equal(first, mustSample(t, 1, b, a).strings) || slices.Equal(first, mustSample(t, 2, a, b).strings) {
		t.Error("the sample changes with the order, or not with the seed")
	}
	if i := slices.IndexFunc(first, regexp.MustCompile(`[^!-~]`).MatchString); i >= 0 {
		t.Errorf("%q is not visible ASCII", first[i])
	}
	got := mustSample(t, 1, `a{1,3}`, `(x|yz)?`, `\s`, `é`).strings
	want := []string{" ", "a", "aa", "aaa", "x", "yz", "é"}
	if !slices.Equal(got, want) {
		t.Errorf("drew %q, want %q", got, want)
	}
}

func TestSameLanguage(t *testing.T) {
	patterns := []string{`a+`, `[0-9]{2,3}`, `a{1,40}`, `(ab)*a`, `aa*`, `[kK\x{212a}]`, `.`, `a b`, `(a|b)*a(a|b){20}`}
	const none = -1
	for _, texts := range [][]string{{"a", "aa", "12", "aba"}, {"tells nothing"}} {
		d := mustNew(t, patterns, texts)
		for pattern, want := range map[string]int{
			`a+`: 0, `aa*`: 4, `^a{1,}$`: 0, `a*a`: 0, `\d\d\d?`: 1, `a?a{1,39}`: 2, `a(ba)*`: 3, `(?i)k`: 5,
			`[^\n]`: 6, `a\b \bb`: 7, `a\B b`: none, `a*`: none, `a{1,41}`: none, `[kK]`: none, `(?s).`: none,
			`(`: none, ``: none,
			`[ab]*a[ab]{20}`: 8, `[ab]*[ab]*a[ab]{20}`: none, // the same, but its proof is too long
		} {
			if got, ok := d.SameLanguage(pattern); ok != (want != none) || ok && got != want {
				t.Errorf("SameLanguage(%#q) = %d, %t; want %d", pattern, got, ok, want)
			}
		}
	}
}

// These patterns are so small that any two that differ do so on a short string.
func TestEquivalenceAgreesWithRegexp(t *testing.T) {
	patterns := randomPatterns([]string{"a", "[a ]", " ", "(?:)", `\b`, "$"}, 400, 2)
	texts, languages := allStrings("a ", 10), map[string]string{}
	for _, pattern := range patterns {
		re := whole(pattern)
		languages[pattern] = fmt.Sprintf("%q", slices.DeleteFunc(slices.Clone(texts), re.MatchString))
	}
	for i, p := range patterns {
		for _, q := range patterns[:i] {
			a, _ := parse(p)
			b, _ := parse(q)
			if got := equivalent(a, b); got != (languages[p] == languages[q]) {
				t.Errorf("equivalent(%#q, %#q) = %t", p, q, got)
			}
		}
	}
}

func TestBadListsAreRefused(t *testing.T) {
	for _, c := range []struct {
		patterns, texts []string
		want            string
		index           int
	}{
		{nil, []string{"a"}, "no pattern", 0},
		{[]string{"a"}, nil, "no string", 0},
		{[]string{"a", `(?=b)`, "("}, []string{"a"}, "`(?=b)` is not an RE2 pattern", 1},
		{[]string{"a", "b", "a"}, []string{"a"}, "`a` is listed twice", 2},
		{[]string{"a"}, []string{"b", "b"}, "`b` is listed twice", 1},
		{[]string{"a"}, []string{"a", "\xff"}, "not UTF-8", 1},
		{make([]string, 64_000), make([]string, 64_000), "at most 62500 strings", 0},
	} {
		_, err := New(t.Context(), "test", c.patterns, c.texts)
		item := &ItemError{}
		if errors.As(err, &item); err == nil || !strings.Contains(err.Error(), c.want) || item.Index != c.index {
			t.Errorf("got %v at %d, want %q at %d", err, item.Index, c.want, c.index)
		}
	}
	if _, err := Sampled(t.Context(), "test", []string{`a\bb`, `^$`}, 1); err == nil {
		t.Error("sampled from patterns that match no visible string")
	}
	_, err := mustSample(t, 1, "a+").Program("^a+$")
	if err == nil || !strings.Contains(err.Error(), "`a+` is, and matches the same") {
		t.Errorf("an anchored pattern gives %v", err)
	}
}
