// Package analyzers is the registry of the built-in analyzers. To add one, give
// it a package below this one and a line in Registry.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/abstractmethod"
	"tass/analyzers/access"
	"tass/analyzers/assignability"
	"tass/analyzers/bytecodeparser"
	"tass/analyzers/casts"
	"tass/analyzers/classformat"
	"tass/analyzers/classversion"
	"tass/analyzers/degraded"
	"tass/analyzers/deprecated"
	"tass/analyzers/duplicate"
	"tass/analyzers/encapsulation"
	"tass/analyzers/forbidden"
	"tass/analyzers/incompatible"
	"tass/analyzers/internalapi"
	"tass/analyzers/jvmoptions"
	"tass/analyzers/loaders"
	"tass/analyzers/mainclass"
	"tass/analyzers/metadata"
	"tass/analyzers/missingclass"
	"tass/analyzers/missingfield"
	"tass/analyzers/missingmethod"
	"tass/analyzers/module"
	"tass/analyzers/nativemethod"
	"tass/analyzers/prohibited"
	"tass/analyzers/reflection"
	"tass/analyzers/removedprovider"
	"tass/analyzers/resourcebundle"
	"tass/analyzers/restricted"
	"tass/analyzers/runtimeimage"
	"tass/analyzers/sealed"
	"tass/analyzers/services"
	"tass/analyzers/signature"
	"tass/analyzers/webapp"
	"tass/driver"
)

// Registry describes each analyzer, in the order of the help text.
var Registry = []driver.Descriptor{
	{Analyzer: classformat.Analyzer, Category: driver.Linkage},
	{Analyzer: classversion.Analyzer, Category: driver.ClassVersion},
	{Analyzer: module.Analyzer, Category: driver.Linkage},
	{Analyzer: missingclass.Analyzer, Category: driver.Linkage},
	{Analyzer: missingmethod.Analyzer, Category: driver.Linkage},
	{Analyzer: missingfield.Analyzer, Category: driver.Linkage},
	{Analyzer: access.Analyzer, Category: driver.Linkage},
	{Analyzer: incompatible.Analyzer, Category: driver.Linkage},
	{Analyzer: abstractmethod.Analyzer, Category: driver.Linkage},
	{Analyzer: assignability.Analyzer, Category: driver.Linkage},
	{Analyzer: runtimeimage.Analyzer, Category: driver.Linkage},
	{Analyzer: loaders.Analyzer, Category: driver.Linkage},
	{Analyzer: webapp.Analyzer, Category: driver.Linkage},
	{Analyzer: degraded.Analyzer, Category: driver.Behavior},
	{Analyzer: encapsulation.Analyzer, Category: driver.Behavior},
	{Analyzer: casts.Analyzer, Category: driver.Behavior},
	{Analyzer: restricted.Analyzer, Category: driver.Risk},
	{Analyzer: removedprovider.Analyzer, Category: driver.Risk},
	{Analyzer: bytecodeparser.Analyzer, Category: driver.Risk},
	{Analyzer: jvmoptions.Analyzer, Category: driver.Risk},
	{Analyzer: services.Analyzer, Category: driver.Linkage},
	{Analyzer: mainclass.Analyzer, Category: driver.Linkage},
	{Analyzer: signature.Analyzer, Category: driver.Linkage},
	{Analyzer: sealed.Analyzer, Category: driver.Linkage},
	{Analyzer: prohibited.Analyzer, Category: driver.Linkage},
	{Analyzer: resourcebundle.Analyzer, Category: driver.Linkage},
	{Analyzer: nativemethod.Analyzer, Category: driver.Linkage},
	{Analyzer: metadata.Analyzer, Category: driver.Linkage},
	{Analyzer: reflection.Analyzer, Category: driver.Risk},
	{Analyzer: duplicate.Analyzer, Category: driver.Risk},
	{Analyzer: internalapi.Analyzer, Category: driver.Risk},
	{Analyzer: forbidden.Analyzer, Category: driver.Policy},
	{Analyzer: deprecated.Analyzer, Category: driver.Risk, IsOptional: true},
}

// Default lists the analyzers that run unless they are disabled.
var Default = listAnalyzers(false)

// Optional lists the analyzers that run only if they are enabled.
var Optional = listAnalyzers(true)

func listAnalyzers(isOptional bool) (selected []*analysis.Analyzer) {
	for _, d := range Registry {
		if d.IsOptional == isOptional {
			selected = append(selected, d.Analyzer)
		}
	}
	return slices.Clip(selected)
}
