// Package artifacts describes the archives of a program: which are libraries, and what each declares.
package artifacts

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/program"
	"tass/classfile/archive"
	"tass/classfile/artifact"
	"tass/classfile/graph"
	"tass/driver/finding"
	"tass/internal/memo"
)

// Analyzer provides the *Index of a program.
var Analyzer = &analysis.Analyzer{
	Name:       "artifacts",
	Doc:        "find the libraries among the archives, and the dependencies that each declares",
	Requires:   []*analysis.Analyzer{program.Analyzer},
	ResultType: reflect.TypeFor[*Index](),
	Run: func(pass *analysis.Pass) (any, error) {
		x := &Index{graph: program.Of(pass).Graph}
		x.getLibraryNames = sync.OnceValue(x.findLibraries)
		return x, nil
	},
}

// Of returns the result of Analyzer to a pass that requires it.
func Of(pass *analysis.Pass) *Index { return program.GetResult[*Index](pass, Analyzer) }

// Index computes each answer on first use. It is safe for concurrent use.
type Index struct {
	graph           *graph.Graph
	getLibraryNames func() map[string]bool
	coordinates     memo.Map[*archive.Archive, artifact.Coordinates]
	declarations    memo.Map[*archive.Archive, *artifact.Declarations]
	suppliers       memo.Map[supplierKey, artifact.Supplier]
}

type supplierKey struct {
	archive                     *archive.Archive
	userPackage, missingPackage string
}

// IsLibrary reports whether the archive of that name is on the class path, or is an input that is not the user's code.
func (x *Index) IsLibrary(archiveName string) bool { return x.getLibraryNames()[archiveName] }

// GetCoordinates returns the coordinates of a, or zero.
func (x *Index) GetCoordinates(a *archive.Archive) artifact.Coordinates {
	return x.coordinates.Get(a, func() artifact.Coordinates { return artifact.ReadCoordinates(a) })
}

// FormatName returns the coordinates of a or, without any, its short name.
func (x *Index) FormatName(a *archive.Archive) string {
	return cmp.Or(x.GetCoordinates(a).String(), finding.ShortenArchive(a.Name))
}

// GetDeclarations returns the dependencies that a declares.
func (x *Index) GetDeclarations(a *archive.Archive) *artifact.Declarations {
	return x.declarations.Get(a, func() *artifact.Declarations { return artifact.ReadDeclarations(a) })
}

// FindSupplier returns the dependency through which user, which has a class file, expects the class missing.
func (x *Index) FindSupplier(user, missing *graph.Class) artifact.Supplier {
	key := supplierKey{user.Batch.Archive, user.GetPackage(), missing.GetPackage()}
	return x.suppliers.Get(key, func() artifact.Supplier {
		return x.GetDeclarations(key.archive).FindSupplier(key.userPackage, key.missingPackage, x.isPresent)
	})
}

// IsOptional reports whether the archive of user declares that it can run without the class missing. A provided
// dependency is optional only in a library, whose users do not inherit it. An application needs its own.
func (x *Index) IsOptional(user, missing *graph.Class) bool {
	requirement := x.FindSupplier(user, missing).Requirement
	return requirement == artifact.Optional || requirement == artifact.Provided && x.IsLibrary(user.Batch.Archive.Name)
}

// isPresent reports whether some archive is named after the artifact c.
func (x *Index) isPresent(c artifact.Coordinates) bool {
	return slices.ContainsFunc(x.graph.ClassPath.ListArchives(), func(a *archive.Archive) bool {
		return c.MatchesFileStem(strings.TrimSuffix(filepath.Base(a.Name), ".jar"))
	})
}
