package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"tested/internal/suite/expr"
)

// maxDepth is how deeply a reported value may nest. Runtimes stop a little above a suite's own limit.
const maxDepth = 128

// report is one line from a harness.
type report struct {
	Event string `json:"event"`
	// Value is a typed value; Bytes, in its place, says that a text of that length follows the line.
	Value any  `json:"value"`
	Bytes *int `json:"bytes"`
	Exception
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

	value *expr.Node
}

// Exception is one that the submission raised.
type Exception struct {
	Type    string `json:"type"`
	Message string `json:"message"`
	Trace   string `json:"trace"`
	// Bases names the types that Type derives from.
	Bases []string `json:"bases"`
	// Improper is set if what was thrown is not one of the language's errors.
	Improper bool `json:"improper"`
}

// nextReport decodes the first report in data and says how many bytes it took: none if it is not whole yet.
func nextReport(data []byte) (report, int, error) {
	var r report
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
	case r.Bytes == nil:
		r.value, err = decodeValue(r.Value, 0)
	case *r.Bytes < 0:
		err = errors.New("a text has a negative length")
	case *r.Bytes > len(rest):
		size = 0
	default:
		r.value = expr.Scalar(expr.Text, strings.ToValidUTF8(string(rest[:*r.Bytes]), "\uFFFD"))
		size += *r.Bytes
	}
	return r, size, err
}

// decodeValue reads [type, data], or ["unknown", text, the language's name for the type].
func decodeValue(encoded any, depth int) (*expr.Node, error) {
	parts, _ := encoded.([]any)
	if len(parts) < 2 || depth > maxDepth {
		return nil, fmt.Errorf("want a value as [type, data], nested at most %d deep", maxDepth)
	}
	name, _ := parts[0].(string)
	n := &expr.Node{Kind: expr.Literal, Type: expr.Type(name)}
	var err error
	switch data := parts[1].(type) {
	case []any:
		err = decodeParts(n, data, depth+1)
	case string:
		n.Text, err = canonical(n.Type, data)
	default:
		err = fmt.Errorf("want a string or a list as the data of %q", name)
	}
	if n.Type == expr.Unknown && len(parts) > 2 {
		n.Name, _ = parts[2].(string)
	}
	return n, err
}

// decodeParts reads the elements of a collection. A map's keys and values alternate.
func decodeParts(n *expr.Node, data []any, depth int) error {
	parts := make([]*expr.Node, len(data))
	for i, encoded := range data {
		var err error
		if parts[i], err = decodeValue(encoded, depth); err != nil {
			return err
		}
	}
	switch basic := n.Type.Basic(); {
	case basic == expr.Sequence || basic == expr.Set:
		n.Items = parts
	case basic == expr.Map && len(parts)%2 == 0:
		for i := 0; i < len(parts); i += 2 {
			n.Pairs = append(n.Pairs, expr.Pair{Key: parts[i], Value: parts[i+1]})
		}
	default:
		return fmt.Errorf("%q cannot have these %d parts", n.Type, len(parts))
	}
	return nil
}

// canonical checks a scalar and spells it as a suite's would be.
func canonical(t expr.Type, text string) (string, error) {
	switch basic := t.Basic(); {
	case basic == expr.Text || basic == expr.Unknown:
		return text, nil
	case basic == expr.Nothing:
		return "", nil
	case basic == expr.Boolean && (text == "true" || text == "false"):
		return text, nil
	case basic == expr.Integer && isDecimal(text):
		return text, nil
	case basic == expr.Integer || basic == expr.Real:
		// Languages whose integers are floating point write the large ones with an exponent.
		f, err := strconv.ParseFloat(text, 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			break
		}
		if t == expr.FixedPrecision {
			return text, nil
		}
		if basic == expr.Real || f == math.Trunc(f) && !math.IsInf(f, 0) {
			return expr.FormatReal(f), nil
		}
	}
	return "", fmt.Errorf("%.40q is no value of type %.40q", text, t)
}

func isDecimal(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// EncodeValue turns a value into what encodes as JSON the way a harness reports it.
func EncodeValue(n *expr.Node) []any {
	switch n.Type.Basic() {
	case expr.Sequence, expr.Set, expr.Map:
		parts := make([]any, 0, len(n.Items)+2*len(n.Pairs))
		for _, item := range n.Items {
			parts = append(parts, EncodeValue(item))
		}
		for _, pair := range n.Pairs {
			parts = append(parts, EncodeValue(pair.Key), EncodeValue(pair.Value))
		}
		return []any{n.Type, parts}
	default:
		return []any{n.Type, n.Text}
	}
}
