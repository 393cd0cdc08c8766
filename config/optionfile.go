package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"tass/internal/textfile"
)

func readOptionFile(path string) ([]JVMOption, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the JVM options file: %w", err)
	}
	if !isPlainText(text) {
		return nil, fmt.Errorf("%s: not a text file that lists JVM options", path)
	}
	return parseOptions(path, text)
}

func isPlainText(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) })
}

// parseOptions parses a java @argfile, Maven's jvm.config or a jvm.options file, whose lines may start with a range
// of releases such as "8:", "9-:" or "8-13:". It skips arguments that are not options, and stops at -jar or -m, after
// which the arguments are the application's.
func parseOptions(path, text string) (options []JVMOption, err error) {
	releaseRange := regexp.MustCompile(`^(\d+)(-(\d*))?:`)
	arguments := splitArguments(text)
	for i := range arguments {
		a := &arguments[i]
		if match := releaseRange.FindStringSubmatch(a.text); match != nil {
			a.text = a.text[len(match[0]):]
			a.minRelease, _ = strconv.Atoi(match[1])
			a.maxRelease, _ = strconv.Atoi(match[3]) // zero if the range has no upper bound
			if match[2] == "" {
				a.maxRelease = a.minRelease
			}
		}
	}
	for i := 0; i < len(arguments) && arguments[i].text != "-jar"; i++ {
		a := arguments[i]
		if strings.HasPrefix(a.text, "@") {
			return nil, fmt.Errorf("%s:%d: %.60q: the JVM does not expand a nested @argfile; "+
				"pass it with another --jvm-options", path, a.line, a.text)
		}
		if !strings.HasPrefix(a.text, "-") {
			continue
		}
		name, value, hasValue := strings.Cut(a.text, "=")
		if !hasValue && takesSeparateValue(name) {
			i++
			if i == len(arguments) {
				return nil, fmt.Errorf("%s:%d: %s has no value", path, a.line, name)
			}
			value = arguments[i].text
		}
		options = append(options, JVMOption{name, value, path, a.line, a.minRelease, a.maxRelease})
		if name == "-m" || name == "--module" {
			break
		}
	}
	return options, nil
}

func takesSeparateValue(name string) bool {
	switch name {
	case "--add-opens", "--add-exports", "--add-reads", "--add-modules", "--enable-native-access", "--limit-modules",
		"--patch-module", "--module-path", "-p", "--upgrade-module-path", "--class-path", "-classpath", "-cp",
		"--module", "-m":
		return true
	}
	return false
}

type argument struct {
	text                         string
	line, minRelease, maxRelease int
}

// splitArguments follows the java launcher. White space separates arguments, and "#" starts a comment. Within quotes,
// which end with the line, a backslash escapes a character or continues the line.
func splitArguments(text string) (arguments []argument) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) + "\n"
	var current strings.Builder
	var quote byte
	line := 1
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' || quote == 0 && (c == ' ' || c == '\t' || c == '\f'):
			if current.Len() > 0 {
				arguments = append(arguments, argument{text: current.String(), line: line})
			}
			current.Reset()
			quote = 0
			if c == '\n' {
				line++
			}
		case quote == 0 && c == '#':
			i += strings.IndexByte(text[i:], '\n') - 1
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0 && c == '\\' && text[i+1] == '\n':
			next := len(text) - len(strings.TrimLeft(text[i+1:len(text)-1], " \t\f\n")) - 1
			line += strings.Count(text[i:next], "\n")
			i = next - 1
		case quote != 0 && c == '\\':
			i++
			current.WriteByte(unescapeCharacter(text[i]))
		default:
			current.WriteByte(c)
		}
	}
	return arguments
}

func unescapeCharacter(c byte) byte {
	if i := strings.IndexByte("nrtf", c); i >= 0 {
		return "\n\r\t\f"[i]
	}
	return c
}
