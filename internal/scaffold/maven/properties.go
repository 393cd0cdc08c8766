package maven

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// maxExpansions bounds the interpolation of properties that refer to each other.
const maxExpansions = 100

// interpolate substitutes the known properties in text, and preserves the others.
func (r *reader) interpolate(m *model, text string) string {
	var result strings.Builder
	for range maxExpansions {
		before, rest, _ := strings.Cut(text, "${")
		name, after, found := strings.Cut(rest, "}")
		if !found {
			break
		}
		result.WriteString(before)
		value := r.getProperty(m, name)
		text = value + after
		if value == "" {
			result.WriteString("${" + name + "}")
		}
	}
	return strings.TrimSpace(result.String() + text)
}

func (r *reader) getProperty(m *model, name string) string {
	switch name {
	case "basedir", "project.basedir":
		return m.dir
	case "project.parent.basedir":
		return filepath.Dir(m.dir)
	case "maven.multiModuleProjectDirectory", "session.executionRootDirectory",
		"project.rootDirectory", "session.rootDirectory":
		return r.dir
	case "project.build.directory":
		return cmp.Or(m.getEffectiveText("build/directory"), filepath.Join(m.dir, "target"))
	}
	value := cmp.Or(r.userProperties[name], m.getEffectiveText("properties/"+name))
	if path, ok := strings.CutPrefix(name, "project."); ok && value == "" {
		return m.getEffectiveText(strings.ReplaceAll(path, ".", "/"))
	}
	return value
}

// getDefineOptionPattern matches the other spellings of -Dname=value, up to the name.
var getDefineOptionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|\s)(-D\s+|--define[=\s]+)`)
})

// parseDefineOptions parses the -D options in the text of .mvn/maven.config.
func parseDefineOptions(options string) map[string]string {
	defined := map[string]string{}
	options = getDefineOptionPattern().ReplaceAllString(options, " -D")
	for option := range strings.FieldsSeq(options) {
		if definition, ok := strings.CutPrefix(option, "-D"); ok {
			name, value, _ := strings.Cut(definition, "=")
			defined[name] = value
		}
	}
	return defined
}
