package filelock

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// claim is a lock made of an empty file, PATH-PID@HOST. A process makes its own
// and only then looks for others', so of two that start together at most one wins.
func claim(path string) (release func() error, err error) {
	host, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	host = url.PathEscape(host)
	mine := fmt.Sprintf("%s-%d@%s", path, os.Getpid(), host)
	file, err := os.OpenFile(mine, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, heldBy(mine)
	} else if err != nil {
		return nil, err
	}
	release = func() error { return os.Remove(mine) }
	if err := errors.Join(file.Close(), otherClaim(path, mine, host)); err != nil {
		return nil, errors.Join(err, release())
	}
	return release, nil
}

// otherClaim reports a claim besides mine. It removes those of this host's processes that have ended.
func otherClaim(path, mine, host string) error {
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		owner, isOurs := strings.CutPrefix(entry.Name(), filepath.Base(path)+"-")
		process, itsHost, hasHost := strings.Cut(owner, "@")
		pid, err := strconv.Atoi(process)
		if !isOurs || !hasHost || err != nil || entry.Name() == filepath.Base(mine) {
			continue
		}
		other := filepath.Join(filepath.Dir(path), entry.Name())
		if itsHost != host || running(pid) {
			return heldBy(other)
		}
		_ = os.Remove(other) // if it stays, it is passed over again
	}
	return nil
}

func heldBy(claim string) error {
	return fmt.Errorf("%w by %s, which you may delete if that process has ended", ErrHeld, claim)
}

func running(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
