package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tass/internal/devtools/testenv"
)

// layers is the import order, from the top. A name denotes a package and its
// subpackages, and the longest matching name applies.
var layers = [][]string{
	{"cmd", "examples", "plugins", "internal/devtools", "analyzers/analyzertest"},
	{"internal/api"},
	{"internal/usage", "internal/contract", "internal/assertion", "internal/scaffold", "internal/jlink"},
	{"internal/jvmruntime", "internal/violation"},
	{"internal/javasyntax"},
	{"analyzers"},
	{"driver/diff"},
	{"driver"},
	{"driver/baseline", "driver/filter", "driver/cache", "driver/dependency"},
	{"driver/format"},
	{"driver/cause"},
	{reportingAnalyzers},
	{"analyzers/internal/message", "analyzers/internal/operations"},
	{"analyzers/internal/prohibition", "analyzers/internal/splitpackage"},
	{"analyzers/resolve"},
	{"analyzers/classes"},
	{"analyzers/facts/callers"},
	{"analyzers/facts/guard"},
	{"analyzers/facts/refindex"},
	{"analyzers/facts/reachability"},
	{"analyzers/facts/constprop", "analyzers/facts/enclosing", "analyzers/facts/entrypoints"},
	{"analyzers/facts/artifacts"},
	{"analyzers/facts/program"},
	{"driver/finding"},
	{"driver/source"},
	{"classfile/graph"},
	{"classfile/classpath"},
	{"classfile/artifact"},
	{"classfile/jpms"},
	{"classfile/platform", "classfile/summary"},
	{"classfile/archive"},
	{"classfile/verify", "classfile/edit"},
	{"classfile/bytecode"},
	{"config"},
	{"classfile/symbol"},
	{"classfile"},
	{"internal/outputdir", "internal/overwrite", "internal/webpage"},
	{"internal/devtools/testenv"},
	{"internal/devtools/toolchain"},
	{"internal/atomicfile", "internal/memo", "internal/terminal", "internal/textfile", "internal/textutil"},
}

// reportingAnalyzers denotes the package of each analyzer in the registry.
const reportingAnalyzers = "analyzers/NAME"

func findLayer(pkg string) (layer int, part string) {
	for i, names := range layers {
		for _, name := range names {
			analyzer, _, _ := strings.Cut(strings.TrimPrefix(pkg, "analyzers/"), "/")
			if name == reportingAnalyzers && slices.Contains(listAnalyzerNames(), analyzer) {
				name = "analyzers/" + analyzer
			}
			if strings.HasPrefix(pkg+"/", name+"/") && len(name) > len(part) {
				layer, part = i, name
			}
		}
	}
	return layer, part
}

func TestImportOrder(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	list.Dir = testenv.FindRoot(t)
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		layer, part := findLayer(strings.TrimPrefix(paths[0], "tass/"))
		if part == "" {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, path := range paths[1:] {
			pkg, isOurs := strings.CutPrefix(path, "tass/")
			// The tools at the top may share their parts.
			if below, other := findLayer(pkg); isOurs && other != part && below <= layer && below+layer > 0 {
				t.Errorf("%s imports %s, which is not below it", paths[0], path)
			}
		}
	}
}
