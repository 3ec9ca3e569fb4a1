package study

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

// A record's file has one JSON object a line: a header, and then the events.
//
//	{"format":"pragrank study record","version":2,"settings":{...}}
//	{"time":"...","participant":"9f2c...","plans":[{"target":"0+1*","listener":"L0","colour":"blue","seed":"77"},...]}
//	{"time":"...","participant":"9f2c...","interaction":1,"turn":{"example":"001","guess":"0{2}1+"}}
//	{"time":"...","participant":"9f2c...","interaction":1,"took_back":1}
//	{"time":"...","participant":"9f2c...","interaction":1,"gave_up":true}
//
// Version 2 only adds fields, so version 1 is read in the same way.
const (
	formatName    = "pragrank study record"
	formatVersion = 2
)

type format struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type header struct {
	format
	Settings Settings `json:"settings"`
}

// contents is a record's file, as read.
type contents struct {
	Record
	version int
	byKey   map[string]*Participant
	whole   int // the bytes before a last line that a crash cut short, or all of them
}

// Read returns the record in a file, which a server may be adding to.
func Read(path string) (Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Record{}, err
	}
	c, err := parse(path, data)
	return c.Record, err
}

func parse(path string, data []byte) (contents, error) {
	first, events, _ := bytes.Cut(data, []byte("\n"))
	h, err := parseHeader(first)
	if err != nil {
		return contents{}, fmt.Errorf("%s: %w", path, err)
	}
	c := contents{version: h.Version, byKey: map[string]*Participant{}, whole: len(data)}
	c.Settings = h.Settings
	number := 1
	for line := range bytes.Lines(events) {
		number++
		if !bytes.HasSuffix(line, []byte("\n")) && !json.Valid(line) {
			c.whole -= len(line) // it was never acknowledged
		} else if err := c.add(line); err != nil {
			return contents{}, fmt.Errorf("%s:%d: the record is damaged: %w", path, number, err)
		}
	}
	return c, nil
}

func parseHeader(line []byte) (header, error) {
	var h header
	if json.Unmarshal(line, &h.format) != nil || h.Format != formatName {
		return header{}, fmt.Errorf("not a %s", formatName)
	}
	if h.Version > formatVersion {
		return header{}, fmt.Errorf("the record has version %d, and this release reads up to version %d",
			h.Version, formatVersion)
	}
	err := json.Unmarshal(line, &h)
	p := Params{Targets: h.Settings.Targets, Turns: h.Settings.Turns, Participants: 1, Ties: h.Settings.Ties}
	if err != nil || p.Check() != nil {
		return header{}, fmt.Errorf("the settings on the first line of this %s are damaged", formatName)
	}
	return h, nil
}

func (c *contents) add(line []byte) error {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil
	}
	var e event
	if err := json.Unmarshal(line, &e); err != nil {
		return err
	}
	if p, known := c.byKey[e.Participant]; known {
		return p.apply(e, c.Settings)
	}
	p, err := arrive(e, c.Settings)
	if err != nil {
		return err
	}
	c.byKey[e.Participant] = p
	c.Participants = append(c.Participants, p)
	return nil
}
