package external

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/rsa"
)

// A Prompt is the examples of an interaction so far, and nothing else about it.
type Prompt struct {
	Examples []string `json:"examples"`
	// Labels says of each example whether it is positive. It is empty if all are.
	Labels []bool `json:"labels,omitempty"`
}

// PromptOf returns the prompt that has these examples of d.
func PromptOf(d domains.Domain, examples []rsa.Example) (p Prompt) {
	for _, u := range examples {
		said := domains.UtteranceOf(d, u)
		p.Examples, p.Labels = append(p.Examples, said.Text), append(p.Labels, !said.Negative)
	}
	return p.first(len(examples))
}

// first returns the prompt of the first n examples.
func (p Prompt) first(n int) Prompt {
	if len(p.Labels) == 0 || !slices.Contains(p.Labels[:n], false) {
		return Prompt{Examples: p.Examples[:n:n]}
	}
	return Prompt{p.Examples[:n:n], p.Labels[:n:n]}
}

// Prompts returns each distinct beginning of the logs' interactions once. They are
// sorted, so that their order tells nothing of targets or participants.
func Prompts(d domains.Domain, logs ...game.Log) []Prompt {
	byKey := map[string]Prompt{}
	for _, log := range logs {
		for _, in := range log.Interactions {
			whole := PromptOf(d, in.Examples)
			for turn := range in.Examples {
				p := whole.first(turn + 1)
				byKey[p.key()] = p
			}
		}
	}
	var prompts []Prompt
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		prompts = append(prompts, byKey[key])
	}
	return prompts
}

// WritePrompts writes one prompt a line.
func WritePrompts(w io.Writer, prompts []Prompt) error {
	for _, p := range prompts {
		if _, err := w.Write(line{Prompt: p}.encode()); err != nil {
			return err
		}
	}
	return nil
}

// String returns the prompt as JSON.
func (p Prompt) String() string { return string(bytes.TrimSpace(line{Prompt: p}.encode())) }

// key is equal for equal prompts.
func (p Prompt) key() string {
	var key []byte
	for i, text := range p.Examples {
		key = appendKey(key, rsa.Utterance{Text: text, Negative: len(p.Labels) > 0 && !p.Labels[i]})
	}
	return string(key)
}

func appendKey(key []byte, said rsa.Utterance) []byte {
	if said.Negative {
		key = append(key, '-')
	}
	return strconv.AppendQuote(key, said.Text)
}

// A line is a prompt, an answer, or as a prediction both.
type line struct {
	Prompt
	Top []string `json:"top,omitzero"`
}

func (l line) encode() []byte {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(l) // strings and booleans cannot fail
	return encoded.Bytes()
}

// maxLine is the most bytes in a line: enough for a tie of a million programs.
const maxLine = 64 << 20

var errNotJSON = errors.New(`it is not a JSON object such as {"top": ["a program"]}`)

// parseAnswer reads a line that must have top. It ignores fields that it does not know.
func parseAnswer(text []byte) (l line, err error) {
	err = json.Unmarshal(text, &l)
	mistyped, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case mistyped != nil && mistyped.Field != "":
		return l, fmt.Errorf(`it has a JSON %s out of place: "top" and "examples" are lists of strings, `+
			`and "labels" of true and false`, mistyped.Value)
	case err != nil:
		return l, errNotJSON
	case !utf8.Valid(text):
		return l, errors.New("it is not UTF-8")
	case l.Top == nil:
		return l, errors.New(`it has no list "top"; {"top": []} means no guess`)
	case len(l.Labels) > 0 && len(l.Labels) != len(l.Examples):
		return l, fmt.Errorf("it has %d labels for %d examples", len(l.Labels), len(l.Examples))
	}
	return l, nil
}
