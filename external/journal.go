package external

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A journal is a new file of predictions, to which answers are appended. Answers may
// have cost money, so no file that has one is ever opened again, replaced or removed.
type journal struct {
	file   *os.File // nil if nothing is being saved
	path   string   // empty until it has an answer
	empty  bool
	synced time.Time
}

// Saved returns the path of the file that has all the answers so far, or "" if none was saved.
func (l *Listener) Saved() string { return l.saved.path }

// beginSaving makes the file. It starts with the earlier answers, so that it alone serves to resume.
func (l *Listener) beginSaving() error {
	if l.saved.file != nil || l.options.SaveAs == "" {
		return nil
	}
	if err := l.saved.create(l.options.SaveAs); err != nil {
		return err
	}
	for prediction := range l.predictions {
		if err := l.saved.append(prediction); err != nil {
			return err
		}
	}
	return nil
}

func (j *journal) create(stem string) (err error) {
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return err
	}
	j.empty, j.synced = true, time.Now()
	for n := 1; ; n++ {
		j.file, err = os.OpenFile(fmt.Sprintf("%s-%d.jsonl", stem, n), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}

// append hands the line to the system at once, which keeps it if this process is killed.
// Waiting for the disk takes milliseconds, so it does that only once a second.
func (j *journal) append(prediction line) error {
	if j.file == nil {
		return nil
	}
	if _, err := j.file.Write(prediction.encode()); err != nil {
		return errors.Join(err, j.close()) // nothing may follow half a line
	}
	j.path, j.empty = j.file.Name(), false
	if time.Since(j.synced) < time.Second {
		return nil
	}
	j.synced = time.Now()
	return j.file.Sync()
}

func (j *journal) close() error {
	if j.file == nil {
		return nil
	}
	err := errors.Join(j.file.Sync(), j.file.Close())
	if j.empty {
		err = errors.Join(err, os.Remove(j.file.Name()))
	}
	j.file = nil
	return err
}
