package assertion

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tass/internal/assertion/marker"
	"tass/internal/jvmruntime"
)

func isModuleInfo(file string) bool { return path.Base(file) == "module-info.java" }

// addRuntime adds one copy of the runtime per module, and one for the sources outside modules. Each module's copy has
// its own package, because two modules cannot contain the same package.
func (r *Result) addRuntime(sources []processedSource, panel bool) error {
	modules := map[string]*marker.Module{} // by directory
	for _, source := range sources {
		if source.module != nil {
			modules[path.Dir(source.outputs[0].path)] = source.module
		}
	}
	var roots []string
	for i := range r.files {
		f := &r.files[i]
		root := path.Dir(f.path)
		for root != "." && modules[root] == nil {
			root = path.Dir(root)
		}
		if !f.isSourceCopy {
			moduleImport := formatImport(getRuntimePackage(modules[root]))
			f.content = strings.Replace(f.content, formatImport(jvmruntime.Package), moduleImport, 1)
		}
		if !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	for _, root := range roots {
		module := modules[root]
		if panel && !readsModule(module, desktopModule) {
			return fmt.Errorf("--panel needs \"requires %s;\" in the module-info.java of %s",
				desktopModule, module.Name)
		}
		pkg := getRuntimePackage(module)
		for _, f := range jvmruntime.Verify.ListSources() {
			javaSource := string(f.Data)
			if readsModule(module, findRequiredModule(javaSource)) {
				javaSource = strings.Replace(javaSource, "package "+jvmruntime.Package, "package "+pkg, 1)
				r.files = append(r.files, outputFile{
					path:    path.Join(root, strings.ReplaceAll(pkg, ".", "/"), path.Base(f.Path)),
					content: generatedHeader + javaSource,
				})
			}
		}
	}
	return nil
}

func getRuntimePackage(module *marker.Module) string {
	if module == nil {
		return jvmruntime.Package
	}
	return jvmruntime.Package + "." + module.Name
}

const (
	baseModule       = "java.base"
	desktopModule    = "java.desktop"
	managementModule = "java.management"
)

// findRequiredModule returns the JDK module that javaSource, a file of the runtime, depends on.
func findRequiredModule(javaSource string) string {
	switch {
	case strings.Contains(javaSource, "\nimport javax.swing."):
		return desktopModule
	case strings.Contains(javaSource, "\nimport javax.management."):
		return managementModule
	}
	return baseModule
}

// readsModule reports whether module reads the module named other. A nil module is unnamed, and reads all modules.
func readsModule(module *marker.Module, other string) bool {
	return module == nil || other == baseModule ||
		slices.Contains(module.Requires, other) || slices.Contains(module.Requires, "java.se")
}
