package replaydata

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"pragrank/internal/atomicfile"
	"pragrank/internal/fetch"
)

const content = "made up for this test\n"

var madeUp = File{
	Source: Source{Owner: "o", Repository: "r", Commit: "c"}, Path: "dir/f.txt",
	Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content))),
}

// mirrored returns a store with an empty cache and a server on loopback, and the count of requests.
func mirrored(t *testing.T, serve http.HandlerFunc) (Store, *atomic.Int32) {
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path != "/base/o/r/c/dir/f.txt" {
			http.NotFound(w, r)
			return
		}
		serve(w, r)
	}))
	t.Cleanup(server.Close)
	return Store{Mirror: server.URL + "/base/"}, &requests
}

func serving(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func mustRead(t *testing.T, s Store) {
	t.Helper()
	if data, err := s.Read(t.Context(), madeUp); string(data) != content || err != nil {
		t.Fatalf("Read = %q, %v", data, err)
	}
}

func damage(t *testing.T, s Store) (path string) {
	path, _ = s.Path(madeUp)
	if err := atomicfile.WriteBytes(path, []byte(content[:5])); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCache(t *testing.T) {
	online, requests := mirrored(t, serving(content))
	offline := Store{Mirror: online.Mirror, Offline: true}
	if _, err := offline.Read(t.Context(), madeUp); !errors.Is(err, ErrUnavailable) || requests.Load() != 0 {
		t.Errorf("offline with an empty cache: %v after %d requests", err, requests.Load())
	}
	mustRead(t, online)
	mustRead(t, online)
	mustRead(t, offline)
	path := damage(t, online)
	if _, err := offline.Read(t.Context(), madeUp); !errors.Is(err, ErrAltered) || errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), path) {
		t.Errorf("offline with a damaged cache: %v", err)
	}
	mustRead(t, online)
	if err := offline.Verify(madeUp); err != nil || requests.Load() != 2 {
		t.Errorf("after healing: %v, and %d requests in all, want 2", err, requests.Load())
	}
}

func TestCacheThatCannotBeWritten(t *testing.T) {
	s, _ := mirrored(t, serving(content))
	folder, _ := s.Folder()
	if err := atomicfile.WriteBytes(folder, nil); err != nil {
		t.Fatal(err)
	}
	mustRead(t, s)
	if _, err := s.Fetch(t.Context(), madeUp); err == nil {
		t.Error("Fetch kept nothing and said nothing")
	}
}

func TestNamedFolder(t *testing.T) {
	s, requests := mirrored(t, serving(content))
	s.Dir = t.TempDir()
	for _, want := range []error{fs.ErrNotExist, ErrAltered} {
		_, err := s.Read(t.Context(), madeUp)
		if !errors.Is(err, want) || errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), filepath.Join(s.Dir, "r", "dir", "f.txt")) || requests.Load() != 0 {
			t.Errorf("error %v after %d requests, want %v after none", err, requests.Load(), want)
		}
		damage(t, s)
	}
	for _, want := range []bool{true, false} {
		if downloaded, err := s.Fetch(t.Context(), madeUp); downloaded != want || err != nil {
			t.Errorf("Fetch = %t, %v, want %t", downloaded, err, want)
		}
	}
	mustRead(t, s)
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	var asked atomic.Bool
	s, _ := mirrored(t, func(w http.ResponseWriter, r *http.Request) {
		if !asked.Swap(true) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		serving(content)(w, r)
	})
	said := ""
	s.Say = func(line string) { said += line }
	if mustRead(t, s); !strings.Contains(said, "r/dir/f.txt: the server answered 429") {
		t.Errorf("the user was told %q", said)
	}
}

func TestBadDownloadsAreNotKept(t *testing.T) {
	for _, test := range []struct {
		serve http.HandlerFunc
		want  error
		says  string
	}{
		{serving(content[:5]), ErrAltered, "dir/f.txt"},
		{serving(content + "more"), ErrAltered, "dir/f.txt"},
		{serving(strings.ToUpper(content)), ErrAltered, "dir/f.txt"},
		{serving("<html>Welcome to the hotel"), fetch.ErrLogInPage, "log in with a browser"},
		{http.NotFound, ErrUnavailable, "404"},
	} {
		s, _ := mirrored(t, test.serve)
		_, err := s.Read(t.Context(), madeUp)
		mistaken := errors.Is(err, ErrUnavailable) != errors.Is(test.want, ErrUnavailable)
		if !errors.Is(err, test.want) || mistaken || !strings.Contains(err.Error(), test.says) {
			t.Errorf("error %v, want %v with %q", err, test.want, test.says)
		}
		folder, _ := s.Folder()
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("after %q the cache holds %v", err, left)
		}
	}
}

func TestInterruptionAndBadMirrorAreNotMissingData(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s, _ := mirrored(t, func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() })
	if _, err := s.Read(ctx, madeUp); !errors.Is(err, context.Canceled) || errors.Is(err, ErrUnavailable) {
		t.Errorf("interrupted: %v", err)
	}
	for _, s.Mirror = range []string{"127.0.0.1:1", "ftp://127.0.0.1", "http://"} {
		if _, err := s.Read(t.Context(), madeUp); !errors.Is(err, errMirror) || errors.Is(err, ErrUnavailable) || s.Check() == nil {
			t.Errorf("--mirror %s: %v", s.Mirror, err)
		}
	}
}

func TestAFileMayBePinnedByItsGitBlob(t *testing.T) {
	f := File{Source: madeUp.Source, Path: madeUp.Path, Size: 1000, Blob: "17c0528436fbc605ec00fc0e85be7d8b66cdd439"} // from git hash-object
	s, _ := mirrored(t, serving(content+"more"))
	if _, err := s.Locate(t.Context(), f); !errors.Is(err, ErrAltered) {
		t.Errorf("another file gave the error %v", err)
	}
	s, _ = mirrored(t, serving(content))
	if path, err := s.Locate(t.Context(), f); err != nil || !f.IsAt(path) {
		t.Errorf("Locate = %s, %v", path, err)
	}
}
