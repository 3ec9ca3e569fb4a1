// Package filelock lets one process at a time use a folder or a file, also on
// NFS and on file systems that have no locks.
package filelock

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrHeld means that another process has the lock.
var ErrHeld = errors.New("it is locked")

// Try takes the lock that the file at path stands for, or fails at once. It is
// held until release is called or the process ends.
func Try(path string) (release func() error, err error) { return try(path, (*flock.Flock).TryLock) }

func try(path string, tryLock func(*flock.Flock) (bool, error)) (release func() error, err error) {
	// NFS locks only a file that is open for writing.
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	locked, err := tryLock(lock)
	if denied := err; errors.Is(denied, fs.ErrPermission) {
		// It is a colleague's file, which other file systems lock all the same.
		lock = flock.New(path, flock.SetFlag(os.O_RDONLY))
		if locked, err = tryLock(lock); errors.Is(err, syscall.EBADF) || errors.Is(err, fs.ErrNotExist) {
			return nil, denied
		}
	}
	_, unopened := errors.AsType[*fs.PathError](err)
	switch {
	case locked:
		return lock.Unlock, nil
	case err == nil:
		return nil, ErrHeld
	case unopened:
		return nil, err
	}
	return claim(path) // file systems say that they have no locks with ENOSYS, ENOLCK, EOPNOTSUPP and more
}
