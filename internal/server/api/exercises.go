package api

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"tested/internal/author/validate"
	"tested/internal/server/catalog"
	"tested/internal/server/queue"
)

// longestUpload is how long the body of an upload may take to arrive.
const longestUpload = 15 * time.Minute

// Exercise is what a caller learns of one.
type Exercise struct {
	Name      string             `json:"name"`
	Version   string             `json:"version,omitempty" doc:"A hash of its files. The list of exercises may leave it out."`
	Titles    map[string]string  `json:"titles,omitempty" doc:"Its name for people, by natural language."`
	Language  string             `json:"language,omitempty" doc:"Its usual language."`
	Languages []string           `json:"languages" nullable:"false" doc:"The languages that it can be solved in, and that a worker has."`
	Origin    string             `json:"origin" enum:"course,upload"`
	Problems  []validate.Problem `json:"problems,omitempty" doc:"For staff: what is wrong in it."`
}

// Languages is the list of those that a worker has.
type Languages struct {
	Languages []queue.Language `json:"languages" nullable:"false"`
}

// Exercises is the list of all exercises.
type Exercises struct {
	Exercises []Exercise `json:"exercises" nullable:"false"`
}

type response[T any] struct{ Body T }

type exerciseInput struct {
	Name string `path:"name" maxLength:"250" doc:"The exercise's path. Its slashes may be written as they are."`
}

// uploadInput leaves the body unread, so that it can go to a file, and only for staff.
type uploadInput struct {
	exerciseInput
	body io.Reader
}

func (in *uploadInput) Resolve(ctx huma.Context) []error {
	r, w := humago.Unwrap(ctx)
	_ = ctx.SetReadDeadline(time.Now().Add(longestUpload))
	if in.Name = r.PathValue("name"); r.ContentLength <= catalog.MostZipped {
		in.body = http.MaxBytesReader(w, r.Body, catalog.MostZipped)
	}
	return nil
}

type uploadOutput struct {
	Status int
	Body   Exercise
}

func (a *API) addExercises(routes huma.API) {
	const path = "/v1/exercises/{name}"
	huma.Register(routes, huma.Operation{OperationID: "list-languages", Method: http.MethodGet, Path: "/v1/languages", Summary: "List the languages"}, a.listLanguages)
	huma.Register(routes, huma.Operation{OperationID: "list-exercises", Method: http.MethodGet, Path: "/v1/exercises", Summary: "List the exercises"}, a.listExercises)
	huma.Register(routes, huma.Operation{OperationID: "get-exercise", Method: http.MethodGet, Path: path, Summary: "Describe an exercise"}, a.getExercise)
	huma.Register(routes, huma.Operation{OperationID: "delete-exercise", Method: http.MethodDelete, Path: path, Summary: "Remove an exercise that was uploaded"}, a.deleteExercise)
	upload := huma.Operation{
		OperationID: "put-exercise", Method: http.MethodPut, Path: path, Summary: "Upload an exercise as a zip",
		Parameters: []*huma.Param{{Name: "name", In: "path", Required: true, Schema: &huma.Schema{Type: "string"}}},
	}
	huma.Register(routes, upload, a.putExercise)
	// Added afterwards, as the router would otherwise read the body itself.
	described := routes.OpenAPI().Paths[path].Put
	described.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/zip": {Schema: &huma.Schema{Type: "string", Format: "binary"}}}}
	described.Responses["201"] = &huma.Response{Description: "Created", Content: described.Responses["200"].Content}
}

func (a *API) listLanguages(ctx context.Context, _ *struct{}) (*response[Languages], error) {
	languages, err := a.Store.Languages(ctx)
	if err != nil {
		return nil, a.unavailable(err)
	}
	return &response[Languages]{Languages{append([]queue.Language{}, languages...)}}, nil
}

