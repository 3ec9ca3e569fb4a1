// Package fetch downloads a file. It is patient with a server that is busy or
// slow, and gives up at once where no server can be reached.
package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	// connecting outlasts one lost DNS packet, which is sent again after 5 seconds.
	connecting = 7 * time.Second
	silence    = 20 * time.Second
	// A download that trickles is ended after longestTry, or for a large file after its Limit at slowestRate.
	longestTry  = 2 * time.Minute
	slowestRate = 30_000 // bytes a second
	// No try begins later than lastTry, which leaves room for a Retry-After of a minute.
	lastTry   = 75 * time.Second
	mostTries = 6
)

// ErrLogInPage means that the network, and not the server, answered.
var ErrLogInPage = errors.New("a web page came in place of the file, probably a log-in page of this network or proxy")

// A Request is a file to download.
type Request struct {
	Address string
	Limit   int64              // no more bytes are read
	Check   func([]byte) error // says whether what came is the file; its error ends the download
	// Retrying, if set, is told why a try failed, and of the wait before the next.
	Retrying  func(cause error, wait time.Duration)
	Transport http.RoundTripper // nil for the default, which honours HTTPS_PROXY
}

// Get returns the file. Its errors leave out the address, which may hold a password.
func (r Request) Get(ctx context.Context) ([]byte, error) {
	d := download{Request: r}
	waits := backoff.NewExponentialBackOff()
	waits.Multiplier = 2
	return backoff.Retry(ctx, func() ([]byte, error) { return d.try(ctx) }, backoff.WithBackOff(waits),
		backoff.WithMaxTries(mostTries), backoff.WithMaxElapsedTime(lastTry), backoff.WithNotify(r.Retrying))
}

type download struct {
	Request
	reached bool // some try got a connection, so there is a network
}

// try makes one request. An error that is not permanent asks for another.
func (d *download) try(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(connecting, func() { cancel(errors.New("no answer in time")) })
	defer watchdog.Stop()
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) {
		d.reached = true
		watchdog.Reset(silence)
	}})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, d.Address, nil)
	if err != nil {
		return nil, d.unanswered(err)
	}
	timeout := max(longestTry, time.Duration(d.Limit/slowestRate)*time.Second)
	response, err := (&http.Client{Transport: d.Transport, Timeout: timeout}).Do(request)
	if err != nil {
		return nil, d.unanswered(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, refusal(response)
	}
	data, err := io.ReadAll(io.LimitReader(watched{response.Body, watchdog}, d.Limit))
	if err != nil {
		return nil, err
	}
	if err := d.Check(data); err != nil {
		if isHTML(response.Header.Get("Content-Type")) || isHTML(http.DetectContentType(data)) {
			err = ErrLogInPage
		}
		return nil, backoff.Permanent(err)
	}
	return data, nil
}

func isHTML(contentType string) bool { return strings.HasPrefix(contentType, "text/html") }

// unanswered returns the error of a request that got no response.
func (d *download) unanswered(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return backoff.Permanent(fmt.Errorf("%w (a network's log-in page can cause that)", err))
	}
	if !d.reached {
		return backoff.Permanent(err)
	}
	return err
}

// refusal returns the error of a response without the file.
func refusal(response *http.Response) error {
	status := response.StatusCode
	err := fmt.Errorf("the server answered %d %s", status, http.StatusText(status))
	switch status {
	case http.StatusNetworkAuthenticationRequired:
		return backoff.Permanent(ErrLogInPage)
	case http.StatusUnauthorized, http.StatusProxyAuthRequired:
		return backoff.Permanent(fmt.Errorf("%w, so it wants a log-in", err))
	}
	// GitHub also limits its rate with a 403 that has this header.
	if wait, ok := retryAfter(response.Header.Get("Retry-After")); ok {
		return fmt.Errorf("%w, with %w", err, &backoff.RetryAfterError{Duration: wait})
	}
	if status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout {
		return err
	}
	return backoff.Permanent(err)
}

// retryAfter reads that header, which is a number of seconds or a date.
func retryAfter(header string) (time.Duration, bool) {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(header)
	return max(0, time.Until(date).Round(time.Second)), err == nil
}

// watched restarts a timer before each read.
type watched struct {
	body     io.Reader
	watchdog *time.Timer
}

func (w watched) Read(p []byte) (int, error) {
	w.watchdog.Reset(silence)
	return w.body.Read(p)
}
