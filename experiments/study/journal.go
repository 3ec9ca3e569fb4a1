package study

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"pragrank/internal/atomicfile"
	"pragrank/internal/filelock"
)

// A journal appends events to a record's file, which it has locked.
type journal struct {
	unlock func() error
	file   *os.File

	writing sync.Mutex
	written int   // events
	failure error // lasts, since a line after half a line would damage the record

	syncing sync.Mutex
	synced  int // events
}

// openJournal resumes the record at path, or begins it, and returns what it holds.
func openJournal(path string, settings Settings) (*journal, contents, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, contents{}, err
	}
	unlock, err := filelock.Try(path + ".lock")
	if errors.Is(err, filelock.ErrHeld) {
		return nil, contents{}, fmt.Errorf("another server is using %s (%w)", path, err)
	} else if err != nil {
		return nil, contents{}, fmt.Errorf("locking %s: %w", path, err)
	}
	j := &journal{unlock: unlock}
	c, err := j.resume(path, settings)
	if err != nil {
		j.close()
		return nil, contents{}, err
	}
	return j, c, nil
}

func (j *journal) resume(path string, settings Settings) (contents, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return contents{}, err
	}
	var c contents
	if len(data) > 0 {
		if c, err = parse(path, data); err != nil {
			return contents{}, err
		}
	}
	if len(c.Participants) == 0 { // there is nothing to lose, or to mix with
		return contents{Record: Record{Settings: settings}}, j.begin(path, settings, nil)
	}
	if difference := c.Settings.difference(settings); difference != "" {
		return contents{}, fmt.Errorf("%s was begun with %s: resume it that way, or name another file with --record",
			path, difference)
	}
	if c.version < formatVersion { // so that an older release says why it cannot read what follows
		_, events, _ := bytes.Cut(data[:c.whole], []byte("\n"))
		err = j.begin(path, c.Settings, events)
	} else if err = os.Truncate(path, int64(c.whole)); err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		return contents{}, err
	}
	if !bytes.HasSuffix(data[:c.whole], []byte("\n")) {
		_, err = j.file.WriteString("\n")
	}
	return c, err
}

// begin makes the file a header and the given lines.
func (j *journal) begin(path string, settings Settings, events []byte) error {
	line, err := json.Marshal(header{format{formatName, formatVersion}, settings})
	if err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(path, slices.Concat(line, []byte("\n"), events)); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync() // so that the new name outlasts a power cut; Windows has no such call
		_ = folder.Close()
	}
	j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// append returns once e is on disk. Events that arrive during one sync share
// the next, so that a crowd waits for two syncs and not for one each.
func (j *journal) append(e event) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	j.writing.Lock()
	if j.failure == nil {
		_, j.failure = j.file.Write(append(line, '\n'))
	}
	j.written++
	mine := j.written
	j.writing.Unlock()

	j.syncing.Lock()
	defer j.syncing.Unlock()
	if j.synced >= mine {
		return nil
	}
	return j.sync()
}

func (j *journal) sync() error {
	j.writing.Lock()
	written, err := j.written, j.failure
	j.writing.Unlock()
	if err == nil {
		err = j.file.Sync()
	}
	if err != nil {
		j.writing.Lock()
		j.failure = err
		j.writing.Unlock()
		return err
	}
	j.synced = written
	return nil
}

// close has nothing to report: whatever was acknowledged is synced.
func (j *journal) close() {
	_ = j.file.Close()
	_ = j.unlock()
}
