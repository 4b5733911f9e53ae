package api

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"tested/internal/server/catalog"
	"tested/internal/server/queue"
)

const (
	// mostSubmitted is the size limit of a request for a judgement.
	mostSubmitted = 4 << 20
	// longestWait is when a caller who waits for the result gets the judgement as it is.
	longestWait = 10 * time.Minute
)

// Submission is a request for a judgement.
type Submission struct {
	Exercise        string            `json:"exercise" maxLength:"250"`
	Language        string            `json:"language,omitempty" maxLength:"100" doc:"By default, that of the files' extensions, or else the exercise's usual one."`
	Source          *string           `json:"source,omitempty" nullable:"false" doc:"The submission, if it is one text."`
	Files           map[string]string `json:"files,omitempty" maxProperties:"1000" doc:"The text of each file, by its path."`
	NaturalLanguage string            `json:"natural_language,omitempty" pattern:"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})?$" doc:"That of the feedback, such as en, nl or es."`
}

type submitInput struct {
	Wait           bool   `query:"wait" doc:"Answer when the judgement is done."`
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with this key gives the same judgement."`
	Body           Submission
}

type submitOutput struct {
	Status   int
	Location string `header:"Location"`
	Body     Judgement
}

func (a *API) submit(ctx context.Context, in *submitInput) (*submitOutput, error) {
	j, err := a.enqueue(ctx, in)
	if err != nil {
		return nil, err
	}
	if in.Wait && j.State != queue.Done {
		waiting, cancel := context.WithTimeout(ctx, longestWait)
		defer cancel()
		err := a.follow(waiting, j.ID, queue.Changed, func(now *queue.Judgement) bool {
			j = now
			return now.State != queue.Done
		})
		// After any other failure the judgement still stands, and the caller has to learn its id.
		if errors.Is(err, queue.ErrNotFound) {
			return nil, huma.Error410Gone("the judgement was cancelled")
		}
	}
	out := &submitOutput{Status: http.StatusAccepted, Location: "/v1/judgements/" + j.ID}
	if in.Wait && j.State == queue.Done {
		out.Status = http.StatusOK
	}
	out.Body, err = a.view(ctx, j, false)
	return out, err
}

func (a *API) enqueue(ctx context.Context, in *submitInput) (*queue.Judgement, error) {
	asked, caller := in.Body, callerOf(ctx)
	handedIn, err := asked.handedIn()
	if err != nil {
		return nil, err
	}
	whole, _ := json.Marshal(asked)
	j := queue.Judgement{
		ID: a.Store.NewID(caller.ID, in.IdempotencyKey), Owner: caller.ID, Request: fmt.Sprintf("%x", sha256.Sum256(whole)),
		Exercise: asked.Exercise, NaturalLanguage: strings.ReplaceAll(asked.NaturalLanguage, "_", "-"),
	}
	if earlier := a.earlier(ctx, in, j.ID); earlier != nil {
		// A repeat holds whatever has become of the exercise, and of the key's rate.
		j.Archive, j.Language = earlier.Archive, earlier.Language
	} else if j.Archive, j.Language, err = a.admit(ctx, asked); err != nil {
		return nil, err
	}
	stored, err := a.Store.Submit(ctx, j, handedIn, caller.Lane, in.IdempotencyKey != "")
	switch {
	case errors.Is(err, queue.ErrOtherRequest):
		return nil, huma.Error422UnprocessableEntity("this Idempotency-Key was used for another request")
	case errors.Is(err, queue.ErrLaneFull):
		return nil, later(huma.Error429TooManyRequests("too many of your submissions are waiting"), retryAfter)
	case errors.Is(err, queue.ErrFull):
		return nil, later(huma.Error503ServiceUnavailable(err.Error()), retryAfter)
	case err != nil:
		return nil, a.unavailable(err)
	}
	return stored, nil
}

func (a *API) earlier(ctx context.Context, in *submitInput, id string) *queue.Judgement {
	if in.IdempotencyKey == "" {
		return nil
	}
	if j, err := a.Store.Judgement(ctx, id); err == nil {
		return j
	}
	return nil
}

// admit returns the exercise's version and the language for a new judgement.
func (a *API) admit(ctx context.Context, asked Submission) (none queue.Archive, language string, err error) {
	if err := a.limiters.take(callerOf(ctx)); err != nil {
		return none, "", err
	}
	e, err := a.findExercise(ctx, asked.Exercise)
	if err != nil {
		return none, "", err
	}
	if e.Language == queue.NoLanguage {
		return e.Archive, e.Language, nil
	}
	if language = asked.Language; language == "" {
		language = a.Catalog.LanguageOf(e, slices.Sorted(maps.Keys(asked.Files)))
	}
	if err := checkLanguage(ctx, e, language); err != nil {
		return none, "", err
	}
	if has, err := a.Store.HasLanguage(ctx, language); err != nil {
		return none, "", a.unavailable(err)
	} else if !has {
		return none, "", invalid("language", fmt.Sprintf("no worker has the language %q; /v1/languages lists those that they have", language))
	}
	return e.Archive, language, nil
}

func checkLanguage(ctx context.Context, e catalog.Entry, language string) error {
	switch {
	case len(e.Languages) == 0 && isStaff(ctx):
		return huma.Error422UnprocessableEntity("the exercise cannot judge any submission", details(e.Problems)...)
	case len(e.Languages) == 0:
		return huma.Error422UnprocessableEntity("the exercise cannot judge any submission; tell your teacher")
	case language == "":
		return invalid("language", `the exercise has no usual language; give "language" as one of `+strings.Join(e.Languages, ", "))
	case !slices.Contains(e.Languages, language):
		return invalid("language", fmt.Sprintf("got the language %q, want one of %s", language, strings.Join(e.Languages, ", ")))
	}
	return nil
}

func invalid(field, reason string) error {
	return huma.Error422UnprocessableEntity(reason, &huma.ErrorDetail{Location: "body." + field, Message: reason})
}

func (s Submission) handedIn() (none queue.HandedIn, err error) {
	const longestPath, longestName = 1024, 255
	if (s.Source != nil) == (len(s.Files) > 0) {
		return none, invalid("source", `give either "source" or "files"`)
	} else if s.Source != nil {
		return queue.HandedIn{Source: *s.Source}, nil
	}
	for name := range s.Files {
		tooLong := len(name) > longestPath || slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > longestName })
		if !fs.ValidPath(name) || name == "." || tooLong || strings.ContainsAny(name, "\x00\\") {
			return none, invalid("files", fmt.Sprintf("got the name %.100q, want a relative path such as src/Main.java", name))
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if _, isFile := s.Files[dir]; isFile {
				return none, invalid("files", fmt.Sprintf("%q is both a file and a folder", dir))
			}
		}
	}
	return queue.HandedIn{Files: s.Files}, nil
}
