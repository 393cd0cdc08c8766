//go:build unix

package overwrite

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(
		os.MkdirAll("input/sub", 0o777),
		os.WriteFile("report", []byte("begin "+strings.Repeat("x", 3*sampleSize)+" end"), 0o666),
		os.WriteFile("other", []byte("begin"), 0o666),
		os.WriteFile("empty", nil, 0o666),
		os.WriteFile("input/A.class", nil, 0o666),
		os.WriteFile("input/empty.txt", nil, 0o666),
		os.Link("report", "hardlink"),
		os.Symlink("report", "symlink"),
		os.Symlink("absent", "dangling"),
		os.Symlink("cycle", "cycle"),
		os.Symlink("input/sub", "linked"),
		syscall.Mkfifo("pipe", 0o666),
	)
	if err != nil {
		t.Fatal(err)
	}
	reportType := NewTextType("report", `\Abegin.*end\z`)
	for _, test := range []struct{ inputs, outputs, expectedError string }{
		{"other input", "report empty absent input/empty.txt input/new cycle", ""},
		{"/dev/null pipe", "/dev/null /dev/null /dev/stdout pipe - -", ""},
		{"report", "./report", "which this run reads"},
		{"report", "hardlink", "which this run reads"},
		{"symlink", "report", "which this run reads"},
		{"report", "absent/../report", "which this run reads"},
		{"empty", "empty", "which this run reads"},
		{"absent", "dangling", "which this run reads"},
		{"input", "input/A.class", "which this run reads"},
		{"", "other", "another type"},
		{"", "absent/../other", "another type"},
		{"", "input", "it is a directory"},
		{"", "absent dangling", "the same file"},
		{"", "linked/new/a input/sub/new/a", "the same file"},
		{"", "linked/../new input/new", "the same file"},
	} {
		var outputs []Output
		for path := range strings.FieldsSeq(test.outputs) {
			outputs = append(outputs, Output{path, reportType})
		}
		err := Check(strings.Fields(test.inputs), outputs...)
		isErrorExpected := test.expectedError != ""
		if (err != nil) != isErrorExpected || err != nil && !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
