package filelock

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func failing(errs ...error) func(*flock.Flock) (bool, error) {
	return func(lock *flock.Flock) (bool, error) {
		if len(errs) == 0 {
			return lock.TryLock()
		}
		err := errs[0]
		errs = errs[1:]
		return false, err
	}
}

func TestOneHolderAtATime(t *testing.T) {
	denied := &fs.PathError{Op: "open", Err: fs.ErrPermission}
	for _, errs := range [][]error{nil, {syscall.ENOSYS}, {syscall.ENOLCK}, {denied}, {denied, syscall.ENOSYS}} {
		path := filepath.Join(t.TempDir(), ".lock")
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			release, err := try(path, failing(errs...))
			if err != nil {
				t.Fatalf("after %v: %v", errs, err)
			}
			if _, err := try(path, failing(errs...)); !errors.Is(err, ErrHeld) {
				t.Errorf("after %v, a second holder got %v", errs, err)
			}
			if err := release(); err != nil {
				t.Error(err)
			}
		}
	}
	if _, err := try("unused", failing(denied, syscall.EBADF)); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("a colleague's file on NFS: %v", err)
	}
}

// Only a descriptor that is open for writing can be locked on NFS, and only such a one cannot be a folder's.
func TestTheFileIsOpenedForWriting(t *testing.T) {
	if _, err := Try(t.TempDir()); !errors.Is(err, syscall.EISDIR) {
		t.Errorf("locking a folder: %v", err)
	}
}

func TestOthersClaims(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.list=^$")
	host, err := os.Hostname()
	if err := errors.Join(err, ended.Run()); err != nil {
		t.Fatal(err)
	}
	for owner, holds := range map[string]bool{
		fmt.Sprint(os.Getppid(), "@", host):         true,
		fmt.Sprint(ended.Process.Pid, "@", host):    false,
		fmt.Sprint(ended.Process.Pid, "@elsewhere"): true,
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, ".lock")
		if err := os.WriteFile(path+"-"+owner, nil, 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := claim(path)
		if errors.Is(err, ErrHeld) != holds || err != nil && !strings.Contains(err.Error(), path+"-"+owner) {
			t.Errorf("beside the claim of %s: %v", owner, err)
		}
		if left, _ := os.ReadDir(dir); len(left) != 1 || (left[0].Name() == ".lock-"+owner) != holds {
			t.Errorf("beside the claim of %s, these are left: %v", owner, left)
		}
	}
}
