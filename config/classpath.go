package config

import (
	"fmt"
	"strings"

	"tass/internal/textfile"
)

func readClasspathFile(path string) ([]string, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the class path file: %w", err)
	}
	if !isPlainText(text) {
		return nil, fmt.Errorf("%s: not a text file that lists a class path; pass a jar with --classpath", path)
	}
	return parseClasspath(text), nil
}

// parseClasspath parses the output of mvn dependency:build-classpath, or one entry per line.
// Relative entries resolve against the working directory, as in java -cp "$(cat file)".
func parseClasspath(text string) (entries []string) {
	for _, line := range strings.FieldsFunc(text, isLineTerminator) {
		line = strings.TrimPrefix(strings.TrimSpace(line), "classpath=") // written by -Dmdep.outputFilterFile
		if strings.HasPrefix(line, "#") {
			continue
		}
		for _, entry := range splitPathLists(strings.Split(line, ";")) {
			if entry = strings.Trim(entry, " \t\""); entry != "" {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func isLineTerminator(c rune) bool { return c == '\n' || c == '\r' }
