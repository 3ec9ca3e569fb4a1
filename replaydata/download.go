package replaydata

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const upstream = "https://raw.githubusercontent.com"

// patience is how long a server may stay silent. Tests shorten it.
var patience = 5 * time.Second

// longestDownload ends one that trickles: the largest file needs 25 kB a second.
const longestDownload = 2 * time.Minute

var errMirror = errors.New("--mirror must be an address that starts with http:// or https://")

// Check reports a Mirror that is no web address.
func (s Store) Check() error {
	_, err := s.base()
	return err
}

func (s Store) base() (*url.URL, error) {
	base, err := url.Parse(cmp.Or(s.Mirror, upstream))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errMirror
	}
	return base, nil
}

// download returns the checked content of a file from the network.
func (s Store) download(ctx context.Context, f File) ([]byte, error) {
	base, err := s.base()
	if err != nil {
		return nil, err
	}
	if s.Offline {
		return nil, fmt.Errorf("--offline forbids downloading %s", f.Name())
	}
	address := base.JoinPath(f.Source.Owner, f.Source.Repository, f.Source.Commit, f.Path)
	data, err := get(ctx, address, f)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err // without the address, which follows
	}
	if err != nil {
		return nil, fmt.Errorf("downloading %s failed: %w", address.Redacted(), err)
	}
	return data, nil
}

func get(ctx context.Context, address *url.URL, f File) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("no answer for %v", patience)) })
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: longestDownload}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return f.readChecked("what came", watched{response.Body, silence})
}

// watched restarts a timer before each read.
type watched struct {
	body    io.Reader
	silence *time.Timer
}

func (w watched) Read(p []byte) (int, error) {
	w.silence.Reset(patience)
	return w.body.Read(p)
}
