// Package web serves a study of regexes or of Animals to participants' browsers.
//
// The pages are plain forms. A cookie holds a participant's secret id and no page's
// address does, so a browser's history leads only to whoever sits there now.
// Pages are made from a study.View, which does not say which robot is which.
//
// Open a [study.Study], and give it to [Serve], or to [Handler] for a server of your own.
package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"pragrank/experiments/study"
)

const (
	maxBodyBytes   = 4 << 10
	maxHeaderBytes = 32 << 10
	timeout        = 30 * time.Second
)

// Options say how a study is served.
type Options struct {
	Recruiting
	// Hosts are the names that participants may reach the server by, besides
	// localhost and any IP address.
	Hosts []string
	// Failed, unless nil, is told of each step that the server could not take, such
	// as writing to a full disk. It must be safe for concurrent use.
	Failed func(error)
}

// Serve answers on l until ctx is done, and then lets the turns in progress finish.
func Serve(ctx context.Context, l net.Listener, s *study.Study, o Options) error {
	server := &http.Server{Handler: Handler(s, o), ReadTimeout: timeout, WriteTimeout: timeout, MaxHeaderBytes: maxHeaderBytes}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Browsers open connections ahead of need, which Shutdown would wait seconds for.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 500*time.Millisecond)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// Handler returns the study's pages.
func Handler(s *study.Study, o Options) http.Handler {
	if o.Failed == nil {
		o.Failed = func(error) {}
	}
	pages := http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(routes(s, o), maxBodyBytes))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "+
			"form-action 'self'; frame-ancestors 'none'; base-uri 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // no-referrer would blank the Origin of our own posts
		h.Set("Cache-Control", "no-store")
		if !o.knows(r.Host) {
			http.Error(w, "The study is not served under this name. Whoever runs it can allow the name with --host.", http.StatusForbidden)
			return
		}
		pages.ServeHTTP(w, r)
	})
}

// knows reports whether a request's Host is ours. Another site can point its
// own name at this server, and its posts would then not look cross-site.
func (o Options) knows(host string) bool {
	name := hostname(host)
	_, err := netip.ParseAddr(name)
	return err == nil || name == "localhost" || slices.ContainsFunc(o.Hosts, func(h string) bool { return hostname(h) == name })
}

func hostname(host string) string { return strings.ToLower((&url.URL{Host: host}).Hostname()) }
