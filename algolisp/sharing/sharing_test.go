package sharing_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/sharing"
)

func half(x string) *algolisp.Tree {
	return algolisp.MustParse(strings.ReplaceAll("(slice X 0 (/ (len X) 2))", "X", x))
}

func TestFoldsUsualRepeatsOnly(t *testing.T) {
	once := algolisp.MustParse("(+ (len (sort a)) (len (sort a)))")
	rules := sharing.Learn([]*algolisp.Tree{half("(range a b)"), half("(sort (digits a))"), once})
	for _, c := range []struct {
		program *algolisp.Tree
		want    string
	}{
		{half("a"), "(slice a 0 (/ (len @3.0) 2))"},
		{half(half("b").String()), "(slice (slice b 0 (/ (len @3.0) 2)) 0 (/ (len @3.0) 2))"},
		{algolisp.MustParse("(slice a 0 (/ (len b) 2))"), "(slice a 0 (/ (len b) 2))"},
		{once, once.String()},
	} {
		if got := rules.Fold(c.program).String(); got != c.want {
			t.Errorf("Fold(%v) = %s, want %s", c.program, got, c.want)
		}
	}
}

func randomTree(rng *rand.Rand, depth int) *algolisp.Tree {
	if depth == 0 || rng.IntN(5) == 0 {
		return algolisp.New([]string{"a", "a", "b", "0"}[rng.IntN(4)])
	}
	tree := algolisp.New([]string{"f", "g"}[rng.IntN(2)])
	for range 1 + rng.IntN(2) {
		tree.Args = append(tree.Args, randomTree(rng, depth-1))
	}
	return tree
}

func TestUnfoldUndoesFold(t *testing.T) {
	rng, programs := rand.New(rand.NewPCG(1, 2)), make([]*algolisp.Tree, 2000)
	for i := range programs {
		programs[i] = randomTree(rng, 4)
	}
	rules, changed := sharing.Learn(programs), 0
	for _, program := range programs {
		folded := rules.Fold(program)
		if got, err := sharing.Unfold(folded, program.Size()); err != nil || !got.Equal(program) {
			t.Fatalf("Unfold(%v) = %v, %v; want %v", folded, got, err, program)
		}
		if !folded.Equal(program) {
			changed++
		}
	}
	if changed < 100 {
		t.Errorf("only %d programs were folded", changed)
	}
}

func TestUnfoldRefuses(t *testing.T) {
	doubling := strings.Repeat("(+ ", 60) + "a" + strings.Repeat(" @1.0)", 60)
	for _, source := range []string{"@1.0", "(+ @1.0 a)", "(+ a @1.1)", "(+ a @2.0)", "(+ a @1.0.0)", "(+ a @1)", "(+ a @x.0)", doubling} {
		if got, err := sharing.Unfold(algolisp.MustParse(source), 1000); err == nil {
			t.Errorf("Unfold(%.40s) gave %d nodes and no error", source, got.Size())
		}
	}
}

func TestAReferenceIsCheckedAsAnyType(t *testing.T) {
	for source, want := range map[string]bool{"(+ (len @1.0) (strlen @1.0))": true, "(! (len @1.0))": false} {
		if _, err := algolisp.Check(sharing.Checkable(algolisp.MustParse(source)), nil); (err == nil) != want {
			t.Errorf("checking %s gave error %v", source, err)
		}
	}
}
