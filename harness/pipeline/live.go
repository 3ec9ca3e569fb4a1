package pipeline

import (
	"context"
	"fmt"

	"pragrank/experiments/distill"
	"pragrank/harness/catalog"
	"pragrank/harness/store"
	"pragrank/internal/progress"
	"pragrank/ranking"
	"pragrank/rsa"
)

// Live hands out a subject's listeners to commands that run no experiment. It
// reads the results folder, and neither locks nor changes it.
type Live struct {
	catalog.Conditions
	Subject  *catalog.Subject
	Dir      string // the results folder, which need not exist
	Reporter *progress.Reporter
}

// Ranker returns a built-in listener, or one of the user's. A seeded ranking has
// the default settings. The folder only spares distilling it again.
func (l Live) Ranker(ctx context.Context, name string) (rsa.Ranker, error) {
	var distilled distill.Result
	if row, _ := catalog.ListenerNamed(name); row.Seeded() {
		p := distill.Params{Settings: distill.Defaults(), Algorithms: []distill.Algorithm{*row.Method}, Repeats: 1}
		wanted := distillRecipes(l.Conditions, l.Subject, p)[name][0]
		if part, ok := store.Find(store.Peek(l.Dir, wanted), wanted); ok {
			distilled = part.Data.(distill.Result)
		} else {
			l.Reporter.Say(fmt.Sprintf("distilling %s; `reproduce distill --method %s` on this domain stores it for next time", name, name))
		}
	}
	resolved, err := resolve(ctx, l.Conditions, l.Subject, name, distilled)
	if err != nil {
		return nil, err
	}
	return resolved.ranker(), nil
}

// Stored returns the listener of the folder's ranking of that name, whatever made
// it, and whether there is one. The caller must verify it by its content.
func (l Live) Stored(name string) (rsa.Ranker, bool) {
	lex := l.Subject.Domain.Lexicon()
	for _, part := range store.Peek(l.Dir, l.Recipe(catalog.Distill, l.Subject.Domain.Name(), nil)) {
		if m, ok := part.Data.(distill.Result).Method(name); ok && m.Runs[0].Scores.Check(lex) == nil {
			return ranking.NewListener(lex, m.Runs[0].Scores), true
		}
	}
	return nil, false
}
