// Package api is the server's HTTP interface. It translates requests into calls of
// the store and the catalog, and decides who may see what. It judges nothing.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"

	"tested/internal/server/catalog"
	"tested/internal/server/queue"
	"tested/internal/server/web"
)

// retryAfter is how many seconds a client should wait when the queue is full or the store is away.
const retryAfter = "5"

// API serves the routes.
type API struct {
	Store   *queue.Store
	Catalog *catalog.Catalog
	Access  Access
	Version string
	Log     *slog.Logger
	Metrics *prometheus.Registry
	// Closing ends when the server stops, and with it every wait for a result.
	Closing context.Context

	limiters limiters
}

// router lets the name of an exercise hold slashes, which OpenAPI has no way to say.
type router struct{ *http.ServeMux }

func (r router) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	r.ServeMux.HandleFunc(strings.Replace(pattern, "{name}", "{name...}", 1), handler)
}

// Handler returns the handler of all routes.
func (a *API) Handler() http.Handler {
	config := huma.DefaultConfig("tested", a.Version)
	// The page of documentation would load scripts from elsewhere.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Info.Description = "Judges programming exercises. Errors are application/problem+json."
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"key": {}}, {}}
	config.Transformers = append(config.Transformers, withReason)

	mux := http.NewServeMux()
	routes := humago.New(router{mux}, config)
	a.addExercises(routes)
	a.addStatements(routes)
	a.addJudgements(routes)
	a.addEvents(routes)
	a.addOperations(routes, mux)
	web.AddTo(mux)
	return a.counted(a.guard(withProblems(mux)))
}

// withReason puts the cause in the detail of a request that does not fit its schema, where all other problems have it.
func withReason(_ huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok && problem.Detail == "validation failed" && len(problem.Errors) > 0 {
		problem.Detail = problem.Errors[0].Location + ": " + problem.Errors[0].Message
	}
	return body, nil
}

// withProblems makes problems of the mux's own refusals.
func withProblems(mux *http.ServeMux) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		refuse, pattern := mux.Handler(r)
		if pattern != "" {
			mux.ServeHTTP(w, r)
			return
		}
		refusal := &statusOnly{ResponseWriter: w}
		refuse.ServeHTTP(refusal, r)
		reason := "there is no such route; /openapi.json lists them"
		if refusal.status == http.StatusMethodNotAllowed {
			reason = fmt.Sprintf("got the method %s, want %s", r.Method, w.Header().Get("Allow"))
		}
		writeProblem(w, huma.NewError(refusal.status, reason))
	})
}

type statusOnly struct {
	http.ResponseWriter
	status int
}

func (s *statusOnly) WriteHeader(status int)       { s.status = status }
func (*statusOnly) Write(data []byte) (int, error) { return len(data), nil }

// writeProblem is for a refusal outside the routes.
func writeProblem(w http.ResponseWriter, err error) {
	if extra, ok := errors.AsType[huma.HeadersError](err); ok {
		for name, values := range extra.GetHeaders() {
			w.Header()[name] = values
		}
	}
	problem, _ := errors.AsType[huma.StatusError](err)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.GetStatus())
	_ = json.NewEncoder(w).Encode(problem)
}

func later(problem error, seconds string) error {
	return huma.ErrorWithHeaders(problem, http.Header{"Retry-After": {seconds}})
}

// unavailable keeps the cause of our own failure in the log.
func (a *API) unavailable(err error) error {
	if !errors.Is(err, context.Canceled) {
		a.Log.Error("a request failed", "error", err)
	}
	return later(huma.Error503ServiceUnavailable("the server cannot reach its data; try again"), retryAfter)
}
