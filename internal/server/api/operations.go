package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"tested/internal/server/queue"
)

// Health says that the server can take submissions.
type Health struct {
	Status string `json:"status" enum:"ok"`
}

func (a *API) addOperations(routes huma.API, mux *http.ServeMux) {
	huma.Register(routes, huma.Operation{
		OperationID: "check-health", Method: http.MethodGet, Path: "/healthz", Summary: "Check that the server reaches its data", Security: []map[string][]string{{}},
	}, func(ctx context.Context, _ *struct{}) (*response[Health], error) {
		if a.Closing.Err() != nil {
			return nil, later(huma.Error503ServiceUnavailable("the server is stopping"), retryAfter)
		} else if err := a.Store.Ping(ctx); err != nil {
			return nil, a.unavailable(err)
		}
		return &response[Health]{Health{"ok"}}, nil
	})
	a.Metrics.MustRegister(waitingJobs{a.Store})
	mux.Handle("GET /metrics", promhttp.HandlerFor(a.Metrics, promhttp.HandlerOpts{}))
}

// counted counts the requests that a handler answers.
func (a *API) counted(handler http.Handler) http.Handler {
	options := prometheus.CounterOpts{Name: "tested_requests_total", Help: "HTTP requests, by method and status."}
	return promhttp.InstrumentHandlerCounter(promauto.With(a.Metrics).NewCounterVec(options, []string{"method", "code"}), handler)
}

// waitingJobs measures the queue whenever it is asked.
type waitingJobs struct{ store *queue.Store }

var waitingDescription = prometheus.NewDesc("tested_queue_jobs", "Jobs that are queued or running, on all workers.", []string{"language"}, nil)

func (waitingJobs) Describe(to chan<- *prometheus.Desc) { to <- waitingDescription }

func (w waitingJobs) Collect(to chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	counts, err := w.store.Waiting(ctx)
	if err != nil {
		return // no value is better than a wrong one
	}
	languages, _ := w.store.Languages(ctx)
	for _, language := range languages {
		counts[language.Name] += 0
	}
	for language, count := range counts {
		to <- prometheus.MustNewConstMetric(waitingDescription, prometheus.GaugeValue, float64(count), language)
	}
}
