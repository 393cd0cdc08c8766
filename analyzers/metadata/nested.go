package metadata

import (
	"fmt"
	"iter"
	"strings"

	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/driver/finding"
)

var (
	missingRelatedClass = finding.NewKind("missing-nesting-class", func(owner string, c finding.Context) string {
		return fmt.Sprintf("class %s, which reflection loads as an outer or member class of %s, does not exist",
			c.Symbol, owner)
	})
	inconsistentNesting = finding.NewKind("inconsistent-inner-classes", func(outer string, c finding.Context) string {
		return fmt.Sprintf("%s and %s disagree on the InnerClasses attribute, which reflection reads", outer, c.Symbol)
	})
)

// listInnerClasses yields the inner and outer class of each entry of InnerClasses (JVMS 4.7.6).
func listInnerClasses(c *graph.Class) iter.Seq2[string, string] {
	return func(yield func(inner, outer string) bool) {
		file := c.ReadBody().File
		cursor := classfile.Cursor{Data: file.Attributes.Find(&file.Pool, "InnerClasses")}
		for n := cursor.ReadU2(); n > 0; n-- {
			inner := file.Pool.ReadClassName(cursor.ReadIndex())
			outer := file.Pool.ReadClassName(cursor.ReadIndex())
			cursor.ReadBytes(4) // the name and the flags
			if cursor.Failed || !yield(inner, outer) {
				return
			}
		}
	}
}

// lacksOuterClass reports, without reading a class file, whether c has the name of a class that javac nests
// in a missing one.
func (k checker) lacksOuterClass(c *graph.Class) bool {
	end := strings.LastIndexByte(c.Name, '$')
	if !k.graph.ClassPath.Complete || end <= 0 || end == len(c.Name)-1 || strings.Contains(c.Name, "$$") {
		return false
	}
	return k.graph.IsCertainlyMissing(c.Loader.LoadClass(c.Name[:end]))
}

func (k checker) checkOuterClass(call *constprop.Operation) {
	if k.suspect != nil && k.loadConstantClass(call.GetOperand(0)) != k.suspect && call.Class != k.suspect {
		return
	}
	for _, c := range k.listReceiverClasses(call) {
		if k.suspect != nil && c != k.suspect {
			continue
		}
		for inner, outer := range listInnerClasses(c) {
			if inner == c.Name && outer != "" {
				k.checkNesting(call, c, k.loader.LoadClass(outer), c)
			}
		}
	}
}

func (k checker) checkMemberClasses(call *constprop.Operation) {
	for _, c := range k.listReceiverClasses(call) {
		for inner, outer := range listInnerClasses(c) {
			if outer == c.Name && inner != "" {
				k.checkNesting(call, c, c, k.loader.LoadClass(inner))
			}
		}
	}
}

// checkNesting follows HotSpot's Reflection::check_for_inner_class. receiver is either outer or inner.
func (k checker) checkNesting(call *constprop.Operation, receiver, outer, inner *graph.Class) {
	for _, c := range []*graph.Class{outer, inner} {
		if k.graph.IsCertainlyMissing(c) {
			k.reportRead(call, newProblem(call, c.String(), graph.NoClassDefFoundError,
				missingRelatedClass.With(receiver.String())))
		}
	}
	if !outer.HasClassFile() || !inner.HasClassFile() {
		return
	}
	for innerName, outerName := range listInnerClasses(outer) {
		if innerName == inner.Name && outerName == outer.Name {
			return
		}
	}
	k.reportRead(call, newProblem(call, inner.String(), graph.IncompatibleClassChangeError,
		inconsistentNesting.With(outer.String())))
}
