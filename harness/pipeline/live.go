package pipeline

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"pragrank/experiments/distill"
	"pragrank/experiments/study"
	"pragrank/harness/catalog"
	"pragrank/harness/store"
	"pragrank/internal/progress"
	"pragrank/ranking"
	"pragrank/rsa"
)

// Live hands out a subject's listeners to commands that run no experiment. It
// reads the results folder without a lock, and adds only external listeners' answers.
type Live struct {
	catalog.Conditions
	Subject  *catalog.Subject
	Dir      string // the results folder, which need not exist
	Reporter *progress.Reporter
	Copies   int // of each external listener's command, which answer at once; zero means one

	opened []*answering
}

// Open returns an external listener that works until ctx is done or Close is called.
func (l *Live) Open(ctx context.Context, e External) (*study.External, error) {
	idle := make(copies, max(l.Copies, 1))
	for range cap(idle) {
		a, err := e.open(ctx, l.Subject.Domain, l.Dir, l.Reporter)
		if err != nil {
			return nil, err
		}
		l.opened = append(l.opened, a)
		idle <- a
	}
	top := func(examples []rsa.Example) ([]string, error) { return idle.top(ctx, examples) }
	// What the command runs cannot be known, so its words stand for it.
	return &study.External{Top: top, Checksum: fmt.Sprintf("%x", sha256.Sum256([]byte(e.Command)))}, nil
}

// Close ends the commands of the external listeners.
func (l *Live) Close() (err error) {
	for _, a := range l.opened {
		err = errors.Join(err, a.close())
	}
	return err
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
