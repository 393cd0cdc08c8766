package gradle

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"tass/internal/textfile"
)

// variables maps names to expressions. It ignores scopes, and treats min-sdk, min.sdk and minSdk as
// one name, much as a version catalog does.
type variables map[string]string

func normalizeKey(name string) string {
	return strings.ToLower(strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || c == '.' {
			return -1
		}
		return c
	}, name))
}

// readProperties adds the properties in the file at path, if it exists.
func (v variables) readProperties(path string) {
	text, _ := textfile.Read(path)
	for line := range strings.Lines(text) {
		if i := strings.IndexAny(line, "=:#!"); i > 0 {
			v[normalizeKey(strings.TrimSpace(line[:i]))] = `"` + strings.TrimSpace(line[i+1:]) + `"`
		}
	}
}

// readCatalog adds the versions and libraries of a version catalog.
func (v variables) readCatalog(path string) error {
	var catalog struct{ Versions, Libraries map[string]any }
	text, err := textfile.Read(path)
	if err == nil {
		_, err = toml.Decode(text, &catalog)
	}
	for _, entries := range []map[string]any{catalog.Libraries, catalog.Versions} {
		for name, entry := range entries {
			if table, ok := entry.(map[string]any); ok {
				entry = table["module"]
			}
			if text, ok := entry.(string); ok {
				v[normalizeKey(name)] = `"` + text + `"`
			}
		}
	}
	return err
}

// getConditionalHeadPattern matches the start of a conditional statement.
var getConditionalHeadPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(if|else|when|switch)\b`)
})

// addAssignments adds the variables that statements assign: def a = 1, ext.a = 1, extra["a"] = 1,
// val a by extra(1), set("a", 1) and map entries, [a: 1].
func (v variables) addAssignments(statements []statement) {
	for _, s := range statements {
		target, value, assigns := strings.Cut(s.text, "=")
		if !assigns {
			target, value, assigns = strings.Cut(s.text, " by extra(")
		}
		if _, sets := cutAfterWord(s.text, "set"); sets && !assigns {
			target, value, assigns = strings.Cut(s.text, ",")
		}
		if !assigns || strings.HasPrefix(value, "=") {
			continue
		}
		if slices.ContainsFunc(append(slices.Clone(s.blocks), target), getConditionalHeadPattern().MatchString) {
			value = "if " + value // see isConditional
		}
		v.setVariable(target, value)
		if entries, isMap := strings.CutPrefix(strings.TrimSpace(value), "["); isMap {
			for entry := range strings.SplitSeq(entries, ",") {
				name, value, ok := strings.Cut(entry, ":")
				if ok && strings.Count(name, "'")%2+strings.Count(name, `"`)%2 == 0 {
					v.setVariable(name, value)
				}
			}
		}
	}
}

func (v variables) setVariable(target, value string) {
	target, _, _ = strings.Cut(target, ":") // a type
	names := splitWords(target)
	if len(names) == 0 {
		return
	}
	name := names[len(names)-1]
	name = normalizeKey(name[strings.LastIndexByte(name, '.')+1:])
	// Skip a self-reference such as minSdk = rootProject.minSdk.
	isSelfReference := func(word string) bool { return slices.Contains(listCandidateKeys(word), name) }
	if !slices.ContainsFunc(splitWords(value), isSelfReference) {
		v[name] = strings.TrimSpace(value)
	}
}

// listCandidateKeys returns the key of each suffix of a qualified name, longest first: the variable
// in libs.versions.min.sdk.get().toInt() could start at any dot.
func listCandidateKeys(word string) (keys []string) {
	const maxSegments = 12
	parts := strings.Split(word, ".")
	accessors := []string{"", "get", "toInt", "toInteger", "toString", "majorVersion"}
	for len(parts) > 0 && slices.Contains(accessors, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	for i := max(0, len(parts)-maxSegments); i < len(parts); i++ {
		keys = append(keys, normalizeKey(strings.Join(parts[i:], "")))
	}
	return keys
}

func (v variables) lookUpVariable(word string) (expression string, ok bool) {
	for _, key := range listCandidateKeys(word) {
		if expression, ok = v[key]; ok {
			return expression, true
		}
	}
	return "", false
}

// maxSteps bounds the resolution of variables and scripts that refer to each other.
const maxSteps = 100

// evaluateAPILevel returns the API level in expression, or zero. It accepts 21, "android-21" and variables.
func (v variables) evaluateAPILevel(expression string) int {
	pending := splitWords(expression)
	for range maxSteps {
		if len(pending) == 0 || isConditional(expression) {
			break
		}
		word := pending[0]
		pending = pending[1:]
		if n, err := strconv.Atoi(strings.TrimPrefix(word, "android-")); err == nil && n > 0 {
			return n
		} else if value, ok := v.lookUpVariable(word); ok {
			expression = value
			pending = append(splitWords(value), pending...)
		}
	}
	return 0
}

// isConditional reports whether the value of expression depends on a condition.
func isConditional(expression string) bool {
	_, hasIf := cutAfterWord(expression, "if")
	return hasIf || strings.Contains(expression, " ? ")
}

// substituteVariables returns expression if it contains a string literal, or else the values of the
// variables that it names.
func (v variables) substituteVariables(expression string) string {
	if len(listStrings(expression)) > 0 {
		return expression
	}
	var values []string
	for _, word := range splitWords(expression) {
		value, _ := v.lookUpVariable(word)
		values = append(values, value)
	}
	return strings.Join(values, " ")
}

// evaluateStrings returns the strings in expression, with known $name and ${name} interpolated.
func (v variables) evaluateStrings(expression string) []string {
	texts := listStrings(v.substituteVariables(expression))
	for i := range texts {
		texts[i] = v.interpolate(texts[i])
	}
	return texts
}

func (v variables) interpolate(text string) string {
	var result strings.Builder
	for {
		before, rest, found := strings.Cut(text, "$")
		result.WriteString(before)
		if !found {
			return result.String()
		}
		isNameRune := func(c rune) bool { return c <= 0x7F && (c == '.' || isWordByte(byte(c))) }
		template := strings.TrimSuffix(rest, strings.TrimLeftFunc(rest, isNameRune))
		if strings.HasPrefix(rest, "{") {
			template = sliceThrough(rest, 1, "}")
		}
		text = rest[len(template):]
		result.WriteString(v.evaluateTemplate(template))
	}
}

func (v variables) evaluateTemplate(template string) string {
	for _, word := range splitWords(template) {
		if value, ok := v.lookUpVariable(word); ok && !strings.Contains(value, "$") {
			return strings.Trim(value, `"'`)
		}
	}
	return "$" + template
}
