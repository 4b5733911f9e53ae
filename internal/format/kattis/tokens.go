package kattis

import (
	"context"
	"fmt"
	"os"

	"tested/internal/suite"
	"tested/internal/text/compare"
	"tested/internal/text/spell"
	"tested/internal/text/textio"
)

// defaultValidator compares the output with the answer, token by token.
type defaultValidator struct{ compare.Tokens }

var defaultFlags = []string{"case_sensitive", "space_change_sensitive", "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance"}

func newDefaultValidator(flags []string) (defaultValidator, error) {
	v := defaultValidator{compare.Tokens{IgnoreCase: true}}
	for ; len(flags) > 0; flags = flags[1:] {
		switch flag := flags[0]; flag {
		case "case_sensitive":
			v.IgnoreCase = false
		case "space_change_sensitive":
			v.Spacing = compare.ExactSpacing
		case "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance":
			if flags = flags[1:]; len(flags) == 0 {
				return v, fmt.Errorf("%s needs a number after it", flag)
			}
			tolerance, ok := compare.Number(flags[0])
			if !ok || tolerance < 0 {
				return v, fmt.Errorf("%s: got %q, want a number of 0 or more", flag, flags[0])
			}
			if v.Tolerance == nil {
				v.Tolerance = &compare.Tolerance{}
			}
			if flag != "float_relative_tolerance" {
				v.Tolerance.Absolute = tolerance
			}
			if flag != "float_absolute_tolerance" {
				v.Tolerance.Relative = tolerance
			}
		default:
			return v, fmt.Errorf("the default output validator has no flag %q%s", flag, spell.Hint(flag, defaultFlags))
		}
	}
	return v, nil
}

func (v defaultValidator) Validate(_ context.Context, x suite.Exchange) (suite.Ruling, error) {
	answer, err := os.Open(x.Answer)
	if err != nil {
		return suite.Ruling{}, err
	}
	defer answer.Close()
	output, err := os.Open(x.Output)
	if err != nil {
		return suite.Ruling{}, err
	}
	defer output.Close()
	difference, err := v.Compare(textio.WithoutMark(answer), output)
	if err != nil || difference == nil {
		return suite.Ruling{Accepted: err == nil}, err
	}
	return suite.Ruling{StaffMessage: difference.String()}, nil
}
