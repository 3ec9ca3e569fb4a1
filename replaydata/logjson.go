package replaydata

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"pragrank/domains"
	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// isJSON reports whether text starts as JSON does, and as no row of CSV is likely to.
func isJSON(text *bufio.Reader) bool {
	start, _ := text.Peek(256)
	packed := string(bytes.Join(bytes.Fields(start), nil))
	for _, prefix := range []string{"[[", "[]", "[{", `{"`} {
		if strings.HasPrefix(packed, prefix) {
			return true
		}
	}
	return false
}

const jsonForm = "a JSON log is a list of [program, [example, ...]]"

func (b *logBuilder) readJSON(ctx context.Context, name string, text io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(text, MaxLogBytes+1))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > MaxLogBytes {
		return fmt.Errorf("%s: the log has more than the limit of %d bytes", name, MaxLogBytes)
	}
	at, counted := userfile.Place{File: name, Line: 1}, int64(0)
	moveTo := func(offset int64) userfile.Place {
		at.Line += bytes.Count(data[counted:offset], []byte("\n"))
		counted = offset
		return at
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, &struct{}{})); ok {
		return moveTo(max(syntax.Offset-1, 0)).Errorf("this is not valid JSON: %w", syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if open, _ := decoder.Token(); open != json.Delim('[') || !decoder.More() {
		return at.Errorf("the log has no interactions: %s", jsonForm)
	}
	for decoder.More() && ctx.Err() == nil {
		var item json.RawMessage
		_ = decoder.Decode(&item) // the syntax is sound
		moveTo(decoder.InputOffset() - int64(len(item)))
		row, ok := b.jsonRow(item, at.Line)
		if !ok {
			return at.Errorf("interaction %d has another form: %s", b.rows+1, jsonForm)
		}
		if err := b.add(at, row); err != nil {
			return fmt.Errorf("%w (in interaction %d)", err, b.rows)
		}
	}
	return ctx.Err()
}

func (b *logBuilder) jsonRow(item json.RawMessage, line int) (row namedInteraction, ok bool) {
	var pair, examples []json.RawMessage
	if json.Unmarshal(item, &pair) != nil || len(pair) != 2 || json.Unmarshal(pair[1], &examples) != nil {
		return row, false
	}
	row.target = userfile.Clean(jsonName(pair[0]))
	for _, u := range examples {
		text := jsonName(u)
		if !domains.IsFreeText(b.domain) {
			text = userfile.Clean(text)
		} else if u[0] != '"' {
			return row, false // such as ["ab", "-"], which would pass for a string
		}
		row.turns = append(row.turns, turn{rsa.Utterance{Text: text}, line})
	}
	return row, true
}

// jsonName returns the text of a string. Any other value, such as the list of
// an Animals program, is its own name.
func jsonName(value json.RawMessage) string {
	var text string
	if value[0] == '"' && json.Unmarshal(value, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // the syntax is sound
	return compact.String()
}
