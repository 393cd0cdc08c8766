package format

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"

	"tass/config"
	"tass/driver/finding"
)

// versionField ends a report or range. The version increases when a key is removed or changes its meaning.
const versionField = ",\n\"version\": 1"

type (
	jsonSummary struct {
		finding.Summary
		Causes jsonCauseCounts `json:"causes"`
	}
	jsonCauseCounts struct {
		Errors   int `json:"errors"`
		Warnings int `json:"warnings"`
		Notes    int `json:"notes"`
	}
)

func writeJSON(w io.Writer, r *finding.Report, o Options) error {
	counts := countCauses(r)
	summary := jsonSummary{r.Summary, jsonCauseCounts{
		counts[config.Error].Causes, counts[config.Warning].Causes, counts[config.Note].Causes,
	}}
	summary.Targets = append([]string{}, summary.Targets...) // never null
	j := newJSONWriter(w)
	j.writeRaw(`{"findings": `)
	j.writeArray(len(r.Findings), func(i int) any { return &r.Findings[i] })
	if o.Fixed {
		j.writeRaw(",\n\"fixed\": ")
		j.writeArray(len(r.FixedFindings), func(i int) any { return &r.FixedFindings[i] })
	}
	if len(r.Archives) > 0 {
		j.writeRaw(",\n\"archives\": ")
		j.writeValue(r.Archives)
	}
	j.writeRaw(",\n\"summary\": ")
	j.writeValue(summary)
	j.writeRaw(versionField + "}\n")
	return j.err
}

// jsonWriter streams a document with one array element per line, so that memory
// use is constant and line-based tools can process it. It records the first error.
type jsonWriter struct {
	w       io.Writer
	buffer  bytes.Buffer
	encoder *json.Encoder
	err     error
}

func newJSONWriter(w io.Writer) *jsonWriter {
	j := &jsonWriter{w: w}
	j.encoder = json.NewEncoder(&j.buffer)
	j.encoder.SetEscapeHTML(false) // for <init>
	return j
}

func (j *jsonWriter) writeRaw(text string) {
	if j.err == nil {
		_, j.err = io.WriteString(j.w, text)
	}
}

func (j *jsonWriter) writeValue(v any) {
	j.buffer.Reset()
	if j.err == nil {
		j.err = j.encoder.Encode(v)
	}
	if j.err == nil {
		_, j.err = j.w.Write(escapeUnsafeRunes(bytes.TrimSpace(j.buffer.Bytes())))
	}
}

func (j *jsonWriter) writeArray(length int, getElement func(int) any) {
	j.writeRaw("[")
	for i := range length {
		if i > 0 {
			j.writeRaw(",")
		}
		j.writeRaw("\n  ")
		j.writeValue(getElement(i))
	}
	if length > 0 {
		j.writeRaw("\n")
	}
	j.writeRaw("]")
}

// escapeUnsafeRunes escapes, in compact JSON, the characters that a terminal or a CI
// server might interpret and that the encoder does not escape. The value is unchanged.
func escapeUnsafeRunes(encoded []byte) []byte {
	isPlain := !bytes.Contains(encoded, []byte("##"))
	for _, c := range encoded {
		isPlain = isPlain && c <= '~'
	}
	if isPlain {
		return encoded
	}
	var escaped []byte
	for _, c := range string(encoded) {
		if strconv.IsPrint(c) && c != '#' {
			escaped = append(escaped, string(c)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
