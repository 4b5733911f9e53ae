package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"tested/internal/suite/expr"
)

// report is one line from a harness.
type report struct {
	Event string `json:"event"`
	// Value is a typed value; Bytes, in its place, says that a text of that length follows the line.
	Value valueDecoder `json:"value"`
	Bytes *int         `json:"bytes"`
	Exception
	Deed
	// Text is what the compiler said of a rejected submission.
	Text string `json:"text"`
	// Channel and Result belong to a check.
	Channel string          `json:"channel"`
	Result  json.RawMessage `json:"result"`
	// Exit, Signal, Memory and Spent end a context of a reused runtime.
	Exit   int   `json:"exit"`
	Signal int   `json:"signal"`
	Memory int64 `json:"memory"`
	Spent  bool  `json:"spent"`
}

// Exception is one that the submission raised.
type Exception struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Trace   string `json:"trace"`
	// Bases names the types that Type derives from.
	Bases names `json:"bases"`
	// Improper is set if what was thrown is not one of the language's errors.
	Improper bool `json:"improper"`
}

// Deed is what code outside the submission's functions did while it was loaded.
type Deed struct {
	// Did is Prints, Reads or "crashes".
	Did  string `json:"did"`
	Line int    `json:"line"`
}

// The deeds that need not do harm.
const (
	Prints = "prints"
	Reads  = "reads"
)

// mostDeeds is more than a harness has to tell.
const mostDeeds = 8

// names is a list of which an endless one is ignored.
type names []string

func (n *names) UnmarshalJSON(data []byte) error {
	if len(data) > 64<<10 {
		return nil
	}
	return json.Unmarshal(data, (*[]string)(n))
}

// nextReport decodes the first report in data and says how many bytes it took: none if it is not whole yet.
// Its value may have at most partsLeft parts.
func nextReport(data []byte, partsLeft int) (report, int, error) {
	r := report{Value: valueDecoder{partsLeft: partsLeft}}
	line, rest, whole := bytes.Cut(data, []byte("\n"))
	if !whole {
		return r, 0, nil
	}
	if err := json.Unmarshal(line, &r); err != nil {
		return r, 0, err
	}
	size := len(line) + 1
	var err error
	switch {
	case r.Event != "value":
	case r.Bytes == nil && r.Value.value == nil:
		err = errNoValue
	case r.Bytes == nil:
	case *r.Bytes < 0:
		err = errors.New("a text has a negative length")
	case *r.Bytes > len(rest):
		size = 0
	default:
		r.Value.value = expr.Scalar(expr.Text, strings.ToValidUTF8(string(rest[:*r.Bytes]), "\uFFFD"))
		size += *r.Bytes
	}
	if r.Value.partsLeft -= size / partSize; r.Value.partsLeft < 0 {
		err = errTooManyParts
	}
	return r, size, err
}
