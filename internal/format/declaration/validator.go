package declaration

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

var (
	validatorShape = shape("a validator", "type", "args")
	argumentsShape = shape("a validator's arguments", "expected", "pattern", "strip", "filename")
)

// comparison is one of a case's validators.
type comparison struct {
	// file is empty for stdout.
	file, expected string
	strip          bool
}

func (r reader) comparison(n *document.Node) comparison {
	if !r.object(n, validatorShape) {
		return comparison{}
	}
	kind, arguments := r.Choice(r.Need(n, validatorShape, "type"), "stdout", "file"), r.Need(n, validatorShape, "args")
	if !r.object(arguments, argumentsShape) {
		return comparison{}
	}
	c := comparison{expected: r.Text(r.Need(arguments, argumentsShape, "expected", "pattern"))}
	c.strip = arguments.Get("strip") == nil || r.Bool(arguments.Get("strip"))
	if kind == "file" {
		c.file = r.Path(r.Need(arguments, argumentsShape, "filename"))
	}
	return c
}

// validator collects a case's files, and then makes its comparisons.
type validator struct {
	outputs     []string
	comparisons []comparison
}

func (v validator) Validate(_ context.Context, x suite.Exchange) (suite.Ruling, error) {
	stdout, err := os.ReadFile(x.Output)
	if err != nil {
		return suite.Ruling{}, err
	}
	texts := map[string]string{"": textio.Newlines(string(stdout))}
	for _, name := range v.outputs {
		data, err := readOutput(x, name)
		if err != nil {
			return missing(name), nil //nolint:nilerr // the submission's fault, not the exercise's
		}
		texts[name] = textio.Newlines(string(data))
	}
	ruling := suite.Ruling{Accepted: true, Comparisons: []suite.Comparison{}}
	for _, c := range v.comparisons {
		if c.file != "" && !slices.Contains(v.outputs, c.file) {
			if !ruling.Accepted {
				break
			}
			ruling = missing(c.file)
			ruling.StaffMessage = "A validator reads " + c.file + ", which is not among the case's files_out."
			break
		}
		expected, generated := textio.Newlines(c.expected), texts[c.file]
		if c.strip {
			expected, generated = strings.TrimFunc(expected, textio.IsSpace), strings.TrimFunc(generated, textio.IsSpace)
		}
		ruling.Accepted = ruling.Accepted && expected == generated
		ruling.Comparisons = append(ruling.Comparisons,
			suite.Comparison{Channel: cmp.Or(c.file, "stdout"), Expected: expected, Generated: generated, Same: expected == generated})
	}
	return ruling, nil
}

func missing(name string) suite.Ruling {
	return suite.Ruling{Malformed: true, MissingFile: name, Comparisons: []suite.Comparison{}}
}

func readOutput(x suite.Exchange, name string) ([]byte, error) {
	file, err := files.OpenRegular(x.Dir, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, x.MaxFile)
	if files.IsTooLarge(err) {
		// What was cut off must not go unnoticed.
		return append(data, excerpt.Gap...), nil
	}
	return data, err
}
