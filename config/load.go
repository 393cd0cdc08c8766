package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tass/classfile/symbol"
)

// FileName is the name of the configuration file.
const FileName = ".tass.toml"

// Find returns the configuration file in dir or its nearest ancestor, or "" if there is none. The
// path is relative if dir is.
func Find(dir string) (string, error) { return FindAbove(dir, FileName) }

// FindAbove is Find for a file or directory of any name.
func FindAbove(dir, name string) (string, error) {
	var child fs.FileInfo
	for ; ; dir = filepath.Join(dir, "..") {
		current, err := os.Stat(dir)
		if err != nil || os.SameFile(current, child) { // the root is its own parent
			return "", err
		}
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return path, err
		}
		child = current
	}
}

// Load reads a configuration file. known lists the valid analyzer names.
func Load(path string, known []string) (*Config, error) {
	c := &Config{Path: path}
	keys := schema{NewPathParser(filepath.Dir(path)), known}.createRootKeys(c)
	if err := DecodeFile(path, keys.Decode); err != nil {
		return nil, err
	}
	return c, nil
}

// schema decodes the tables of a file.
type schema struct {
	parsePath     func(string) (string, error)
	analyzerNames []string
}

func (s schema) createRootKeys(c *Config) Keys {
	return Keys{
		"inputs":        DecodeStrings(&c.Inputs, s.parsePath),
		"classpath":     DecodeStrings(&c.Classpath, s.parsePath),
		"allow-unbuilt": DecodeBool(&c.AllowUnbuilt),
		"complete":      DecodeBool(&c.Complete),
		"entry":         DecodeStrings(&c.Entry, symbol.ParsePattern),
		"add-exports":   DecodeStrings(&c.AddExports, parseExport),
		"sources":       DecodeStrings(&c.Sources, s.parsePath),
		"analyzers":     func(n Node) error { return s.decodeAnalyzers(&c.Analyzers, n) },
		"module":        s.decodeModules(&c.Modules),
		"override":      DecodeList(&c.Overrides, s.decodeOverride),
		"discovery":     DecodeList(&c.Discovery, s.decodeDiscovery),
		"suppress":      DecodeList(&c.Suppressions, s.decodeSuppression),

		"classpath-file":       DecodeStrings(&c.ClasspathFiles, s.parsePath),
		"baseline":             DecodeString(&c.Baseline, s.parsePath),
		"suppress-annotations": DecodeStrings(&c.SuppressAnnotations, parseAnnotation),
		"api":                  s.newTableDecoder(s.createAPIKeys(&c.API)),
		"forbidden":            s.newTableDecoder(s.createForbiddenKeys(&c.Forbidden)),

		"builtin":      skipValue,
		"contract":     skipValue,
		"on-violation": skipValue,
	}.addKeys(s.createTargetKeys(&c.Target)).addKeys(s.createJVMKeys(&c.JVM))
}

func (s schema) createTargetKeys(t *Target) Keys {
	return Keys{
		"release":           t.decodeReleases,
		"platform":          DecodeStrings(&t.Platform, s.parsePath),
		"platform-packages": DecodeString(&t.PlatformPackages, s.parsePath),
		"max-class-version": DecodeString(&t.MaxClassVersion, ParseClassVersion),
		"min-api":           DecodeString(&t.MinAPI, parseAPILevel),
		"desugar-config":    DecodeString(&t.DesugarConfig, s.parsePath),
	}
}

func (t *Target) decodeReleases(n Node) error {
	err := DecodeStrings(&t.Releases, ParseRelease)(n)
	t.Releases = sortReleases(t.Releases)
	return err
}

func (s schema) createSelectionKeys(a *Analyzers) Keys {
	return Keys{
		"enable":  DecodeStrings(&a.Enable, newSelectionParser(s.analyzerNames)),
		"disable": DecodeStrings(&a.Disable, newSelectionParser(s.analyzerNames)),
	}
}

// decodeAnalyzers decodes [analyzers], which has a subtable per analyzer.
func (s schema) decodeAnalyzers(a *Analyzers, n Node) error {
	valid := s.createSelectionKeys(a)
	for _, name := range listConfigurableNames(s.analyzerNames) {
		valid[normalizeName(name)] = s.newTableDecoder(Keys{"severity": a.newSeverityDecoder(name)})
	}
	if err := s.newTableDecoder(valid)(n); err != nil {
		return err
	}
	return a.checkConflicts()
}

func (a *Analyzers) newSeverityDecoder(analyzer string) Decoder {
	return func(n Node) error {
		var severity Severity
		err := DecodeString(&severity, ParseSeverity)(n)
		if a.Severity == nil {
			a.Severity = map[string]Severity{}
		}
		a.Severity[analyzer] = severity
		return err
	}
}

