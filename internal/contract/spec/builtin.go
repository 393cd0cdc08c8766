package spec

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"

	"tass/config"
)

//go:embed builtin
var builtinFiles embed.FS

// ListBuiltins returns the names of the built-in rule sets.
func ListBuiltins() (names []string) {
	paths, _ := fs.Glob(builtinFiles, "builtin/*.toml") // the pattern is valid
	for _, file := range paths {
		names = append(names, strings.TrimSuffix(path.Base(file), ".toml"))
	}
	return names
}

// addBuiltins appends the contracts of the named rule sets, once each.
func (f *File) addBuiltins(names []string) error {
	for _, text := range names {
		name, err := newEnumParser("built-in rule set", ListBuiltins()...)(strings.TrimSpace(text))
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(f.Contracts, func(c Contract) bool { return c.Builtin == name }) {
			if err := f.addBuiltin(name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *File) addBuiltin(name string) error {
	text, err := builtinFiles.ReadFile("builtin/" + name + ".toml")
	if err != nil {
		return err
	}
	var contracts []Contract
	lines := decoder(strings.Split(string(text), "\n"))
	keys := config.Keys{"contract": config.DecodeList(&contracts, lines.decodeContract)}
	err = config.DecodeText(FormatBuiltinPath(name), string(text), keys.Decode)
	for _, c := range contracts {
		c.Builtin = name
		f.Contracts = append(f.Contracts, c)
	}
	return err
}

// FormatBuiltinPath returns the file name that violations of a built-in rule set show.
func FormatBuiltinPath(name string) string { return "builtin/" + name }
