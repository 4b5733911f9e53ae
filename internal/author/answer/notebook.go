package answer

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"tested/internal/author/handin"
	"tested/internal/lang/render"
	"tested/internal/text/lazy"
	"tested/internal/text/textio"
)

// notebook is what we read of Jupyter's format, version 4.
type notebook struct {
	Cells []struct {
		Type   string   `json:"cell_type"`
		Source cellText `json:"source"`
	} `json:"cells"`
	Metadata struct {
		Language struct {
			Extension string `json:"file_extension"`
		} `json:"language_info"`
	} `json:"metadata"`
}

// cellText is stored as a string, or as a list of its lines.
type cellText string

func (t *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = cellText(strings.Join(lines, ""))
	return nil
}

var (
	// magicCell starts a cell that is not code, unless the command only measures it.
	magicCell    = lazy.Regexp(`\A\s*%%(\w+)[ \t]*(.*)\n?`)
	wrapsCode    = set{"time": true, "timeit": true, "capture": true, "prun": true}
	anyExtension = lazy.Regexp(`^\.\w+$`)
)

// notebookSources returns the code cells as one source, and one for each cell that writes a file.
func notebookSources(file handin.File, bare, text string) ([]*source, error) {
	var n notebook
	if err := json.Unmarshal([]byte(text), &n); err != nil {
		return nil, err
	} else if n.Cells == nil {
		return nil, errors.New("it has no cells")
	}
	var sources []*source
	var cells []string
	for _, cell := range n.Cells {
		code := textio.Newlines(string(cell.Source))
		switch magic := magicCell().FindStringSubmatch(code); {
		case cell.Type != "code":
		case magic == nil || wrapsCode[magic[1]]:
			cells = append(cells, strings.TrimRight(withoutMagics(code, n.Metadata.Language.Extension), "\n")+"\n")
		case magic[1] == "writefile":
			written := path.Join(path.Dir(bare), path.Clean("/"+strings.TrimSpace(magic[2])))
			sources = append(sources, &source{File: file, path: written, text: code[len(magic[0]):]})
		}
	}
	// Without an extension, the code is taken to be in the question's language.
	name := path.Join(path.Dir(bare), strings.ReplaceAll(path.Base(bare), ".", "_"))
	if extension := n.Metadata.Language.Extension; anyExtension().MatchString(extension) {
		name += extension
	}
	return append(sources, &source{File: file, path: name, text: strings.Join(cells, "\n"), cells: true}), nil
}

var callStart = lazy.Regexp(`^([\pL_][\pL\w]*)\(`)

// textFor returns a unit's code. A notebook loses the statements that only try it out, such as
// "print(double(2))", since their output would fail every call of the suite. Lines keep their numbers.
func (u *unit) textFor(q *Question) string {
	if !u.cells || q.runsProgram {
		return u.text
	}
	code := render.SourceIn(u.language, u.text).Code()
	var kept strings.Builder
	start := 0
	for _, block := range blocksOf(code) {
		end := start + len(strings.Join(block, ""))
		// A loop that does nothing else tries the code out too.
		if len(block) > 1 && strings.HasPrefix(block[0], "for ") && strings.HasSuffix(strings.TrimSpace(block[0]), ":") {
			block = block[1:]
		}
		block = slices.DeleteFunc(block, func(statement string) bool { return strings.TrimSpace(statement) == "" })
		if len(block) == 0 || slices.ContainsFunc(block, func(statement string) bool { return !u.isTryOut(q, strings.TrimSpace(statement)) }) {
			kept.WriteString(u.text[start:end])
		} else {
			kept.WriteString(strings.Repeat("\n", strings.Count(u.text[start:end], "\n")))
		}
		start = end
	}
	return kept.String()
}

// blocksOf splits code without strings and comments into statements, and puts those that are indented with the one above them.
func blocksOf(code string) (blocks [][]string) {
	for code != "" {
		statement := code[:statementEnd(code)]
		if len(blocks) == 0 || !unicode.IsSpace(rune(statement[0])) && !strings.HasPrefix(statement, "else:") {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1], code = append(blocks[len(blocks)-1], statement), code[len(statement):]
	}
	return blocks
}

// isTryOut reports whether a statement is one call, of what the suite calls or of something built in.
func (u *unit) isTryOut(q *Question, statement string) bool {
	call := callStart().FindStringSubmatch(statement)
	if call == nil || controlWords[call[1]] || !strings.HasSuffix(strings.TrimRight(statement, "; \t\n"), ")") {
		return false
	}
	return q.wanted[fold(call[1])] || !u.defines[call[1]] && !u.imports[call[1]]
}
