package suite

import "fmt"

// Position is a place in a file. Lines and columns count from 1; 0 is unknown.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Problem is something wrong in an author's file.
type Problem struct {
	Pos     Position
	Message string
}

// Problemf returns a problem at pos.
func Problemf(pos Position, format string, args ...any) *Problem {
	return &Problem{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

func (p *Problem) Error() string { return p.Pos.String() + ": " + p.Message }

// Parts takes apart what errors.Join has joined, at any depth.
func Parts(err error) (parts []error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			parts = append(parts, Parts(part)...)
		}
	} else if err != nil {
		parts = append(parts, err)
	}
	return parts
}
