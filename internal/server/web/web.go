// Package web serves the page on which students solve exercises. The page is static: all that it shows comes from the API.
//
// The editor and the typesetting of maths are a bundle that "go generate" makes in static/bundle. The page works without it.
package web

//go:generate npm --prefix bundle ci --ignore-scripts --no-audit --no-fund
//go:generate node bundle/build.js

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"sync"
	"time"

	"tested/internal/report/page"
)

//go:embed static
var static embed.FS

//go:embed index.html
var indexSource string

// policy has a nonce for the one style element that the editor writes.
const policy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data:; media-src 'self' data:; " +
	"font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// AddTo serves the page at / and its files below /page/.
func AddTo(mux *http.ServeMux) {
	index := template.Must(template.New("").Parse(indexSource))
	_, missing := fs.Stat(static, "static/bundle/editor.js")
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		nonce := rand.Text()
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(policy, nonce))
		w.Header().Set("Referrer-Policy", "same-origin")
		_ = index.Execute(w, map[string]any{"Nonce": nonce, "Bundled": missing == nil})
	})
	mux.Handle("GET /page/report.css", asset(page.Style))
	_ = fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			mux.Handle("GET /page"+name[len("static"):], asset(func() []byte {
				data, _ := static.ReadFile(name) // it has just been listed
				return data
			}))
		}
		return nil
	})
}

// asset serves a file that a browser may keep, as long as it asks whether that has changed.
func asset(read func() []byte) http.Handler {
	load := sync.OnceValues(func() ([]byte, string) {
		data := read()
		return data, fmt.Sprintf(`"%.12x"`, sha256.Sum256(data))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, tag := load()
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, path.Base(r.URL.Path), time.Time{}, bytes.NewReader(data))
	})
}
