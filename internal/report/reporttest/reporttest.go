// Package reporttest makes small results for tests, with the real experiments and no data.
package reporttest

import (
	"sync"
	"testing"

	"pragrank/domains/regex"
	"pragrank/experiments/replay"
	"pragrank/experiments/theorem"
	"pragrank/game"
	"pragrank/internal/results"
)

// Domain returns the domain that Replay uses.
var Domain = sync.OnceValue(regex.FromGrammar)

// Must stops the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Folder returns an empty results folder, in which any result may replace any other.
func Folder(t testing.TB) *results.Folder {
	t.Helper()
	f, err := results.Open(t.TempDir())
	Must(t, err)
	f.Force = true
	t.Cleanup(func() { Must(t, f.Close()) })
	return f
}

// Replay saves the listeners' replay of a simulated speaker who draws from h.Seed.
func Replay(t testing.TB, f *results.Folder, h results.Header, listeners ...replay.Listener) {
	t.Helper()
	lex := Domain().Lexicon()
	log, err := game.S1Sharp.Simulate(t.Context(), lex, game.Simulation{Interactions: 200, Turns: 4, Seed: h.Seed})
	Must(t, err)
	result, err := replay.Run(t.Context(), Domain(), replay.Params{Listeners: listeners, Logs: []game.Log{log}})
	Must(t, err)
	h.Experiment, h.Domain, h.Simulated = "replay", result.Domain, true
	h.Inputs = append(h.Inputs, results.Input{Name: results.Lexicon, SHA256: lex.Checksum()})
	Must(t, results.Save(f, h, struct{}{}, result))
}

// Theorem saves a check of the theorem on so many lexicons.
func Theorem(t testing.TB, f *results.Folder, lexicons int) {
	t.Helper()
	p := theorem.Defaults()
	p.Lexicons = lexicons
	result, err := theorem.Run(t.Context(), p)
	Must(t, err)
	Must(t, results.Save(f, results.Header{Experiment: "theorem"}, p, result))
}
