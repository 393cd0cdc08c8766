// Package violation reads the JSON Lines log that checked programs write, and converts it to a report. Contracts and
// VERIFY statements share the log.
package violation

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
)

// logVersion is the record version that the runtime's Log.java writes.
const logVersion = 1

// maxRecordBytes is far above the size of a real record, because the runtime truncates values.
const maxRecordBytes = 16 << 20

// Record is one line of a log: a clause that did not hold.
type Record struct {
	Version int `json:"version"`
	// Kind is verify, or the key of a contract's clause, such as requires.
	Kind string `json:"kind"`
	// File and Line locate the clause's source text.
	File    string `json:"file"`
	Line    int    `json:"line"`
	Clause  string `json:"clause"`
	Message string `json:"message"`
	// Subject is the method or class that the contract applies to.
	Subject string `json:"subject"`
	// Blame is caller, method or empty.
	Blame string `json:"blame"`
	// Thrown is the class of the exception that the clause threw, if any.
	Thrown string `json:"thrown"`
	// Count is the number of violations that a summary stands for. It is zero for a single violation.
	Count  int     `json:"count"`
	Values []Value `json:"values"`
	// Events are the most recent events, oldest first.
	Events []string `json:"events"`
	// Place is the stack frame of the blamed code, if known.
	Place Frame `json:"place"`
}

// Value is a named value that a clause involves.
type Value struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Frame is a stack frame of the checked program.
type Frame struct {
	Class  string `json:"class"`
	Method string `json:"method"`
	// File is a file name without a directory.
	File string `json:"file"`
	Line int    `json:"line"`
}

// errTruncated marks a record that its JVM did not finish writing, because the
// process was killed or the disk was full.
var errTruncated = errors.New("truncated or malformed record")

// recordError is an error in the record at a position of the form LOG:LINE.
type recordError struct {
	position string
	cause    error
}

func (e recordError) Error() string { return e.position + ": " + e.cause.Error() }
func (e recordError) Unwrap() error { return e.cause }

// recordStart cannot occur within a record, where the quotes of a string are escaped.
const recordStart = `{"version":`

// Read yields the records of the log called name. It continues after the
// error for a truncated record, and stops at any other error.
func Read(name string, log io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		lines := bufio.NewScanner(log)
		lines.Buffer(nil, maxRecordBytes)
		lineNumber := 1
		for ; lines.Scan(); lineNumber++ {
			line := bytes.Trim(lines.Bytes(), "\uFEFF \t\r")
			for _, text := range splitRecords(line) {
				record, err := parseRecord(text)
				if err != nil {
					err = recordError{fmt.Sprintf("%s:%d", name, lineNumber), err}
				}
				if !yield(record, err) || err != nil && !errors.Is(err, errTruncated) {
					return
				}
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Record{}, fmt.Errorf("%s:%d: the line is longer than the limit of %d MiB",
				name, lineNumber, maxRecordBytes>>20))
		} else if err != nil {
			yield(Record{}, err)
		}
	}
}

// splitRecords splits a line in which a JVM has appended to a truncated record.
func splitRecords(line []byte) (records [][]byte) {
	if json.Valid(line) {
		return [][]byte{line}
	}
	for len(line) > 0 {
		end := len(line)
		if next := bytes.Index(line[1:], []byte(recordStart)); next >= 0 {
			end = next + 1
		}
		// A record that lacks only its newline may be followed by less than recordStart.
		var complete json.RawMessage
		if line[0] == '{' && json.NewDecoder(bytes.NewReader(line[:end])).Decode(&complete) == nil {
			end = len(complete)
		}
		records = append(records, line[:end])
		line = bytes.TrimSpace(line[end:])
	}
	return records
}

// isRecordPrefix reports whether text starts like a record, or consists of
// shorter prefixes. A file system can leave NUL bytes where a write was lost.
func isRecordPrefix(text []byte) bool {
	text = bytes.Trim(text, "\x00")
	if len(text) == 0 {
		return true
	}
	first, _, _ := bytes.Cut(text[1:], []byte("{"))
	length := min(1+len(first), len(recordStart))
	return string(text[:length]) == recordStart[:length]
}

func parseRecord(line []byte) (r Record, _ error) {
	err := json.Unmarshal(line, &r)
	switch {
	case r.Version > logVersion:
		return r, fmt.Errorf("this record has version %d, and needs a newer tass", r.Version)
	case err != nil && isRecordPrefix(line):
		return r, errTruncated
	case err != nil || r.Version != logVersion || r.Kind == "" || r.Message == "":
		return r, errors.New("this is not a record of a violation; expected a log written by java -Dtass.log=FILE")
	}
	return r, nil
}
