// Package results keeps the experiments' results in a folder, one JSON file for
// each experiment and domain. Everything that people read is derived from them.
//
// A file is a Header, which says how the result came about, and the
// experiment's own data:
//
//	{"format": 1, "experiment": "replay", "domain": "animals", "seed": 1, ..., "data": {...}}
//
// It holds no clock time, so that the same seed gives the same bytes, timings aside.
package results

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"pragrank/internal/kernel"
	"pragrank/internal/version"
)

// Format is the version of the files that this program writes, and the newest that it reads.
const Format = 1

// A Header says what a result is and how it came about. Save fills in Format,
// Version, Build, Machine and Params.
type Header struct {
	Format     int    `json:"format"`
	Experiment string `json:"experiment"`
	Domain     string `json:"domain,omitempty"` // empty for an experiment that has none
	Seed       uint64 `json:"seed"`
	Quick      bool   `json:"quick"`
	// Simulated is set when generated data stood in for people's or published data.
	Simulated bool   `json:"simulated"`
	Version   string `json:"version"`
	// Build tells apart executables that have the same Version.
	Build   string          `json:"build"`
	Command string          `json:"command"` // from the function Command
	Machine Machine         `json:"machine"`
	Inputs  []Input         `json:"inputs,omitempty"`
	Params  json.RawMessage `json:"parameters,omitempty"`
}

// A Machine is where a result was computed.
type Machine struct {
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	Cores  int    `json:"cores"`
	Kernel string `json:"kernel"` // the path of internal/kernel
	Go     string `json:"go"`
}

func (m Machine) String() string {
	return fmt.Sprintf("%s/%s, %d cores, %s kernels, %s", m.OS, m.Arch, m.Cores, m.Kernel, m.Go)
}

// An Input is something that a result was computed from.
type Input struct {
	Name   string `json:"name"` // Lexicon, or a file's name
	SHA256 string `json:"sha256"`
}

// Lexicon is the name of the Input that is the domain's lexicon.
const Lexicon = "lexicon"

// Name returns the result's name, such as "replay-animals" or "theorem".
func (h Header) Name() string {
	if h.Domain == "" {
		return h.Experiment
	}
	return h.Experiment + "-" + h.Domain
}

// Lexicon returns the checksum of the domain's lexicon, or "".
func (h Header) Lexicon() string {
	for _, input := range h.Inputs {
		if input.Name == Lexicon {
			return input.SHA256
		}
	}
	return ""
}

// stamped returns h with what describes this program and machine.
func (h Header) stamped() Header {
	h.Format, h.Version, h.Build = Format, version.String(), Build()
	h.Machine = Machine{runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), kernel.Active().String(), runtime.Version()}
	return h
}

// Build returns a checksum of the running executable, or "unknown" if that
// cannot be read. Under go run nothing else tells two builds apart.
func Build() string { return build() }

var build = sync.OnceValue(func() string {
	sum, err := executableChecksum()
	if err != nil {
		return "unknown"
	}
	return fmt.Sprintf("%08x", sum)
})

func executableChecksum() (uint32, error) {
	path, err := os.Executable()
	if err != nil {
		return 0, err
	}
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, f)
	return sum.Sum32(), err
}

// Command returns the command line with the given arguments, as a shell would
// take it, less the flags that say where or how to work and not what to compute.
func Command(args []string) string {
	plain := regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	words := []string{"reproduce"}
	for i := 0; i < len(args); i++ {
		word := args[i]
		flag, _, hasValue := strings.Cut(word, "=")
		if takesValue, ok := incidentalFlags[strings.TrimLeft(flag, "-")]; ok && strings.HasPrefix(flag, "-") {
			if takesValue && !hasValue {
				i++
			}
			continue
		}
		if !plain.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// incidentalFlags says of each flag that Command leaves out whether it takes a value.
var incidentalFlags = map[string]bool{
	"out": true, "workers": true, "format": true, "data": true, "mirror": true, "force": false,
}
