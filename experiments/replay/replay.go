// Package replay gives logged examples to listeners, and records when each
// guesses the target and how long its turns take.
package replay

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/internal/parallel"
	"pragrank/rsa"
)

// A Listener is a named way of listening.
type Listener struct {
	Name string
	Kind Kind // Own, if empty
	// Runs has one function for each seed, or just one. Each makes new
	// listeners that behave alike, and may be called from several goroutines.
	Runs []func() rsa.Listener
}

// Params says what to replay.
type Params struct {
	Listeners []Listener
	Logs      []game.Log            // replayed under the standard protocol
	PaperLogs []game.Log            // replayed under the paper protocol
	Workers   int                   // zero means all cores; only timings can depend on it
	Progress  func(done, total int) // in listeners; may be nil
}

// Run replays every log against every listener, and then times the listeners on one core.
func Run(ctx context.Context, domain domains.Domain, p Params) (Result, error) {
	lex := domain.Lexicon()
	if err := p.validate(lex); err != nil {
		return Result{}, err
	}
	result := Result{Domain: domain.Name(), Programs: lex.Programs(), Examples: lex.Examples()}
	for i, log := range slices.Concat(p.Logs, p.PaperLogs) {
		protocol := Standard
		if i >= len(p.Logs) {
			protocol = Paper
		}
		result.Logs = append(result.Logs, describe(log, protocol))
	}
	listenerDone := parallel.Counter(len(p.Listeners), p.Progress)
	for _, listener := range p.Listeners {
		start := time.Now()
		listener.Runs[0]()
		setup := time.Since(start).Seconds()
		for i, log := range slices.Concat(p.Logs, p.PaperLogs) {
			into := &result.Logs[i]
			outcome, err := play(ctx, lex, listener, log, tieRule(into.Protocol, lex, listener), p.Workers)
			if err != nil {
				return Result{}, err
			}
			into.Outcomes = append(into.Outcomes, outcome)
		}
		times, err := game.TimeRounds(ctx, listener.Runs[0], p.timed())
		if err != nil {
			return Result{}, err
		}
		timing := Timing{setup, times}
		result.Listeners = append(result.Listeners, ListenerInfo{listener.Name, cmp.Or(listener.Kind, Own), timing})
		listenerDone()
	}
	return result, nil
}

func (p Params) validate(lex *rsa.Lexicon) error {
	for i, l := range p.Listeners {
		if len(l.Runs) == 0 {
			return fmt.Errorf("listener %q has no runs", l.Name)
		}
		if slices.ContainsFunc(p.Listeners[:i], func(earlier Listener) bool { return earlier.Name == l.Name }) {
			return fmt.Errorf("two listeners are named %q", l.Name)
		}
	}
	for _, log := range slices.Concat(p.Logs, p.PaperLogs) {
		for i, in := range log.Interactions {
			if err := in.Check(lex); err != nil {
				return fmt.Errorf("log %q, interaction %d: %w", log.Name, i+1, err)
			}
		}
	}
	return nil
}

// timed returns the interactions to time: people's, or simulated ones if there are no others.
func (p Params) timed() []game.Interaction {
	logs := p.Logs
	if len(logs) == 0 {
		logs = p.PaperLogs
	}
	var people, simulated []game.Interaction
	for _, log := range logs {
		if log.Source == game.Simulated {
			simulated = append(simulated, log.Interactions...)
		} else {
			people = append(people, log.Interactions...)
		}
	}
	if len(people) == 0 {
		return simulated
	}
	return people
}

// tieRule returns the protocol's rule. The authors' code has one for Animals,
// whose speaker chooses among unused examples, and two for regex.
func tieRule(protocol Protocol, lex *rsa.Lexicon, listener Listener) game.Ties {
	switch {
	case protocol == Standard:
		return game.OneOrder
	case lex.Alternatives() == rsa.UnusedExamples:
		return game.SetOrder
	case listener.Name == literalName:
		return game.Redraw
	}
	return game.LowestNumber
}

func play(ctx context.Context, lex *rsa.Lexicon, listener Listener, log game.Log, ties game.Ties, workers int) (Outcome, error) {
	outcome := Outcome{Listener: listener.Name}
	for _, newListener := range listener.Runs {
		progress, err := log.Play(ctx, lex, newListener, ties, workers)
		if err != nil {
			return Outcome{}, err
		}
		outcome.Runs = append(outcome.Runs, progress)
	}
	return outcome, nil
}

// describe returns a log's result, as yet without outcomes.
func describe(log game.Log, protocol Protocol) LogResult {
	result := LogResult{Name: log.Name, Source: log.Source, Protocol: protocol}
	var content []byte
	for _, in := range log.Interactions {
		result.Interactions = append(result.Interactions, Interaction{in.Target, in.Participant, len(in.Examples)})
		result.Turns = max(result.Turns, len(in.Examples))
		content = binary.AppendVarint(binary.AppendVarint(content, int64(in.Target)), int64(len(in.Examples)))
		for _, u := range in.Examples {
			if content = binary.AppendVarint(content, int64(u.Number)); u.Number == rsa.Outside {
				for _, word := range u.Programs {
					content = binary.AppendUvarint(content, word)
				}
			}
		}
	}
	sum := sha256.Sum256(content)
	result.Checksum = hex.EncodeToString(sum[:])
	return result
}
