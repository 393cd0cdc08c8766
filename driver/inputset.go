package driver

import (
	"cmp"
	"context"
	"slices"

	"tass/classfile/classpath"
	"tass/classfile/jpms"
	"tass/config"
)

// OpenInputSet opens the archives of the result of Config.ResolveModules. The
// ModuleIndex of each class path is an index into configs.
func OpenInputSet(ctx context.Context, configs []*config.Config) (*classpath.InputSet, error) {
	return openRelatedInputSet(ctx, new(classpath.InputSet), configs)
}

// openRelatedInputSet is OpenInputSet that reuses the archives of related.
func openRelatedInputSet(
	ctx context.Context, related *classpath.InputSet, configs []*config.Config,
) (*classpath.InputSet, error) {
	var modules []classpath.Module
	for _, cfg := range configs {
		inputs, inputsErr := cfg.ExpandInputs()
		libraries, librariesErr := cfg.ExpandClasspath()
		modulePath, modulePathErr := cfg.JVM.ExpandModulePath()
		if err := cmp.Or(inputsErr, librariesErr, modulePathErr); err != nil {
			return nil, err
		}
		if cfg.IncludesLibraries {
			inputs = slices.Concat(inputs, modulePath, libraries)
		}
		modules = append(modules, classpath.Module{
			Inputs: inputs, Libraries: libraries, Complete: cfg.Complete, Flatten: cfg.IncludesLibraries,
			AddExports: cfg.ListExports(), UsesOtherModules: !cfg.HasModuleClasspath,
			HasModulePath: cfg.JVM.HasModulePath(), ModulePath: modulePath, Additions: listAdditions(cfg),
		})
	}
	return related.OpenRelated(ctx, modules...)
}

func listAdditions(cfg *config.Config) jpms.Additions {
	jvm := &cfg.JVM
	return jpms.Additions{
		Modules: jvm.ListAddedModules(),
		Reads:   slices.Concat(jvm.AddReads, jvm.ListValues("--add-reads", 0)),
		Exports: slices.Concat(cfg.AddExports, jvm.ListValues("--add-exports", 0)),
		Opens:   slices.Concat(jvm.AddOpens, jvm.ListValues("--add-opens", 0)),
	}
}
