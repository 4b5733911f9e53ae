package moe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"tested/internal/suite"
	"tested/internal/text/compare"
	"tested/internal/text/textio"
)

// Judges names the judges that come with Moe.
var Judges = []string{"judge-tok", "judge-shuff"}

// The exit codes of a judge, apart from 0.
const (
	exitWrong = 1
	exitFault = 2
)

// comparison says how an output differs from the correct one, or nothing.
type comparison func(output, correct io.Reader) (string, error)

// Judge does what one of Judges, or the default "diff", does with its options, an output file and the correct one.
func Judge(name string, arguments []string) suite.Finished {
	options := pflag.NewFlagSet(name, pflag.ContinueOnError)
	options.SetOutput(io.Discard)
	differ := comparison(byLines)
	switch name {
	case "judge-tok":
		differ = byTokens(options)
	case "judge-shuff":
		differ = shuffled(options)
	}
	difference, err := "", options.Parse(arguments)
	if err == nil {
		difference, err = differ.files(options.Args())
	}
	switch {
	case err != nil:
		return suite.Finished{Code: exitFault, Stderr: fmt.Sprintf("%s: %v\n", name, err)}
	case difference == "":
		return suite.Finished{}
	case name == "judge-tok":
		return suite.Finished{Code: exitWrong, Stderr: difference + "\n"}
	}
	return suite.Finished{Code: exitWrong, Stdout: difference + "\n"}
}

func (differ comparison) files(paths []string) (string, error) {
	if len(paths) != 2 {
		return "", fmt.Errorf("got %d files, want the output and the correct one", len(paths))
	}
	output, err := os.Open(paths[0])
	if err != nil {
		return "", err
	}
	defer output.Close()
	correct, err := os.Open(paths[1])
	if err != nil {
		return "", err
	}
	defer correct.Close()
	return differ(output, textio.WithoutMark(correct))
}

func switchOf(options *pflag.FlagSet, letter string) *bool {
	return options.BoolP(letter, letter, false, "")
}

func byTokens(options *pflag.FlagSet) comparison {
	anyLines, anyEnd, anyCase, reals := switchOf(options, "n"), switchOf(options, "t"), switchOf(options, "i"), switchOf(options, "r")
	relative, absolute := options.Float64P("e", "e", 1e-5, ""), options.Float64P("E", "E", 1e-30, "")
	return func(output, correct io.Reader) (string, error) {
		tokens := compare.Tokens{IgnoreCase: *anyCase, Spacing: compare.LineEnds}
		if *anyLines {
			tokens.Spacing = compare.AnySpacing
		} else if *anyEnd {
			tokens.Spacing = compare.InnerLineEnds
		}
		if *reals {
			tokens.Tolerance = &compare.Tolerance{Absolute: *absolute, Relative: *relative}
		}
		difference, err := tokens.Compare(correct, output)
		if difference == nil {
			return "", err
		}
		return difference.String(), nil
	}
}

const blanks = " \t\n\v\f\r"

func isBlank(c rune) bool { return strings.ContainsRune(blanks, c) }

func readBoth(output, correct io.Reader) (got, want []byte, err error) {
	got, outputErr := io.ReadAll(output)
	want, correctErr := io.ReadAll(correct)
	return got, want, errors.Join(outputErr, correctErr)
}

// byLines is "diff -bB".
func byLines(output, correct io.Reader) (string, error) {
	got, want, err := readBoth(output, correct)
	for err == nil && len(got)+len(want) > 0 {
		var gotLine, wantLine []byte
		gotLine, got = nextFilledLine(got)
		wantLine, want = nextFilledLine(want)
		if !bytes.Equal(gotLine, wantLine) && !bytes.Equal(squeezed(gotLine), squeezed(wantLine)) {
			return fmt.Sprintf("got the line %.80q, want %.80q", gotLine, wantLine), nil
		}
	}
	return "", err
}

func nextFilledLine(text []byte) (line, rest []byte) {
	for rest = text; len(line) == 0 && len(rest) > 0; line = bytes.TrimRight(line, blanks) {
		line, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	return line, rest
}

// squeezed has one space for each run of blanks.
func squeezed(line []byte) []byte {
	short := make([]byte, 0, len(line))
	for i, c := range line {
		if !isBlank(rune(c)) {
			short = append(short, c)
		} else if i == 0 || !isBlank(rune(line[i-1])) {
			short = append(short, ' ')
		}
	}
	return short
}

func shuffled(options *pflag.FlagSet) comparison {
	oneLine, dropEmpty, anyCase := switchOf(options, "n"), switchOf(options, "e"), switchOf(options, "i")
	anyLineOrder, anyWordOrder := switchOf(options, "l"), switchOf(options, "w")
	// normal stops after most words and lines, so that a flood of them costs no memory.
	normal := func(data []byte, most int) (lines []string, count int) {
		if *anyCase {
			lowerASCII(data)
		}
		parts := strings.Lines(string(data))
		if *oneLine {
			parts = slices.Values([]string{string(data)})
		}
		for line := range parts {
			var words []string
			for word := range strings.FieldsFuncSeq(line, isBlank) {
				if words = append(words, word); count+len(words) > most {
					break
				}
			}
			if len(words) == 0 && (*dropEmpty || !strings.HasSuffix(line, "\n") || *oneLine) {
				continue
			}
			if *anyWordOrder {
				slices.Sort(words)
			}
			if lines, count = append(lines, strings.Join(words, " ")), count+len(words)+1; count > most {
				break
			}
		}
		if *anyLineOrder {
			slices.Sort(lines)
		}
		return lines, count
	}
	return func(output, correct io.Reader) (string, error) {
		gotText, wantText, err := readBoth(output, correct)
		want, wantCount := normal(wantText, math.MaxInt)
		got, gotCount := normal(gotText, wantCount)
		switch {
		case gotCount > wantCount:
			return "got too many words or lines", err
		case len(got) != len(want):
			return fmt.Sprintf("got %d lines, want %d", len(got), len(want)), err
		}
		for i := range want {
			if got[i] != want[i] {
				return fmt.Sprintf("got the line %.80q, want %.80q", got[i], want[i]), err
			}
		}
		return "", err
	}
}

func lowerASCII(data []byte) {
	for i, c := range data {
		if 'A' <= c && c <= 'Z' {
			data[i] = c + 'a' - 'A'
		}
	}
}
