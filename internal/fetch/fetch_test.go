package fetch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const file = "the file"

// A reply is what a server does with one connection.
type reply func(net.Conn)

func says(text string) reply { return func(c net.Conn) { _, _ = io.WriteString(c, text) } }

func status(line string, headers ...string) reply {
	return says("HTTP/1.1 " + strings.Join(append([]string{line}, headers...), "\r\n") + "\r\n\r\n")
}

func body(text string) reply { return says("HTTP/1.1 200 OK\r\n\r\n" + text) }

func after(wait time.Duration, r reply) reply { return func(c net.Conn) { time.Sleep(wait); r(c) } }

func thenSilent(r reply) reply { return func(c net.Conn) { r(c); _, _ = io.Copy(io.Discard, c) } }

func request(address string, transport http.RoundTripper) Request {
	return Request{Address: address, Limit: 100, Transport: transport, Check: func(data []byte) error {
		if string(data) != file {
			return errors.New("another file")
		}
		return nil
	}}
}

type dialer func(ctx context.Context, network, address string) (net.Conn, error)

// server gives the replies in turn, and the last for ever. It is in memory, so that synctest's clock can run.
func server(replies ...reply) dialer {
	var served atomic.Int32
	return func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		go func() {
			defer far.Close()
			if _, err := http.ReadRequest(bufio.NewReader(far)); err == nil {
				replies[min(int(served.Add(1)), len(replies))-1](far)
			}
		}()
		return near, nil
	}
}

func TestGet(t *testing.T) {
	const s, busy = time.Second, "429 Too Many Requests"
	const inAMinute = "Retry-After: Sat, 01 Jan 2000 00:01:00 GMT" // by synctest's clock
	good, half := body(file), says("HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\nthe ")
	noRoute := func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("no route") }
	blackHole := func(context.Context, string, string) (net.Conn, error) {
		time.Sleep(time.Minute)
		return nil, errors.New("timeout")
	}
	for name, c := range map[string]struct {
		dial        dialer
		failure     string // empty for success
		retries     int
		least, most time.Duration
	}{
		"a limit":            {server(status(busy, "Retry-After: 1"), good), "", 1, s, s},
		"a limit by date":    {server(status(busy, inAMinute), good), "", 1, 60 * s, 60 * s},
		"a limit as 403":     {server(status("403 Forbidden", "Retry-After: 2"), good), "", 1, 2 * s, 2 * s},
		"a limit of an hour": {server(status(busy, "Retry-After: 3600"), good), "retry after 1h", 0, 0, 0},
		"two outages":        {server(status("503 Unavailable"), status(busy), good), "", 2, s / 2, 3 * s},
		"a lasting outage":   {server(status("503 Unavailable")), "503", 5, 7 * s, 24 * s},
		"a slow reply":       {server(after(15*s, good)), "", 0, 15 * s, 15 * s},
		"a dropped line":     {server(says(""), half, good), "", 2, 0, 3 * s},
		"a stall":            {server(thenSilent(half), good), "", 1, 20 * s, 21 * s},
		"silence":            {server(thenSilent(func(net.Conn) {})), "no answer", 3, 80 * s, 90 * s},
		"no such file":       {server(status("404 Not Found"), good), "404", 0, 0, 0},
		"another file":       {server(body("else"), good), "another file", 0, 0, 0},
		"a page":             {server(body("\n<!doctype html>Log in")), "log-in page", 0, 0, 0},
		"a page by its type": {server(status("200 OK", "Content-Type: text/html")), "log-in page", 0, 0, 0},
		"a page elsewhere":   {server(status("302 Found", "Location: /in"), body("<html>")), "log-in page", 0, 0, 0},
		"a page with 511":    {server(status("511 Log In")), "log-in page", 0, 0, 0},
		"no network":         {noRoute, "no route", 0, 0, 0},
		"no packet returns":  {blackHole, "no answer", 0, 7 * s, 7 * s},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := request("http://127.0.0.1/f", &http.Transport{DialContext: c.dial, DisableKeepAlives: true})
			retries, start := 0, time.Now()
			r.Retrying = func(error, time.Duration) { retries++ }
			data, err := r.Get(t.Context())
			if (string(data) == file) != (c.failure == "") || !strings.Contains(fmt.Sprint(err), c.failure) {
				t.Errorf("%s: got %q and %v, want the failure %q", name, data, err, c.failure)
			}
			if took := time.Since(start); retries != c.retries || took < c.least || took > c.most {
				t.Errorf("%s: %d retries in %v, want %d in %v to %v", name, retries, took, c.retries, c.least, c.most)
			}
			time.Sleep(time.Hour) // for the server to end
		})
	}
}

func TestAStrangersCertificate(t *testing.T) {
	portal := httptest.NewUnstartedServer(http.NotFoundHandler())
	portal.Config.ErrorLog = log.New(io.Discard, "", 0)
	portal.StartTLS()
	defer portal.Close()
	if _, err := request(portal.URL, nil).Get(t.Context()); err == nil || !strings.Contains(err.Error(), "log-in page") {
		t.Errorf("got %v, want a hint at a log-in page", err)
	}
}
