package api

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/time/rate"

	"tested/internal/server/queue"
)

// Access says who may call without a key. Such a caller submits, and sees what a student sees.
type Access int

// The kinds of access.
const (
	KeysOnly Access = iota
	// ThisMachine is for a server that listens on loopback.
	ThisMachine
	Anyone
)

type callerKey struct{}

// callerOf returns the caller's key. One who has none gets a key without an id.
func callerOf(ctx context.Context) queue.Key { return ctx.Value(callerKey{}).(queue.Key) }

func isStaff(ctx context.Context) bool { return callerOf(ctx).Role == queue.Staff }

func unauthorized(reason string) error {
	return huma.ErrorWithHeaders(huma.Error401Unauthorized(reason), http.Header{"Www-Authenticate": {"Bearer"}})
}

func needStaff(ctx context.Context) error {
	switch {
	case callerOf(ctx).ID == "":
		return unauthorized("this needs a key with the role staff, as in Authorization: Bearer KEY")
	case !isStaff(ctx):
		return huma.Error403Forbidden("this needs a key with the role staff")
	}
	return nil
}

// guard finds out who calls, before anything of the request is read.
func (a *API) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		// A report holds what a student wrote.
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox")
		if strings.HasPrefix(r.URL.Path, "/v1/") || r.URL.Path == "/metrics" {
			key, err := a.identify(r)
			if err != nil {
				writeProblem(w, err)
				return
			}
			r = r.WithContext(context.WithValue(r.Context(), callerKey{}, key))
		}
		// curl calls everything that it posts a form.
		if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" {
			r.Header.Del("Content-Type")
		}
		next.ServeHTTP(w, r)
	})
}

func (a *API) identify(r *http.Request) (queue.Key, error) {
	given := r.Header.Get("Authorization")
	if given == "" {
		address, _, _ := net.SplitHostPort(r.RemoteAddr)
		lane := queue.KeyLanes + int(crc32.ChecksumIEEE([]byte(address))%(queue.Lanes-queue.KeyLanes))
		return queue.Key{Role: queue.Submit, Lane: lane}, a.Access.admit(r)
	}
	scheme, secret, _ := strings.Cut(given, " ")
	key, err := a.Store.KeyOf(r.Context(), strings.TrimSpace(secret))
	switch {
	case errors.Is(err, queue.ErrNotFound) || !strings.EqualFold(scheme, "Bearer"):
		return key, unauthorized("the key is unknown or has been revoked; give it as Authorization: Bearer KEY")
	case err != nil:
		return key, a.unavailable(err)
	}
	return key, nil
}

// admit keeps out other sites' pages, which a browser on an admitted machine would let call us.
func (access Access) admit(r *http.Request) error {
	const hint = "give a key, as in Authorization: Bearer KEY"
	proxied := r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != ""
	origin, err := url.Parse(r.Header.Get("Origin"))
	switch {
	case access == KeysOnly || access == ThisMachine && proxied:
		return unauthorized(hint)
	case access == ThisMachine && !IsLoopback((&url.URL{Host: r.Host}).Hostname()):
		return huma.Error403Forbidden(fmt.Sprintf("got the host %q, want localhost; or %s", r.Host, hint))
	case r.Header.Get("Origin") != "" && (err != nil || origin.Host != r.Host):
		return huma.Error403Forbidden("the request comes from a page of another site; " + hint)
	}
	return nil
}

// IsLoopback reports whether a host name or address can only mean this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// limiters holds the rate of each key, as this API server sees it.
type limiters struct{ byKey sync.Map }

// take lets a key use a whole minute's submissions at once.
func (l *limiters) take(key queue.Key) error {
	if key.PerMinute == 0 {
		return nil
	}
	stored, _ := l.byKey.LoadOrStore(key.ID, rate.NewLimiter(rate.Limit(key.PerMinute)/60, key.PerMinute))
	limiter := stored.(*rate.Limiter)
	if limiter.Allow() {
		return nil
	}
	seconds := math.Ceil((1 - limiter.Tokens()) / float64(limiter.Limit()))
	return later(huma.Error429TooManyRequests(fmt.Sprintf("this key may submit %d times a minute", key.PerMinute)), fmt.Sprint(max(seconds, 1)))
}
