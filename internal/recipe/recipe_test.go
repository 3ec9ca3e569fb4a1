package recipe

import "testing"

func TestCommand(t *testing.T) {
	got := Command([]string{"replay", "--out", "a", "-workers=2", "--force", "--log", "data", "--ranking", "it's=a b", "--seed", "3"})
	if want := `reproduce replay --log data --ranking 'it'\''s=a b' --seed 3`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEqualAndContradiction(t *testing.T) {
	base := Recipe{Experiment: "x", Domain: "d", Build: "b", Params: Encode(1), Inputs: []Input{{Name: "n", SHA256: "1"}}}
	for name, c := range map[string]struct {
		change             func(*Recipe)
		equal, contradicts bool
	}{
		"command":      {func(r *Recipe) { r.Command = "other" }, true, false},
		"notes":        {func(r *Recipe) { r.Inputs[0].Notes = []string{"note"} }, true, false},
		"part":         {func(r *Recipe) { r.Part = "p" }, false, false},
		"seed":         {func(r *Recipe) { r.Seed++ }, false, false},
		"quick":        {func(r *Recipe) { r.Quick = true }, false, false},
		"build":        {func(r *Recipe) { r.Build = "c" }, false, false},
		"parameters":   {func(r *Recipe) { r.Params = Encode(2) }, false, false},
		"more inputs":  {func(r *Recipe) { *r = r.With(Input{Name: "m"}) }, false, false},
		"checksum":     {func(r *Recipe) { r.Inputs[0].SHA256 = "2" }, false, true},
		"settings":     {func(r *Recipe) { r.Inputs[0].Settings = "2" }, false, true},
		"origin":       {func(r *Recipe) { r.Inputs[0].Origin = "2" }, false, true},
		"domain":       {func(r *Recipe) { r.Domain, r.Inputs[0].SHA256 = "e", "2" }, false, false},
		"shared input": {func(r *Recipe) { r.Domain, r.Inputs[0] = "e", Input{Name: "n", Shared: true} }, false, true},
	} {
		other := base.With()
		c.change(&other)
		if other.Equal(base) != c.equal || (other.Contradiction(base) != "") != c.contradicts {
			t.Errorf("another %s: equal is %t, and the contradiction %q", name, other.Equal(base), other.Contradiction(base))
		}
	}
	if base.Build = unknownBuild; base.Equal(base.With()) {
		t.Error("a result of an unknown build may be reused")
	}
}
