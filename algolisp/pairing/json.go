package pairing

import (
	"encoding/json"
	"fmt"

	"pragrank/algolisp"
)

// version is that of the JSON form, which lists the plain tokens and the merges:
//
//	{"version": 1, "tokens": ["a", "(len _)"], "merges": [{"parent": 1, "hole": 0, "child": 0}]}
const version = 1

// maxTemplateSize stops a damaged table from doubling a template at every merge.
const maxTemplateSize = 10_000

type tableJSON struct {
	Version int      `json:"version"`
	Tokens  []string `json:"tokens"`
	Merges  []pair   `json:"merges"`
}

// MarshalJSON implements json.Marshaler.
func (t *Table) MarshalJSON() ([]byte, error) {
	stored := tableJSON{Version: version, Merges: t.merges}
	for _, template := range t.templates[:t.Plain()] {
		stored.Tokens = append(stored.Tokens, template.String())
	}
	return json.Marshal(stored)
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Table) UnmarshalJSON(data []byte) error {
	var stored tableJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if stored.Version != version {
		return fmt.Errorf("the token table has version %d, and this release reads version %d", stored.Version, version)
	}
	tokens := make([]algolisp.Token, len(stored.Tokens))
	for i, source := range stored.Tokens {
		template, err := algolisp.Parse(source)
		if err != nil || template.IsHole() || !template.Equal(template.Token().Template()) {
			return fmt.Errorf("the token table has the malformed token %.40q", source)
		}
		tokens[i] = template.Token()
	}
	read := newTable(tokens)
	if read.Plain() != len(tokens) {
		return fmt.Errorf("the token table repeats %d of its tokens", len(tokens)-read.Plain())
	}
	for i, p := range stored.Merges {
		if !read.canAdd(p) {
			return fmt.Errorf("merge %d of the token table is impossible", i+1)
		}
		read.add(p)
	}
	*t = *read
	return nil
}

func (t *Table) canAdd(p pair) bool {
	return min(p.Parent, p.Hole, p.Child) >= 0 && max(p.Parent, p.Child) < t.Len() &&
		p.Hole < t.templates[p.Parent].Holes() &&
		t.templates[p.Parent].Size()+t.templates[p.Child].Size() <= maxTemplateSize
}
