package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"tested/internal/server/catalog"
	"tested/internal/server/queue"
	"tested/internal/server/web/prose"
)

const (
	mediaPath = "/v1/media/"
	// mediaPolicy lets a drawing that is opened on its own look right, but run and fetch nothing.
	mediaPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
	// longestRendering is how long a caller waits for a statement, and for those of others.
	longestRendering = 30 * time.Second
)

// Statement is what a student reads and starts from.
type Statement struct {
	HTML            string `json:"html" doc:"Sanitised. It is empty if the exercise has no statement."`
	Style           string `json:"style,omitempty" doc:"The author's CSS, which is not sanitised. Ignore it, or confine it to a shadow root on a page that may load nothing from elsewhere."`
	Boilerplate     string `json:"boilerplate" doc:"The editor's first contents."`
	Language        string `json:"language"`
	NaturalLanguage string `json:"natural_language,omitempty" doc:"The one that the statement is in, which may not be the one that was asked for."`
	JudgedIn        string `json:"judged_in,omitempty" doc:"The natural_language to submit with, so that a translated suite asks for what the statement does."`
	Problem         string `json:"problem,omitempty" doc:"Set if the statement or the boilerplate could not be made. Staff get the cause."`
}

type statementInput struct {
	Name            string `path:"name" maxLength:"250" doc:"The exercise's path."`
	Language        string `query:"language" maxLength:"100" doc:"By default, the exercise's usual one."`
	NaturalLanguage string `query:"natural_language" pattern:"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})?$" doc:"By default, the exercise's."`
}

type mediaInput struct {
	Name string `path:"name" maxLength:"250" doc:"The exercise's path."`
	File string `query:"file" required:"true" maxLength:"1024" doc:"Its path in description/media, or else in the course's media."`
}

func (a *API) addStatements(routes huma.API) {
	huma.Register(routes, huma.Operation{
		OperationID: "get-statement", Method: http.MethodGet, Path: "/v1/statements/{name}", Summary: "Get an exercise's statement and boilerplate",
	}, a.getStatement)
	anyFile := map[string]*huma.MediaType{"*/*": {Schema: &huma.Schema{Type: "string", Format: "binary"}}}
	huma.Register(routes, huma.Operation{
		OperationID: "get-media", Method: http.MethodGet, Path: mediaPath + "{name}", Summary: "Get a file that a statement shows or links to",
		Responses: map[string]*huma.Response{"200": {Description: "The file", Content: anyFile}}, Errors: []int{http.StatusNotFound},
	}, a.getMedia)
}

func (a *API) openExercise(ctx context.Context, name string) (*catalog.Folder, error) {
	folder, err := a.Catalog.Open(ctx, name)
	if errors.Is(err, queue.ErrNotFound) {
		return nil, noSuchExercise(name)
	} else if err != nil {
		return nil, a.unavailable(err)
	}
	return folder, nil
}

func (a *API) getStatement(ctx context.Context, in *statementInput) (*response[Statement], error) {
	folder, err := a.openExercise(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	language := cmp.Or(in.Language, folder.Language)
	if language != folder.Language && !slices.Contains(folder.Languages, language) {
		return nil, huma.Error422UnprocessableEntity(fmt.Sprintf("got the language %q, want one of %s", language, cmp.Or(strings.Join(folder.Languages, ", "), folder.Language)))
	}
	rendering, cancel := context.WithTimeout(ctx, longestRendering)
	defer cancel()
	natural, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(in.NaturalLanguage), "_", "-"), "-")
	source, err := folder.Statement(rendering, language, natural)
	if err != nil {
		return nil, later(huma.Error503ServiceUnavailable("too many statements are being made; try again"), retryAfter)
	}
	convert := prose.FromMarkdown
	if source.HTML {
		convert = prose.FromHTML
	}
	document, err := convert(source.Text, func(file string) string {
		return (&url.URL{Path: mediaPath + in.Name, RawQuery: url.Values{"file": {file}}.Encode()}).String()
	})
	view := Statement{
		HTML: document.HTML, Style: document.Style, Boilerplate: source.Boilerplate,
		Language: language, NaturalLanguage: source.NaturalLanguage, JudgedIn: source.JudgedIn,
	}
	if err := errors.Join(source.Problem, err); err != nil {
		// An author who looks at the page has no key, but does have the log.
		a.Log.Warn("a statement cannot be made", "exercise", in.Name, "language", language, "error", err)
		if view.Problem = "the statement or the boilerplate has an error; tell your teacher"; isStaff(ctx) {
			view.Problem = err.Error()
		}
	}
	return &response[Statement]{view}, nil
}

func (a *API) getMedia(ctx context.Context, in *mediaInput) (*huma.StreamResponse, error) {
	folder, err := a.openExercise(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	file, err := folder.Media(in.File)
	if err != nil {
		return nil, huma.Error404NotFound(fmt.Sprintf("there is no file %q in the exercise's description/media or the course's media", in.File))
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer file.Close()
		r, w := humago.Unwrap(ctx)
		kind := mime.TypeByExtension(path.Ext(in.File))
		// Anything else could be a script or a page, which would count as the server's own.
		if family, _, _ := strings.Cut(kind, "/"); !slices.Contains([]string{"image", "audio", "video"}, family) {
			kind = "application/octet-stream"
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(in.File)}))
		}
		w.Header().Set("Content-Type", kind)
		w.Header().Set("Content-Security-Policy", mediaPolicy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		http.ServeContent(w, r, "", time.Time{}, file)
	}}, nil
}
