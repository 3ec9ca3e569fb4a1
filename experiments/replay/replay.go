// Package replay gives logged examples to listeners, and records when each
// guesses the target and how long its turns take.
//
// A log is a list of interactions: in each, a speaker meant a target program and
// gave examples of it, one a turn. Run plays every log against every Listener.
// Literal, Pragmatic and Ranked make the usual ones, and any rsa.Listener can
// join them. The Result keeps each interaction's outcome, so that package stats
// can give intervals and paired tests.
package replay

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"runtime"
	"slices"
	"time"

	"pragrank/domains"
	"pragrank/external"
	"pragrank/game"
	"pragrank/internal/parallel"
	"pragrank/rsa"
)

// Params says what to replay.
type Params struct {
	Listeners []Listener
	Logs      []game.Log // replayed under the standard protocol
	PaperLogs []game.Log // replayed under the paper protocol
	// Timed has the logs to time the listeners on. If it is empty, they are timed on
	// those of people, or on the simulated ones if there are no others.
	Timed    []game.Log
	Workers  int                   // zero means all cores; only timings can depend on it
	Progress func(done, total int) // in listeners; may be nil
}

// Run replays every log against every listener, and then times the listeners on one core.
func Run(ctx context.Context, domain domains.Domain, p Params) (Result, error) {
	result, err := RunPacked(ctx, domain, p)
	for _, log := range result.Logs {
		for i, outcome := range log.Outcomes {
			for _, packed := range outcome.Packed {
				log.Outcomes[i].Runs = append(log.Outcomes[i].Runs, packed.All())
			}
		}
	}
	return result, err
}

// RunPacked is Run for long logs: it keeps only the packed form of each Outcome.
func RunPacked(ctx context.Context, domain domains.Domain, p Params) (Result, error) {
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
	var setups []float64
	listenerDone := parallel.Counter(len(p.Listeners), p.Progress)
	for _, listener := range p.Listeners {
		runtime.GC() // so that earlier garbage is not timed, and does not stay beside the listener's tables
		start := time.Now()
		listener.Runs[0]()
		setups = append(setups, time.Since(start).Seconds())
		for i, log := range slices.Concat(p.Logs, p.PaperLogs) {
			if listener.PeopleOnly && log.Source == game.Simulated {
				continue
			}
			into := &result.Logs[i]
			outcome, err := play(ctx, lex, listener, log, tieRule(into.Protocol, lex, listener), p.Workers)
			if err != nil {
				return Result{}, err
			}
			into.Outcomes = append(into.Outcomes, outcome)
		}
		listenerDone()
	}
	var err error
	result.Listeners, err = p.time(ctx, setups)
	return result, err
}

func (p Params) validate(lex *rsa.Lexicon) error {
	for i, l := range p.Listeners {
		if l.err != nil {
			return l.err
		}
		if len(l.Runs) == 0 {
			return fmt.Errorf("listener %q has no runs", l.Name)
		}
		if slices.ContainsFunc(p.Listeners[:i], func(earlier Listener) bool { return earlier.Name == l.Name }) {
			return fmt.Errorf("two listeners are named %q", l.Name)
		}
	}
	for _, log := range slices.Concat(p.Logs, p.PaperLogs, p.Timed) {
		for i, in := range log.Interactions {
			if err := in.Check(lex); err != nil {
				return fmt.Errorf("log %q, interaction %d: %w", log.Name, i+1, err)
			}
		}
	}
	return nil
}

// tieRule returns the protocol's rule. The authors' code has one for Animals,
// whose speaker chooses among unused examples, and two for regex.
func tieRule(protocol Protocol, lex *rsa.Lexicon, listener Listener) game.Ties {
	switch {
	case protocol == Standard:
		return game.OneOrder
	case lex.Alternatives() == rsa.UnusedExamples:
		return game.SetOrder
	case listener.Redraws:
		return game.Redraw
	}
	return game.LowestNumber
}

func play(ctx context.Context, lex *rsa.Lexicon, listener Listener, log game.Log, ties game.Ties, workers int) (Outcome, error) {
	outcome := Outcome{Listener: listener.Name}
	if l := listener.external; l != nil {
		prompts := external.Prompts(l.Domain(), log)
		if err := l.Ask(ctx, prompts, nil); err != nil {
			return Outcome{}, fmt.Errorf("listener %q, log %q: %w", listener.Name, log.Name, err)
		}
		outcome.Answers = &Answers{Count: len(prompts), Outside: l.Outside(prompts)}
	}
	for _, newListener := range listener.Runs {
		progress, err := log.Play(ctx, lex, newListener, ties, workers)
		if err != nil {
			return Outcome{}, fmt.Errorf("listener %q, %w", listener.Name, err)
		}
		outcome.Packed = append(outcome.Packed, Pack(progress))
	}
	return outcome, nil
}

// negativeMark is the number of no example. It comes before a negative one in a log's checksum.
const negativeMark = rsa.Outside - 1

// describe returns a log's result, as yet without outcomes.
func describe(log game.Log, protocol Protocol) LogResult {
	result := LogResult{Name: log.Name, Source: log.Source, Protocol: protocol, Interactions: make(Interactions, 0, len(log.Interactions))}
	var content []byte
	for _, in := range log.Interactions {
		result.Interactions = append(result.Interactions, Interaction{in.Target, in.Participant, len(in.Examples)})
		result.Turns = max(result.Turns, len(in.Examples))
		content = binary.AppendVarint(binary.AppendVarint(content, int64(in.Target)), int64(len(in.Examples)))
		for _, u := range in.Examples {
			if u.Said != nil && u.Said.Negative {
				content = binary.AppendVarint(content, negativeMark)
			}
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