func (s schema) createOverrideKeys(o *Override) Keys {
	severities := Keys{}
	for _, name := range s.analyzerNames {
		severities[normalizeName(name)] = o.Analyzers.newSeverityDecoder(name)
	}
	return Keys{
		"in":       DecodeStrings(&o.In, symbol.ParsePattern),
		"severity": severities.Decode,
	}.addKeys(s.createTargetKeys(&o.Target)).addKeys(s.createSelectionKeys(&o.Analyzers))
}

func (s schema) decodeOverride(o *Override, n Node) error {
	o.Line = n.Line
	if err := s.newTableDecoder(s.createOverrideKeys(o))(n); err != nil {
		return err
	}
	if len(o.In) == 0 {
		return errors.New(`[[override]] has no "in" key; add a line such as in = "com.acme.**"`)
	}
	return o.Analyzers.checkConflicts()
}

func (s schema) createSuppressionKeys(p *Suppression) Keys {
	parseAnalyzer := func(name string) (string, error) { return ParseAnalyzer(name, s.analyzerNames) }
	return Keys{
		"analyzer": DecodeStrings(&p.Analyzers, parseAnalyzer),
		"in":       DecodeString(&p.In, symbol.ParsePattern),
		"symbol":   DecodeString(&p.Symbol, symbol.ParsePattern),
		"reason":   DecodeString(&p.Reason, ParseString),
	}
}

func (s schema) decodeSuppression(p *Suppression, n Node) error {
	p.Line = n.Line
	err := s.newTableDecoder(s.createSuppressionKeys(p))(n)
	if err == nil && len(p.Analyzers) == 0 && !p.In.HasLiteral() && !p.Symbol.HasLiteral() {
		return errors.New("[[suppress]] matches every finding; restrict it with analyzer, in or symbol")
	}
	return err
}

func (s schema) createForbiddenKeys(f *Forbidden) Keys {
	return Keys{
		"signatures": DecodeStrings(&f.Signatures, s.parsePath),
		"sets":       DecodeStrings(&f.Sets, ParseString),
		"rule":       DecodeList(&f.Rules, s.decodeForbiddenRule),
	}
}

func createForbiddenRuleKeys(r *ForbiddenRule) Keys {
	return Keys{
		"signature": DecodeString(&r.Signature, ParseString),
		"message":   DecodeString(&r.Message, ParseString),
		"severity":  DecodeString(&r.Severity, ParseSeverity),

		"ignore-missing-classes": DecodeBool(&r.IgnoreMissingClasses),
		"ignore-unresolvable":    DecodeBool(&r.IgnoreUnresolvable),
	}
}

func (s schema) decodeForbiddenRule(r *ForbiddenRule, n Node) error {
	r.Line = n.Line
	err := s.newTableDecoder(createForbiddenRuleKeys(r))(n)
	if err == nil && r.Signature == "" {
		return errors.New("[[forbidden.rule]] has no signature; " +
			`add a line such as signature = "java.lang.System#exit(int)"`)
	}
	return err
}

// newTableDecoder decodes a nested table. It has a specific error for a top-level key, since TOML
// assigns a line that is appended to the file to the last table.
func (s schema) newTableDecoder(valid Keys) Decoder {
	return func(n Node) error {
		top := s.createRootKeys(&Config{})
		return n.forEachEntry(func(entry Node) error {
			if key := normalizeName(entry.key); valid[key] == nil && top[key] != nil {
				return fmt.Errorf("%s belongs at the top of the file, before the first [table]", entry.key)
			}
			return valid.decodeEntry(entry)
		})
	}
}

// skipValue accepts a key that another command decodes.
func skipValue(Node) error { return nil }

func (k Keys) addKeys(more Keys) Keys {
	maps.Copy(k, more)
	return k
}

// parseExport parses "module/package" or "module/package=target". It removes the default target, ALL-UNNAMED.
func parseExport(text string) (string, error) {
	export := strings.TrimSuffix(strings.TrimSpace(text), "=ALL-UNNAMED")
	if !regexp.MustCompile(`^[^/= ]+/[^/= ]+(=[^/=, ]+)?$`).MatchString(export) {
		return "", fmt.Errorf("%q is not a module and a package, such as java.base/sun.nio.ch", text)
	}
	return export, nil
}

// parseAnnotation returns the simple name of a possibly qualified annotation.
func parseAnnotation(text string) (string, error) {
	name := text[strings.LastIndexAny(text, "@./$")+1:]
	if name == "" || strings.ContainsAny(name, "*?() ") {
		return "", fmt.Errorf("%q is not the name of an annotation, such as SuppressLinkage", text)
	}
	return name, nil
}
