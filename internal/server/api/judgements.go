package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"mime"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/report"
	"tested/internal/report/page"
	"tested/internal/server/queue"
)

// lookAgain is for news that was lost, as it can be when NATS changes nodes.
const lookAgain = 10 * time.Second

// Judgement is what a caller learns of one.
type Judgement struct {
	ID              string      `json:"id"`
	State           queue.State `json:"state" enum:"queued,running,done"`
	Exercise        string      `json:"exercise"`
	ExerciseVersion string      `json:"exercise_version" doc:"The version of the exercise that it is made with."`
	Language        string      `json:"language"`
	Created         time.Time   `json:"created"`
	Finished        *time.Time  `json:"finished,omitempty" nullable:"false"`
	Result          Document    `json:"result,omitempty" doc:"Once it is done: the result, as \"tested schema result\" describes it."`
	HTML            string      `json:"html,omitempty" doc:"Once it is done, with ?html=true: the feedback as a student sees it, for the style sheet /page/report.css."`
}

// Document is a JSON object whose schema is published elsewhere.
type Document json.RawMessage

// MarshalJSON returns the object as it is.
func (d Document) MarshalJSON() ([]byte, error) { return d, nil }

// Schema says that it is any object.
func (Document) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, AdditionalProperties: true}
}

type judgementInput struct {
	ID string `path:"id" maxLength:"100"`
}

// reportName is that of a report's format.
type reportName string

// Schema lists the formats.
func (reportName) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, format := range report.Formats {
		schema.Enum = append(schema.Enum, format.Name)
	}
	return schema
}

type getInput struct {
	ID     string     `path:"id" maxLength:"100"`
	Format reportName `query:"format" doc:"Once the judgement is done, answer with just the report in this format. Until then the status is 202."`
	HTML   bool       `query:"html" doc:"Add the feedback as HTML."`
}

type getOutput struct {
	Status      int
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (a *API) addJudgements(routes huma.API) {
	const path = "/v1/judgements/{id}"
	judgement := map[string]*huma.MediaType{"application/json": {Schema: routes.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[Judgement](), true, "")}}
	responses := func(done string) map[string]*huma.Response {
		return map[string]*huma.Response{"200": {Description: done, Content: maps.Clone(judgement)}, "202": {Description: "Not done yet", Content: maps.Clone(judgement)}}
	}
	huma.Register(routes, huma.Operation{
		OperationID: "submit", Method: http.MethodPost, Path: "/v1/judgements", Summary: "Have a submission judged",
		DefaultStatus: http.StatusAccepted, Responses: responses("Done"), MaxBodyBytes: mostSubmitted, BodyReadTimeout: time.Minute, Errors: refusals,
	}, a.submit)
	huma.Register(routes, huma.Operation{
		OperationID: "get-judgement", Method: http.MethodGet, Path: path, Summary: "Get a judgement, or its report",
		Responses: responses("The judgement, or its report"), Errors: refusals,
	}, a.getJudgement)
	huma.Register(routes, huma.Operation{OperationID: "delete-judgement", Method: http.MethodDelete, Path: path, Summary: "Cancel and forget a judgement"}, a.deleteJudgement)
}

var refusals = []int{
	http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusGone,
	http.StatusRequestEntityTooLarge, http.StatusTooManyRequests, http.StatusServiceUnavailable,
}

// find does not tell another caller's judgement from one that does not exist.
// One that was made without a key is for whoever knows its id.
func (a *API) find(ctx context.Context, id string) (*queue.Judgement, error) {
	j, err := a.Store.Judgement(ctx, id)
	switch {
	case errors.Is(err, queue.ErrNotFound), err == nil && j.Owner != callerOf(ctx).ID && !isStaff(ctx):
		return nil, huma.Error404NotFound("there is no such judgement; it may have expired")
	case err != nil:
		return nil, a.unavailable(err)
	}
	return j, nil
}

