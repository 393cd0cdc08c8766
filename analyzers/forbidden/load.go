package forbidden

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"strings"

	"tass/config"
	"tass/internal/textfile"
)

//go:embed sets
var sets embed.FS

func listSetNames() (names []string) {
	files, _ := sets.ReadDir("sets") // it is embedded
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".txt"))
	}
	return names
}

// loadRules reads all rules, and lists the signature files that have none. Of two rules
// with the same signature the later applies, so the built-in sets come first.
func loadRules(cfg *config.Config) (rules []*rule, emptyFiles []string, err error) {
	for _, name := range cfg.Forbidden.Sets {
		set, err := loadSet(name)
		if err != nil {
			return nil, nil, err
		}
		rules = append(rules, set...)
	}
	for _, path := range cfg.Forbidden.Signatures {
		fileRules, err := loadFile(path, map[string]bool{})
		if err != nil {
			return nil, nil, err
		}
		if len(fileRules) == 0 {
			emptyFiles = append(emptyFiles, path)
		}
		rules = append(rules, fileRules...)
	}
	for _, configured := range cfg.Forbidden.Rules {
		r := &rule{file: cfg.Path, line: configured.Line, severity: configured.Severity}
		if err := r.parseLine(configured.Signature); err != nil {
			return nil, nil, r.addLocation(err)
		}
		r.message = cmp.Or(configured.Message, r.message)
		switch {
		case configured.IgnoreUnresolvable:
			r.ignoreMode = ignoreUnresolvable
		case configured.IgnoreMissingClasses:
			r.ignoreMode = ignoreMissingClasses
		}
		rules = append(rules, r)
	}
	return rules, emptyFiles, nil
}

// loadFile reads a signature file and those that it includes, except the paths in isLoaded.
func loadFile(path string, isLoaded map[string]bool) ([]*rule, error) {
	if isLoaded[path] {
		return nil, nil
	}
	isLoaded[path] = true
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the signature file: %w", err)
	}
	return parseFile(path, text, func(name string) ([]*rule, error) {
		switch {
		case name == "jdk-non-portable": // forbidden-apis has no file for it
			return loadSet("non-portable")
		case name == "" || strings.ContainsAny(name, `/\`):
			return nil, fmt.Errorf("%s needs the name of a file in the same directory, got %q",
				config.IncludeDirective, name)
		}
		return loadFile(config.ResolveIncludePath(path, name), isLoaded)
	})
}

func rejectInclude(name string) ([]*rule, error) {
	return nil, fmt.Errorf("%s %s is valid only in a signature file", config.IncludeDirective, name)
}

func loadSet(name string) ([]*rule, error) {
	text, err := sets.ReadFile("sets/" + strings.ToLower(strings.TrimSpace(name)) + ".txt")
	if err != nil {
		return nil, config.NewUnknownNameError("rule set", name, listSetNames())
	}
	rules, err := parseFile(name, string(text), rejectInclude)
	for _, r := range rules {
		r.ignoreMode = ignoreUnresolvable // a target need not be Java SE
		r.jdkOnly = r.kind == globKind
	}
	return rules, err
}

// ParseRules converts the text of a signature file to rules for .tass.toml.
func ParseRules(name, text string) ([]config.ForbiddenRule, error) {
	rules, err := parseFile(name, text, rejectInclude)
	converted := make([]config.ForbiddenRule, len(rules))
	for i, r := range rules {
		if r.maxRelease != 0 {
			return nil, r.addLocation(errors.New("@maxRelease is valid only in a signature file"))
		}
		converted[i] = config.ForbiddenRule{
			Signature: r.String(), Message: r.message,
			IgnoreMissingClasses: r.ignoreMode == ignoreMissingClasses,
			IgnoreUnresolvable:   r.ignoreMode == ignoreUnresolvable,
		}
	}
	return converted, err
}
