package overwrite

import (
	"io"
	"os"
	"regexp"
	"strings"
)

// Type is a kind of output. An output may replace a file of its own type.
type Type struct {
	// Name is a noun for error messages, such as "report".
	Name        string
	IsDirectory bool
	// Matches reports whether the content of a non-empty regular file has this
	// type. It is nil if the writer parses the file, and so refuses other content.
	Matches func(path string) bool
}

// Directory is the type of a directory that package outputdir updates.
var Directory = Type{Name: "output directory", IsDirectory: true}

// NewTextType returns the type of the files that match one of the regular
// expressions, which see only the start and the end of a large file.
func NewTextType(name string, patterns ...string) Type {
	return Type{Name: name, Matches: func(path string) bool {
		sample, err := readSample(path)
		return err == nil && regexp.MustCompile(strings.Join(patterns, "|")).Match(sample)
	}}
}

// sampleSize is the number of bytes read at each end of a file.
const sampleSize = 64 << 10

func readSample(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	head := io.NewSectionReader(file, 0, sampleSize)
	tail := io.NewSectionReader(file, max(sampleSize, info.Size()-sampleSize), sampleSize)
	return io.ReadAll(io.MultiReader(head, tail))
}
