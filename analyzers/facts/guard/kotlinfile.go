package guard

import (
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/driver/source"
	"tass/internal/memo"
)

// kotlinSources reads the file annotations of the inputs from their source files. The compiler discards those of a
// file that declares only classes.
type kotlinSources struct {
	// mu guards finder.
	mu          sync.Mutex
	finder      *source.Finder
	annotations memo.Map[sourceKey, []versionAnnotation]
}

type sourceKey struct{ archive, file string }

// maxHeaderSize limits the start of a source file that is searched for file annotations.
const maxHeaderSize = 64 << 10

// listAnnotations returns nil if the source file of c cannot be read, so that its findings remain.
func (k *kotlinSources) listAnnotations(c *graph.Class) []versionAnnotation {
	if c.Origin != graph.Input {
		return nil
	}
	key := sourceKey{c.Batch.Archive.Name, path.Join(c.GetPackage(), c.ReadBody().File.ReadSourceFile())}
	if path.Ext(key.file) != ".kt" {
		return nil
	}
	key.file = strings.Clone(key.file)
	return k.annotations.Get(key, func() []versionAnnotation {
		k.mu.Lock()
		defer k.mu.Unlock()
		file, err := os.Open(k.finder.FindOnDisk(key.archive, key.file))
		if err != nil {
			return nil
		}
		defer file.Close()
		header, _ := io.ReadAll(io.LimitReader(file, maxHeaderSize))
		return parseFileAnnotations(string(header))
	})
}

// getHeaderPattern matches the next part of a file's header. Group 1 is the simple name of a file annotation, and
// group 2 has its arguments.
var getHeaderPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`^(?:[\s\x{FEFF}]+|//.*|/\*(?s:.*?)\*/|@file\s*:\s*(?:\w+\.)*(\w+)(?:\s*\(((?:"[^"]*"|[^")])*)\))?)`)
})

// parseFileAnnotations returns the version annotations at the start of a Kotlin file.
func parseFileAnnotations(text string) (annotations []versionAnnotation) {
	for {
		match := getHeaderPattern().FindStringSubmatch(text)
		if match == nil {
			return annotations
		}
		text = text[len(match[0]):]
		name, arguments := match[1], match[2]
		requirement := apilevel.Requirement{Level: parseLevelArgument(arguments)}
		switch {
		case name == "SuppressLint" && strings.Contains(arguments, `"NewApi"`):
			annotations = append(annotations, versionAnnotation{assertion: `@SuppressLint("NewApi")`})
		case requirement.Level == 0:
		case name == "RequiresApi":
			annotations = append(annotations, versionAnnotation{requirement: requirement})
		case name == "TargetApi":
			annotations = append(annotations,
				versionAnnotation{requirement, fmt.Sprintf("@TargetApi(%v)", requirement.Level)})
		}
	}
}

// parseLevelArgument evaluates an argument such as "api = 26" or "Build.VERSION_CODES.O", or returns zero.
func parseLevelArgument(argument string) apilevel.Level {
	constant := strings.TrimSpace(argument[strings.LastIndexAny(argument, "=.")+1:])
	if number, err := strconv.Atoi(strings.ReplaceAll(constant, "_", "")); err == nil {
		return apilevel.Decode(number)
	}
	return apilevel.FindByCodename(constant)
}
