package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\uFEFF"

// sheet is a CSV file that knows where each cell stands, so that one can change and every other byte stay.
type sheet struct {
	// data is the file, in UTF-8 if it was in UTF-16, which wide then encodes.
	data      []byte
	wide      encoding.Encoding
	separator byte
	rows      []row
}

type row struct {
	line  int
	cells []cell
}

type cell struct {
	text       string
	start, end int
}

func (r row) text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column].text
}

func parseSheet(data []byte, separator byte) (s *sheet, err error) {
	s = &sheet{data: data, separator: separator}
	for mark, order := range map[string]utf.Endianness{"\xff\xfe": utf.LittleEndian, "\xfe\xff": utf.BigEndian} {
		if bytes.HasPrefix(data, []byte(mark)) {
			s.wide = utf.UTF16(order, utf.IgnoreBOM)
			if s.data, err = s.wide.NewDecoder().Bytes(data); err != nil {
				return nil, err
			}
		}
	}
	// The reader gets a copy of the same length, in which every line ends as it expects.
	body := bytes.Clone(bytes.TrimPrefix(s.data, []byte(byteOrderMark)))
	skipped := len(s.data) - len(body)
	lineStarts := []int{0}
	for i, b := range body {
		if b == '\n' || b == '\r' && !bytes.HasPrefix(body[i:], []byte("\r\n")) {
			body[i], lineStarts = '\n', append(lineStarts, i+1)
		}
	}
	reader := csv.NewReader(bytes.NewReader(body))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = rune(separator), -1, separator != '\t'
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return s, err
		}
		r := row{cells: make([]cell, len(record))}
		end := len(bytes.TrimRight(body[:reader.InputOffset()], "\r\n"))
		for i, text := range slices.Backward(record) {
			line, column := reader.FieldPos(i)
			start := min(lineStarts[line-1]+column-1, end)
			r.line, r.cells[i] = line, cell{cellText(text), skipped + start, skipped + end}
			if i > 0 {
				end = bytes.LastIndexByte(body[:start], separator)
			}
		}
		s.rows = append(s.rows, r)
	}
}

func cellText(raw string) string {
	if !utf8.ValidString(raw) {
		// This is what Excel's plain "CSV" writes in western Europe and the Americas.
		raw, _ = charmap.Windows1252.NewDecoder().String(raw)
	}
	return norm.NFC.String(strings.TrimFunc(raw, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }))
}

// with returns the file with new texts in one column, given by the row's place.
func (s *sheet) with(column int, texts map[int]string) ([]byte, error) {
	var out []byte
	done := 0
	for _, at := range slices.Sorted(maps.Keys(texts)) {
		cells, text := s.rows[at].cells, texts[at]
		c := cells[min(column, len(cells)-1)]
		if strings.IndexByte(text, s.separator) >= 0 || bytes.HasPrefix(s.data[c.start:c.end], []byte(`"`)) {
			text = `"` + text + `"`
		}
		// A spreadsheet may leave out the empty cells at a row's end.
		if lacking := column - len(cells) + 1; lacking > 0 {
			c.start, text = c.end, strings.Repeat(string(s.separator), lacking)+text
		}
		out, done = append(append(out, s.data[done:c.start]...), text...), c.end
	}
	if out = append(out, s.data[done:]...); s.wide != nil {
		return s.wide.NewEncoder().Bytes(out)
	}
	return out, nil
}
