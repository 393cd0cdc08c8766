// Package bytecodeparser defines the analyzer of bundled class-file parsers.
package bytecodeparser

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

const doc = `report a bundled class-file parser that rejects the target's class version

ASM's ClassReader throws for a class file that is newer than itself, and the classes
of the JDK always have the newest version. This warns of each reachable copy whose
own check rejects that version. It recognizes the check in the bytecode, so it finds
relocated copies too, and skips those from which the check was removed. The program
fails only if it parses a class of the JDK, or one compiled for the target.`

// Analyzer reports outdated class-file parsers.
var Analyzer = &analysis.Analyzer{
	Name: "bytecodeparser", Doc: doc, Requires: []*analysis.Analyzer{classes.Analyzer}, Run: run,
}

const oldestMajor = 45

type limit struct{ Major int }

var outdatedParser = finding.NewKind("outdated-bytecode-parser", func(l limit, c finding.Context) string {
	return fmt.Sprintf("class %s parses class files up to version %d (Java %d), so it rejects those of %s",
		c.Symbol, l.Major, l.Major-int(classfile.GetVersion(8).Major)+8, c.Target)
})

func run(pass *analysis.Pass) (any, error) {
	unit := classes.Of(pass)
	if unit.Graph.Target.Release == 0 {
		return nil, nil
	}
	targetMajor := int(classfile.GetVersion(unit.Graph.Target.Release).Major)
	rangeConstructor := summary.SigOf(classfile.Constructor, "([BII)V")
	for c := range unit.ListClasses() {
		if c.Status != graph.Loaded || !c.FindDeclared(rangeConstructor).Exists() {
			continue
		}
		for _, constructor := range c.FindMembersByName(rangeConstructor) {
			if pc, major := findVersionCheck(constructor); major >= oldestMajor && major < targetMajor {
				classes.Report(pass, classes.Problem{
					Place: graph.Position{Class: c, Member: constructor.Index, PC: pc}, Severity: config.Warning,
					Symbol: c.String(), Detail: outdatedParser.With(limit{major}),
					Advice: "upgrade the library that contains it",
				})
			}
		}
	}
	return nil, nil
}

// findVersionCheck finds "if (read(offset + 6) > major) throw" in m, where 6 is the offset of major_version in a class
// file (JVMS 4.1). It returns a major of zero if there is none.
func findVersionCheck(m graph.Member) (pc, major int) {
	const majorVersionOffset = 6
	pattern := []classfile.Op{
		classfile.BIPush, classfile.IAdd, classfile.InvokeVirtual, classfile.BIPush, classfile.IfICmpLe, classfile.New,
	}
	code := m.Class.ReadBody().ReadCode(m.Index)
	var instructions []classfile.Instruction
	for pc, in := range code.ListInstructions {
		instructions = append(instructions, in)
		window := instructions[max(0, len(instructions)-len(pattern)):]
		hasOp := func(in classfile.Instruction, op classfile.Op) bool { return in.Op == op }
		if slices.EqualFunc(window, pattern, hasOp) && window[0].Operand == majorVersionOffset {
			return pc, window[3].Operand
		}
	}
	return 0, 0
}