// views says what the caller may know of some exercises.
func (a *API) views(ctx context.Context, entries ...catalog.Entry) ([]Exercise, error) {
	available, err := a.Store.Languages(ctx)
	if err != nil {
		return nil, a.unavailable(err)
	}
	views := []Exercise{}
	for _, e := range entries {
		view := Exercise{Name: e.Name, Version: e.Archive.Version, Titles: e.Titles, Language: e.Language, Origin: "upload"}
		view.Languages = slices.DeleteFunc(append([]string{}, e.Languages...), func(name string) bool {
			return name != queue.NoLanguage && !slices.ContainsFunc(available, func(l queue.Language) bool { return l.Name == name })
		})
		if e.InCourse {
			view.Origin = "course"
		}
		if isStaff(ctx) {
			view.Problems = e.Problems
		}
		views = append(views, view)
	}
	return views, nil
}

func (a *API) listExercises(ctx context.Context, _ *struct{}) (*response[Exercises], error) {
	entries, err := a.Catalog.List(ctx)
	if err != nil {
		return nil, a.unavailable(err)
	}
	views, err := a.views(ctx, entries...)
	return &response[Exercises]{Exercises{views}}, err
}

func noSuchExercise(name string) error {
	return huma.Error404NotFound(fmt.Sprintf("there is no exercise %q; /v1/exercises lists them", name))
}

func (a *API) findExercise(ctx context.Context, name string) (catalog.Entry, error) {
	e, err := a.Catalog.Find(ctx, name)
	if errors.Is(err, queue.ErrNotFound) {
		return e, noSuchExercise(name)
	} else if err != nil {
		return e, a.unavailable(err)
	}
	return e, nil
}

func (a *API) getExercise(ctx context.Context, in *exerciseInput) (*response[Exercise], error) {
	e, err := a.findExercise(ctx, in.Name)
	if err != nil {
		return nil, err
	}
	views, err := a.views(ctx, e)
	if err != nil {
		return nil, err
	}
	return &response[Exercise]{views[0]}, nil
}

func (a *API) putExercise(ctx context.Context, in *uploadInput) (*uploadOutput, error) {
	tooLarge := huma.NewError(http.StatusRequestEntityTooLarge, fmt.Sprintf("the zip is larger than %d MiB", catalog.MostZipped>>20))
	if err := needStaff(ctx); err != nil {
		return nil, err
	} else if in.body == nil {
		return nil, tooLarge
	}
	e, replaced, err := a.Catalog.Upload(ctx, in.Name, in.body)
	if _, is := errors.AsType[*http.MaxBytesError](err); is {
		return nil, tooLarge
	} else if err != nil {
		return nil, a.changeRefused(in.Name, err)
	}
	views, err := a.views(ctx, e)
	if err != nil {
		return nil, err
	}
	if replaced {
		return &uploadOutput{http.StatusOK, views[0]}, nil
	}
	return &uploadOutput{http.StatusCreated, views[0]}, nil
}

func (a *API) deleteExercise(ctx context.Context, in *exerciseInput) (*struct{}, error) {
	if err := needStaff(ctx); err != nil {
		return nil, err
	}
	if err := a.Catalog.Delete(ctx, in.Name); err != nil {
		return nil, a.changeRefused(in.Name, err)
	}
	return nil, nil
}

func (a *API) changeRefused(name string, err error) error {
	refused, isRefused := errors.AsType[*catalog.RefusedError](err)
	switch {
	case isRefused:
		return huma.Error422UnprocessableEntity(refused.Reason, details(refused.Problems)...)
	case errors.Is(err, catalog.ErrInCourse):
		return huma.Error409Conflict(err.Error())
	case errors.Is(err, queue.ErrNotFound):
		return noSuchExercise(name)
	}
	return a.unavailable(err)
}

func details(problems []validate.Problem) (all []error) {
	for _, p := range problems {
		location := p.File
		if p.Line > 0 {
			location = fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
		}
		all = append(all, &huma.ErrorDetail{Location: location, Message: p.Severity + ": " + p.Message})
	}
	return all
}
