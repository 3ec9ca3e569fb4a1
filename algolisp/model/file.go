package model

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"slices"

	"pragrank/internal/atomicfile"
	"pragrank/internal/bounds"
)

// A model file and a checkpoint have the same four parts:
//
//	pragrank algolisp model 1     the kind and the version, on a line
//	{"settings": ...}             JSON, on a line
//	vectors, little-endian        each laid out as build says
//	CRC-32 of all the above       little-endian
//
// A model has one vector, its weights, as the upper halves of their float32s
// (bfloat16). A checkpoint has four of float32: the current weights, the best
// so far, and Adam's two moments.
const (
	magic       = "pragrank algolisp "
	fileVersion = 1
)

func writeFile[H any, T uint16 | float32](path, kind string, header H, vectors ...[]T) error {
	text, err := json.Marshal(header)
	if err != nil {
		return err
	}
	data := fmt.Appendf(nil, "%s%s %d\n%s\n", magic, kind, fileVersion, text)
	if data, err = binary.Append(data, binary.LittleEndian, slices.Concat(vectors...)); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// parseFile fills header and returns the bytes of the vectors.
func parseFile[H any](data []byte, kind string, header *H) ([]byte, error) {
	var version int
	if _, err := fmt.Fscanf(bytes.NewReader(data), magic+kind+" %d\n", &version); err != nil {
		return nil, fmt.Errorf("not an AlgoLisp %s file", kind)
	}
	if version != fileVersion {
		return nil, fmt.Errorf("the %s has version %d, and this release reads version %d", kind, version, fileVersion)
	}
	end := len(data) - crc32.Size
	parts := bytes.SplitN(data[:end], []byte("\n"), 3)
	if len(parts) < 3 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("the %s is damaged or cut short", kind)
	}
	return parts[2], json.Unmarshal(parts[1], header)
}

func readVectors[T uint16 | float32](data []byte, vectors ...[]T) error {
	if len(data) != len(vectors)*binary.Size(vectors[0]) {
		return errors.New("the weights do not fit the settings")
	}
	for _, v := range vectors {
		n, err := binary.Decode(data, binary.LittleEndian, v)
		if err != nil {
			return err
		}
		data = data[n:]
	}
	return nil
}

// Save replaces the file at path with m, its weights rounded to 16 bits.
func (m *Model) Save(path string) error {
	halves := make([]uint16, m.Parameters())
	for i, w := range m.net.params.Values {
		halves[i] = uint16((math.Float32bits(w) + 1<<15) >> 16)
	}
	return writeFile(path, "model", m, halves)
}

// Load reads the model file at path.
func Load(path string) (*Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// IsFile reports whether data starts as a model file does.
func IsFile(data []byte) bool { return bytes.HasPrefix(data, []byte(magic+"model ")) }

// Parse reads the content of a model file.
func Parse(data []byte) (*Model, error) {
	m := new(Model)
	weights, err := parseFile(data, "model", m)
	if err = cmp.Or(err, m.validate()); err != nil {
		return nil, err
	}
	m.Checksum = fmt.Sprintf("%x", sha256.Sum256(data))
	m.build(nil)
	halves := make([]uint16, m.Parameters())
	if err := readVectors(weights, halves); err != nil {
		return nil, err
	}
	for i, h := range halves {
		m.net.params.Values[i] = math.Float32frombits(uint32(h) << 16)
	}
	return m, nil
}

func (m *Model) validate() error {
	if m.Tokens == nil || !slices.IsSorted(m.Words) {
		return errors.New("the model's vocabularies are missing or out of order")
	}
	return cmp.Or(m.Settings.Validate(),
		bounds.Check("the number of distinct words", len(m.Words), 1, MaxWords),
		bounds.Check("the number of distinct tokens", m.Tokens.Len(), 1, MaxTokens),
		bounds.Check("the longest program", m.Longest, 0, MaxLength))
}

type checkpoint struct {
	Settings Settings `json:"settings"`
	History  History  `json:"history"`
	Step     int      `json:"step"`
	Recent   loss     `json:"recent"`
}

func (t *trainer) vectors() [][]float32 {
	return [][]float32{t.model.net.params.Values, t.best, t.adam.Mean, t.adam.Square}
}

func (t *trainer) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	c := checkpoint{t.model.Settings, t.model.History, t.adam.Steps, t.recent}
	return writeFile(t.Checkpoint, "checkpoint", c, t.vectors()...)
}

func (t *trainer) resume() error {
	data, err := os.ReadFile(t.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = t.restore(data)
	}
	if err != nil {
		return fmt.Errorf("cannot resume from %s: %w (delete it to start afresh)", t.Checkpoint, err)
	}
	return nil
}

func (t *trainer) restore(data []byte) error {
	var c checkpoint
	vectors, err := parseFile(data, "checkpoint", &c)
	switch h := t.model.History; {
	case err != nil:
		return err
	case c.Settings != t.model.Settings:
		return fmt.Errorf("its run had other settings, %+v", c.Settings)
	case c.History.Train.Checksum != h.Train.Checksum || c.History.Dev.Checksum != h.Dev.Checksum:
		return errors.New("its run had other data")
	}
	t.model.History, t.adam.Steps, t.recent = c.History, c.Step, c.Recent
	return readVectors(vectors, t.vectors()...)
}
