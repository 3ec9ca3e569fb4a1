// Package progress tells the user what a long run is doing: with a bar on a
// terminal, and with one line for each stage anywhere else.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"pragrank/internal/table"
)

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Escaping returns a writer to w through which no name or path can command a terminal. A
// Reporter on it still draws bars.
func Escaping(w io.Writer) io.Writer { return escaping{w} }

type escaping struct{ raw io.Writer }

func (e escaping) Write(p []byte) (int, error) {
	if _, err := io.WriteString(e.raw, table.Escape(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// A Reporter writes progress and warnings. It is safe for concurrent use.
type Reporter struct {
	mutex sync.Mutex
	w     escaping
	bars  bool
	stage string
	bar   *progressbar.ProgressBar
}

// New returns a reporter that writes to w.
func New(w io.Writer) *Reporter {
	if e, ok := w.(escaping); ok {
		w = e.raw
	}
	f, isFile := w.(*os.File)
	return &Reporter{w: escaping{w}, bars: isFile && IsTerminal(f)}
}

// Stage announces a stage of the work, and returns the function that reports its progress.
func (r *Reporter) Stage(name string) func(done, total int) {
	r.Update(name, 0, 1)
	return func(done, total int) { r.Update(name, done, total) }
}

// Update says how far a stage is, and announces it if it is new.
func (r *Reporter) Update(stage string, done, total int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if stage != r.stage {
		r.clear()
		if r.stage = stage; !r.bars {
			fmt.Fprintln(r.w, stage)
		}
	}
	if !r.bars {
		return
	}
	const steps = 1000
	if r.bar == nil {
		r.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(r.w.raw),
			progressbar.OptionSetDescription(table.Printable(stage)), progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	}
	// A full bar would finish, and could then not be cleared. Failing to draw it stops nothing.
	_ = r.bar.Set(min(steps-1, int(steps*float64(done)/float64(max(total, 1)))))
}

// Say writes a line, clear of any bar.
func (r *Reporter) Say(line string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.clear()
	fmt.Fprintln(r.w, line)
}

// Warn writes each warning on a line.
func (r *Reporter) Warn(warnings ...string) {
	for _, warning := range warnings {
		r.Say("warning: " + warning)
	}
}

// Done takes away any bar.
func (r *Reporter) Done() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.clear()
}

func (r *Reporter) clear() {
	if r.bar != nil {
		_ = r.bar.Clear()
		r.bar = nil
	}
}
