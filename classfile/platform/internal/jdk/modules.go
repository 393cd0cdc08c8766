package jdk

import (
	"fmt"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
)

const (
	// FirstModular is the first release with modules.
	FirstModular = 9
	// FirstStrict is the first release that enforces all of their exports.
	// Before it, the packages that Java 8 had are open to the class path.
	FirstStrict = 16

	// java8Packages lists those packages, in the releases before FirstStrict.
	java8Packages = "jdk/internal/module/jdk8_packages.dat"
)

// moduleFile is a file in a module.
type moduleFile struct {
	module, path, container string
	read                    func() ([]byte, error)
}

// addModules adds the packages of all modules, and the classes of the resolved ones.
func (l *Library) addModules(files []moduleFile) error {
	modules, exporters := map[string]classfile.Module{}, map[string]string{}
	for _, f := range files {
		if f.path == classfile.ModuleInfo {
			m, err := readModule(f)
			if err != nil {
				return fmt.Errorf("%s: module %q: %w", f.container, f.module, err)
			}
			m.OptIn = m.OptIn || isOptInModule(f.module)
			modules[f.module] = m
			for _, export := range m.Exports {
				if len(export.Targets) == 0 {
					exporters[export.Package] = f.module
				}
			}
		}
	}
	l.Modules = modules
	resolved := resolveModules(modules)
	resolved[""] = true // an old ct.sym names no module for the internal supertypes of its API
	l.Packages = map[string]timeline.Package{}
	for _, f := range files {
		class, isClass := strings.CutSuffix(f.path, ".class")
		if !isClass || f.path == classfile.ModuleInfo || strings.HasPrefix(class, "META-INF/") {
			continue
		}
		name := classfile.GetPackage(class)
		if f.module == "" {
			f.module = exporters[name]
		}
		if resolved[f.module] {
			l.Classes.Add(class, f.container, f.read)
		}
		if known, ok := l.Packages[name]; ok && (known.ExportStatus != timeline.OptIn || !resolved[f.module]) {
			continue
		}
		p := timeline.Package{Versions: timeline.AllVersions, Module: f.module}
		switch {
		case !resolved[f.module]:
			p.ExportStatus = timeline.OptIn
		case exporters[name] == "":
			p.ExportStatus = timeline.NotExported
		case strings.HasPrefix(f.module, "jdk.unsupported"):
			p.ExportStatus = timeline.Internal
		}
		l.Packages[name] = p
	}
	return nil
}

// permitJava8Packages does what --illegal-access=permit does, the default before FirstStrict.
func (l *Library) permitJava8Packages(files []moduleFile) error {
	i := slices.IndexFunc(files, func(f moduleFile) bool { return f.path == java8Packages })
	if i < 0 || l.Release >= FirstStrict {
		return nil
	}
	list, err := files[i].read()
	if err != nil {
		return fmt.Errorf("%s: %s: %w", files[i].container, java8Packages, err)
	}
	for line := range strings.Lines(string(list)) {
		name := classfile.ToInternalName(strings.TrimSpace(line))
		if p := l.Packages[name]; p.ExportStatus == timeline.NotExported {
			p.ExportStatus = timeline.Internal
			l.Packages[name] = p
		}
	}
	return nil
}

func readModule(f moduleFile) (m classfile.Module, err error) {
	data, err := f.read()
	if err != nil {
		return m, err
	}
	m, _, err = classfile.ParseModule(data)
	return m, err
}

// resolveModules returns the modules that the JVM resolves for the class path (JEP 261):
// those that export an API, what they require, and the providers of the services
// that they use.
func resolveModules(modules map[string]classfile.Module) map[string]bool {
	providers := map[string][]string{}
	for name, m := range modules {
		for _, provision := range m.Provides {
			providers[provision.Service] = append(providers[provision.Service], name)
		}
	}
	resolved := map[string]bool{}
	var add func(names ...string)
	add = func(names ...string) {
		for _, name := range names {
			if resolved[name] {
				continue
			}
			resolved[name] = true
			for _, dependence := range modules[name].Requires {
				if !dependence.IsStatic {
					add(dependence.Name)
				}
			}
			for _, service := range modules[name].Uses {
				add(providers[service]...)
			}
		}
	}
	for name, m := range modules {
		if m.HasAPI() && !m.OptIn {
			add(name)
		}
	}
	return resolved
}

// isOptInModule compensates for ct.sym, which does not record the modules that are unresolved
// by default: the incubators, and on Java 9 and 10 those shared with Java EE.
func isOptInModule(module string) bool {
	switch module {
	case "java.activation", "java.corba", "java.transaction", "java.xml.bind", "java.xml.ws", "java.xml.ws.annotation":
		return true
	}
	return strings.HasPrefix(module, "jdk.incubator.")
}

// classifyByName separates API from internals in a library without modules.
func (l *Library) classifyByName() {
	l.Packages = map[string]timeline.Package{}
	for class := range l.Classes.ListNames() {
		name := classfile.GetPackage(class)
		if _, ok := l.Packages[name]; ok {
			continue
		}
		p := timeline.Package{Versions: timeline.AllVersions}
		if isInternalPackage(name + "/") {
			p.ExportStatus = timeline.Internal
		}
		l.Packages[name] = p
	}
}

func isInternalPackage(pkg string) bool {
	hasAnyPrefix := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(pkg, prefix) })
	}
	switch {
	case strings.Contains(pkg, "/internal/"), hasAnyPrefix("java/awt/peer/", "java/awt/dnd/peer/"):
		return true
	case hasAnyPrefix("com/sun/java/accessibility/util/", "com/sun/net/httpserver/", "com/sun/nio/sctp/",
		"com/sun/security/auth/", "com/sun/security/jgss/"):
		return false
	}
	return pkg != "com/sun/management/" && hasAnyPrefix("sun/", "sunw/", "com/sun/", "com/oracle/", "oracle/",
		"org/jcp/", "jdk/nashorn/tools/")
}
