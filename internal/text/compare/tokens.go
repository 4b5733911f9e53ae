// Package compare holds the comparisons of text that several suite formats share.
package compare

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Tolerance is how far a number may lie from the expected one: within either bound will do.
type Tolerance struct{ Absolute, Relative float64 }

// Allows reports whether actual is near enough. What is not finite must be the same.
func (t Tolerance) Allows(expected, actual float64) bool {
	if math.IsInf(expected, 0) || math.IsNaN(expected) {
		return expected == actual || math.IsNaN(expected) && math.IsNaN(actual)
	}
	distance := math.Abs(actual - expected)
	return distance <= t.Absolute || distance <= t.Relative*math.Abs(expected)
}

// Spacing says how much of the whitespace between tokens counts.
type Spacing int

// The kinds of spacing.
const (
	AnySpacing    Spacing = iota
	LineEnds              // each line end counts, and nothing else
	InnerLineEnds         // the same, except at the end of the text
	ExactSpacing
)

// Tokens compares texts word by word, split at ASCII whitespace.
type Tokens struct {
	// IgnoreCase is for ASCII letters only.
	IgnoreCase bool
	Spacing    Spacing
	// Tolerance, if set, makes an expected token that is a finite number compare as one.
	Tolerance *Tolerance
	// DecimalOnly takes a hexadecimal token for no number.
	DecimalOnly bool
}

// Difference is the first place where two texts differ.
type Difference struct {
	// Line counts the actual text's lines from 1.
	Line int
	// Expected and Actual are tokens or whitespace, and empty at the end of the text.
	Expected, Actual string
}

func (d *Difference) String() string {
	show := func(token string) string {
		if token == "" {
			return "nothing"
		}
		return fmt.Sprintf("%.60q", token)
	}
	return fmt.Sprintf("line %d: got %s, want %s", d.Line, show(d.Actual), show(d.Expected))
}

// Compare streams both texts, and returns nil if they match.
func (t Tokens) Compare(expected, actual io.Reader) (*Difference, error) {
	want, got := scanner{Reader: bufio.NewReaderSize(expected, 64<<10)}, scanner{Reader: bufio.NewReaderSize(actual, 64<<10)}
	for line := 1; ; {
		if err := errors.Join(want.next(), got.next()); err != nil {
			return nil, err
		}
		atEnd := len(want.token) == 0 && len(got.token) == 0
		if !t.sameSpacing(want.space, got.space, atEnd) {
			return &Difference{line, string(want.space), string(got.space)}, nil
		}
		line += bytes.Count(got.space, newline)
		if !t.sameToken(want.token, got.token) {
			return &Difference{line, string(want.token), string(got.token)}, nil
		}
		if atEnd {
			return nil, nil
		}
	}
}

var newline = []byte("\n")

func (t Tokens) sameSpacing(a, b []byte, atEnd bool) bool {
	switch {
	case t.Spacing == ExactSpacing:
		return bytes.Equal(a, b)
	case t.Spacing == LineEnds || t.Spacing == InnerLineEnds && !atEnd:
		return bytes.Count(a, newline) == bytes.Count(b, newline)
	}
	return true
}

func (t Tokens) sameToken(expected, actual []byte) bool {
	if bytes.Equal(expected, actual) {
		return true
	}
	if t.Tolerance != nil && (!t.DecimalOnly || !bytes.ContainsAny(expected, "xX") && !bytes.ContainsAny(actual, "xX")) {
		if want, ok := Number(string(expected)); ok {
			got, ok := Number(string(actual))
			return ok && t.Tolerance.Allows(want, got)
		}
	}
	if !t.IgnoreCase || len(expected) != len(actual) {
		return false
	}
	for i := range expected {
		if lower(expected[i]) != lower(actual[i]) {
			return false
		}
	}
	return true
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// Number reads a finite number as C does, hexadecimal ones included.
func Number(token string) (float64, bool) {
	if strings.ContainsAny(token, "xX") && !strings.ContainsAny(token, "pP") {
		token += "p0"
	}
	number, err := strconv.ParseFloat(token, 64)
	return number, err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) && !strings.Contains(token, "_")
}

// scanner reads a token and the whitespace before it.
type scanner struct {
	*bufio.Reader
	space, token []byte
}

func (s *scanner) next() error {
	s.space, s.token = s.space[:0], s.token[:0]
	for {
		c, err := s.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case c != ' ' && (c < '\t' || c > '\r'):
			s.token = append(s.token, c)
		case len(s.token) > 0:
			return s.UnreadByte()
		default:
			s.space = append(s.space, c)
		}
	}
}
