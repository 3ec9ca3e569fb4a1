package replaydata

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"pragrank/internal/fetch"
)

const upstream = "https://raw.githubusercontent.com"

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
	request := fetch.Request{Address: address.String(), Limit: f.Size + 1}
	request.Check = func(data []byte) error { return f.check("what came", data) }
	if s.Say != nil {
		request.Retrying = func(cause error, wait time.Duration) {
			s.Say(fmt.Sprintf("downloading %s: %v; trying again in %.1f s", f.Name(), cause, wait.Seconds()))
		}
	}
	data, err := request.Get(ctx)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, fetch.ErrLogInPage):
		err = fmt.Errorf("%w; log in with a browser, and try again", err)
	}
	if err != nil {
		return nil, fmt.Errorf("downloading %s failed: %w", address.Redacted(), err)
	}
	return data, nil
}
