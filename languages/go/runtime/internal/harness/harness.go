// Package harness runs one context and reports to the judge.
// A panic is an exception, and so is a last result that is an error.
package harness

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
)

// Result is what a specific check returns.
type Result struct {
	Result                           bool
	ReadableExpected, ReadableActual string
	Messages                         []string
}

var (
	reports, orders = os.NewFile(3, "reports"), os.NewFile(4, "orders")
	submission      string
	// raised is the testcase's exception, and exceptionCheck what judges it.
	raised         error
	exceptionCheck func(error) Result
)

// failure is the panic that carries a returned error out of a nested call.
type failure struct{ err error }

// Run runs the context that the judge chose, and ends the program.
// For a nil context it returns, so that the program starts as it does by hand.
func Run(file string, memory int64, contexts []func()) {
	index, _ := strconv.Atoi(os.Getenv("TESTED_CONTEXT"))
	_ = os.Unsetenv("TESTED_CONTEXT")
	submission = file
	debug.SetMemoryLimit(memory / 4 * 3)
	// Endless recursion should be reported as that, and not as a lack of memory.
	debug.SetMaxStack(int(memory / 3))
	if contexts[index] == nil {
		return
	}
	// The goroutine that runs init is tied to its thread, which would slow down channels.
	go func() {
		Try(contexts[index])
		endTestcase()
		os.Exit(0)
	}()
	select {}
}

// Next ends a testcase, and waits until the judge has read its output.
func Next() {
	endTestcase()
	fmt.Fprintln(reports, `{"event":"next"}`)
	for order := []byte{0}; order[0] != '\n'; {
		if _, err := orders.Read(order); err != nil {
			os.Exit(1)
		}
	}
}

func endTestcase() {
	if exceptionCheck != nil {
		reportCheck("exception", exceptionCheck(raised))
	}
	raised, exceptionCheck, fieldRequest = nil, nil, ""
}

// Try reports a panic of work.
func Try(work func()) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			raise(cause.err, "error", "")
		case error:
			raise(cause, "panic", trace(cause))
		default:
			raise(fmt.Errorf("%v", cause), "panic", trace(cause))
		}
	}()
	work()
}

func raise(err error, kind, trace string) {
	if raised != nil {
		return
	}
	if raised = err; exceptionCheck == nil {
		fmt.Fprintf(reports, `{"event":"exception","type":%s,"message":%s,"trace":%s}`+"\n", quote(kind), quote(fmt.Sprint(err)), quote(trace))
	}
}

// trace lists the submission's frames while a panic is under way.
func trace(cause any) string {
	text := fmt.Sprint("panic: ", cause)
	callers := make([]uintptr, 50)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.File == "tested/"+submission {
			text += fmt.Sprintf("\n\t%s at %s:%d", strings.TrimPrefix(frame.Function, "main."), submission, frame.Line)
		}
	}
	return text
}

// split takes the error off a function's results.
func split(results []any) ([]any, error) {
	last := len(results) - 1
	if last < 0 {
		return nil, nil
	}
	if err, isError := results[last].(error); isError || last > 0 && results[last] == nil {
		return results[:last], err
	}
	return results, nil
}

// Results reports what a function returned.
func Results(results ...any) {
	values, err := split(results)
	if err != nil {
		raise(err, "error", "")
		return
	}
	var e encoder
	if fieldRequest != "" {
		e.withObjects(values, fieldRequest)
	} else {
		e.results(values)
	}
	fmt.Fprintf(reports, `{"event":"value","value":%s}`+"\n", e.String())
}

// Discard reports only an error.
func Discard(results ...any) {
	if _, err := split(results); err != nil {
		raise(err, "error", "")
	}
}

// Only gives the one result of a call within another. An error abandons the testcase.
func Only[T any](result T, rest ...any) T {
	if others, err := split(append([]any{result}, rest...)); err != nil {
		panic(failure{err})
	} else if len(others) > 1 {
		panic(failure{fmt.Errorf("got %d results, want one and perhaps an error", len(others))})
	}
	return result
}

// Keep gives the result to assign, even beside an error.
func Keep[T any](result T, rest ...any) T {
	Try(func() { Only(result, rest...) })
	return result
}

// Watch wraps a function that may have no results, to report them or its panic.
func Watch[F any](function F, report bool) F {
	return wrap(function, func(arguments []reflect.Value, call func([]reflect.Value) []reflect.Value) (results []reflect.Value) {
		for kind, i := reflect.TypeOf(function), 0; i < kind.NumOut(); i++ {
			results = append(results, reflect.Zero(kind.Out(i)))
		}
		Try(func() {
			results = call(arguments)
			values := make([]any, len(results))
			for i, result := range results {
				values[i] = result.Interface()
			}
			if report {
				Results(values...)
			} else {
				Discard(values...)
			}
		})
		return results
	})
}

// CheckException has check judge this testcase's exception, or nil.
func CheckException(check func(error) Result) { exceptionCheck = check }

// CheckValue reports what a check made of a result.
func CheckValue(result Result) { reportCheck("return", result) }

func reportCheck(channel string, r Result) {
	messages := make([]string, len(r.Messages))
	for i, message := range r.Messages {
		messages[i] = quote(message)
	}
	fmt.Fprintf(reports, `{"event":"check","channel":%q,"result":{"result":%t,"readable_expected":%s,"readable_actual":%s,"messages":[%s]}}`+"\n",
		channel, r.Result, quote(r.ReadableExpected), quote(r.ReadableActual), strings.Join(messages, ","))
}
