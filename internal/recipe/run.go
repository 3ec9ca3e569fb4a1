package recipe

import (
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

// Here returns r as this program would make it on this machine.
func (r Recipe) Here() Recipe {
	r.Version, r.Build = version.String(), Build()
	r.Machine = Machine{runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), kernel.Active().String(), runtime.Version()}
	return r
}

const unknownBuild = "unknown"

// Build returns a checksum of the running executable, or "unknown" if that
// cannot be read. Under go run nothing else tells two builds apart.
func Build() string { return build() }

var build = sync.OnceValue(func() string {
	sum, err := executableChecksum()
	if err != nil {
		return unknownBuild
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
		words = append(words, Quote(word))
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote returns a word as a shell would take it.
func Quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// incidentalFlags says of each flag that Command leaves out whether it takes a value.
var incidentalFlags = map[string]bool{
	"out": true, "workers": true, "format": true, "data": true, "mirror": true, "force": false,
}