// shown returns what the caller may see of a result.
func shown(ctx context.Context, result *feedback.Judgement) *feedback.Judgement {
	if isStaff(ctx) {
		return result
	}
	return result.ForStudents()
}

func (a *API) view(ctx context.Context, j *queue.Judgement, withHTML bool) (Judgement, error) {
	view := Judgement{ID: j.ID, State: j.State, Exercise: j.Exercise, ExerciseVersion: j.Archive.Version, Language: j.Language, Created: j.Created}
	if j.State != queue.Done {
		return view, nil
	}
	outcome, err := a.Store.Outcome(ctx, j)
	if err == nil {
		view.Finished = &j.Finished
		view.Result, err = feedback.Result{Judgement: shown(ctx, outcome.Result), Exercise: j.Exercise}.MarshalJSON()
	}
	if err == nil && withHTML {
		var text strings.Builder
		err = page.WriteFeedback(&text, outcome.Result, a.subjectOf(ctx, j).Source, j.NaturalLanguage)
		view.HTML = text.String()
	}
	if err != nil {
		return view, a.unavailable(err)
	}
	return view, nil
}

func (a *API) getJudgement(ctx context.Context, in *getInput) (*getOutput, error) {
	j, err := a.find(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(report.Formats, func(f report.Format) bool { return f.Name == string(in.Format) })
	if at >= 0 && j.State == queue.Done {
		return a.report(ctx, j, report.Formats[at])
	}
	out := &getOutput{Status: http.StatusOK, ContentType: "application/json"}
	if at >= 0 {
		out.Status = http.StatusAccepted
	}
	view, err := a.view(ctx, j, in.HTML)
	if err == nil {
		out.Body, err = json.Marshal(view)
	}
	return out, err
}

func (a *API) subjectOf(ctx context.Context, j *queue.Judgement) report.Subject {
	// A large source expires a little before its result, which can do without it.
	handedIn, _ := a.Store.HandedIn(ctx, j)
	subject := report.Subject{Exercise: j.Exercise, Submission: "submission", Source: handedIn.Source, NaturalLanguage: j.NaturalLanguage, OutputLimit: config.DefaultOutputLimit}
	if len(handedIn.Files) == 1 {
		for subject.Submission, subject.Source = range handedIn.Files {
		}
	}
	return subject
}

func (a *API) report(ctx context.Context, j *queue.Judgement, format report.Format) (*getOutput, error) {
	outcome, err := a.Store.Outcome(ctx, j)
	if err != nil {
		return nil, a.unavailable(err)
	}
	var text bytes.Buffer
	writer := format.New(&text, a.subjectOf(ctx, j))
	report.Replay(shown(ctx, outcome.Result), writer)
	kind := mime.TypeByExtension(cmp.Or(format.Extension, ".json"))
	return &getOutput{http.StatusOK, cmp.Or(kind, "text/plain; charset=utf-8"), text.Bytes()}, writer.Err()
}

func (a *API) deleteJudgement(ctx context.Context, in *judgementInput) (*struct{}, error) {
	j, err := a.find(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if err := a.Store.Forget(ctx, j); err != nil {
		return nil, a.unavailable(err)
	}
	return nil, nil
}

// follow gives each the judgement as it is now, and again after all news of a kind, for as long as each returns true.
func (a *API) follow(ctx context.Context, id string, kind queue.News, each func(*queue.Judgement) bool) error {
	news, stop, err := a.Store.Listen(id, kind)
	if err != nil {
		return err
	}
	defer stop()
	forgotten, stopToo, err := a.Store.Listen(id, queue.Forgotten)
	if err != nil {
		return err
	}
	defer stopToo()
	for {
		j, err := a.Store.Judgement(ctx, id)
		if err != nil || !each(j) {
			return err
		}
		select {
		case <-news:
		case <-forgotten:
		case <-time.After(lookAgain):
		case <-ctx.Done():
			return ctx.Err()
		case <-a.Closing.Done():
			return a.Closing.Err()
		}
	}
}
