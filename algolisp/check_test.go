package algolisp

import (
	"math/rand/v2"
	"testing"
)

func sampleArgs(t *testing.T) []Arg {
	in, err := ParseInput([]byte(sampleInput))
	if err != nil {
		t.Fatal(err)
	}
	return in.Args()
}

func TestCheckInfersResult(t *testing.T) {
	for source, want := range map[string]Type{
		`(sqrt b)`: TypeInt, `(map a digits)`: TypeMatrix, `(map a is_prime)`: TypeBools,
		`(reduce w "" str_concat)`: TypeString, `d`: TypeIntDict, `(partial0 b <)`: "(int) -> bool",
	} {
		if got, err := Check(MustParse(source), sampleArgs(t)); got != want {
			t.Errorf("Check(%s) = %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestPrefix(t *testing.T) {
	for _, c := range []struct {
		result   Type
		accepted []string
		refused  string
	}{
		{TypeInt, nil, `(sort _)`},
		{TypeInt, []string{`(len _)`}, `b`},
		{TypeInt, []string{`(reduce _ 0 +)`}, `w`},
		{TypeAny, []string{`(map _ (lambda1 _))`}, `arg1`},
		{TypeAny, []string{`(map _ (lambda1 _))`, `w`}, `(square arg1)`},
		{TypeAny, []string{`(if _ _ _)`, `true`, `a`}, `b`},
		{TypeAny, []string{`b`}, `b`},
	} {
		p := NewPrefix(sampleArgs(t), c.result)
		for _, source := range c.accepted {
			var ok bool
			if p, ok = p.Push(MustParse(source)); !ok {
				t.Errorf("%v: %s was refused", c.accepted, source)
			}
		}
		if _, ok := p.Push(MustParse(c.refused)); ok {
			t.Errorf("%v: %s was accepted", c.accepted, c.refused)
		}
	}
}

// Whatever random tokens a Prefix accepts make a program that Compile accepts
// and that runs without a panic; a refused token leaves the Prefix as it was.
func TestRandomPrefixesAreWellTyped(t *testing.T) {
	var atoms, all []*Tree
	for _, c := range results {
		for _, token := range MustParse(c.source).Tokens() {
			if all = append(all, token.Template()); token.Holes == 0 {
				atoms = append(atoms, token.Template())
			}
		}
	}
	r, args, complete := rand.New(rand.NewPCG(1, 2)), sampleArgs(t), 0
	for range 1000 {
		p, templates := NewPrefix(args, TypeAny), []*Tree{}
		for try := 0; !p.Done() && try < 1000; try++ {
			from := all
			if len(templates) > 12 {
				from = atoms
			}
			template := from[r.IntN(len(from))]
			if next, ok := p.Push(template); ok {
				p, templates = next, append(templates, template)
			}
		}
		tree, err := Assemble(templates)
		if p.Done() != (err == nil) {
			t.Fatalf("%v: Done is %v, but Assemble says %v", templates, p.Done(), err)
		}
		if err != nil {
			continue
		}
		if _, err := Check(tree, args); err != nil {
			t.Fatalf("%s: %v", tree, err)
		}
		_, _ = run(t, tree.String())
		complete++
	}
	if complete < 500 {
		t.Errorf("only %d programs were completed", complete)
	}
}
