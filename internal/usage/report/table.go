package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"tass/internal/terminal"
)

// The formats.
const (
	Text      = "text"
	JSON      = "json"
	CSV       = "csv"
	JSONLines = "jsonl"
)

// table is machine-readable output, whose cells are strings, numbers, booleans or nil.
type table struct {
	// name is the JSON key of the rows, which follow the metadata.
	name     string
	metadata map[string]any
	columns  []string
	rows     iter.Seq[[]any]
}

func (t table) write(w io.Writer, format string) error {
	out := &errWriter{w: w}
	if format == CSV {
		out.print(strings.Join(t.columns, ","), "\n")
		for row := range t.rows {
			out.print(encodeCSVCells(row), "\n")
		}
		return out.err
	}
	metadata := strings.TrimSuffix(encodeJSONValue(t.metadata), "}")
	out.print(metadata, ",", encodeJSONValue(t.name), ":[")
	separator := "\n"
	for row := range t.rows {
		out.print(separator, "{", encodeJSONFields(t.columns, row), "}")
		separator = ",\n"
	}
	out.print("\n]}\n")
	return out.err
}

// encodeCSVCells returns values as comma-separated cells. Text that starts like a formula gets a leading apostrophe, so
// that a spreadsheet does not evaluate it.
func encodeCSVCells(values []any) string {
	cells := make([]string, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case nil:
		case string:
			cells[i] = terminal.Escape(value)
			if strings.IndexAny(strings.TrimLeft(value, " "), "=+-@") == 0 {
				cells[i] = "'" + cells[i]
			}
		default:
			cells[i] = fmt.Sprint(value)
		}
	}
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{cells}) // writing to a Builder cannot fail
	return strings.TrimSuffix(line.String(), "\n")
}

// encodeJSONFields returns the members of a JSON object, without braces. keys must need no escaping.
func encodeJSONFields(keys []string, values []any) string {
	fields := make([]string, len(keys))
	for i, key := range keys {
		fields[i] = `"` + key + `":` + encodeJSONValue(values[i])
	}
	return strings.Join(fields, ",")
}

func encodeJSONValue(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // for <init>
	_ = encoder.Encode(value)    // a table's values all have a JSON form
	return string(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
}

// nilIfEmpty maps "" to nil, which is null in JSON.
func nilIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// errWriter records the first write error, and ignores later writes.
type errWriter struct {
	w   io.Writer
	err error
}

func (e *errWriter) print(parts ...string) {
	for _, part := range parts {
		if e.err == nil {
			_, e.err = io.WriteString(e.w, part)
		}
	}
}
