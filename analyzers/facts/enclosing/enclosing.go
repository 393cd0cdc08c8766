// Package enclosing recovers the lexical nesting of the source from class files, so that an annotation
// applies to all code inside the annotated declaration.
//
// From a position it ascends through the member, the class, and the InnerClasses and EnclosingMethod
// attributes, for at most maxNesting steps. Class files do not record the rest, so it uses heuristics that
// follow javac:
//   - A lambda body is enclosed by the first method handle that references it.
//   - A bridge, or Kotlin's method that computes default arguments, is enclosed by the method that it calls.
//   - An anonymous class in an initializer is enclosed by its first instantiation.
//   - An instruction in an initializer belongs to the field that its statement assigns.
package enclosing

import (
	"iter"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/memo"
)

// maxNesting guarantees termination if malformed classes enclose each other.
const maxNesting = 64

// Finder finds enclosing declarations. It is safe for concurrent use.
type Finder struct {
	// fileClasses maps the name of each Kotlin file to its class.
	fileClasses memo.Map[packageKey, map[string]*graph.Class]
}

// ListAnnotations yields the annotations that apply to position, innermost first, each with its constant
// pool.
func (*Finder) ListAnnotations(position graph.Position) iter.Seq2[classfile.Annotation, *classfile.Pool] {
	return func(yield func(classfile.Annotation, *classfile.Pool) bool) {
		for n := 0; n < maxNesting && position.Class != nil && position.Class.HasClassFile(); n++ {
			body := position.Class.ReadBody()
			attributes := body.File.Attributes
			if m := position.Member.GetDeclaration(body.File); m != nil {
				attributes = m.Attributes
			}
			lists := [...]classfile.Attributes{findInitializedFieldAttributes(body, position), attributes}
			for _, list := range lists {
				for a := range list.ListAnnotations(&body.File.Pool) {
					if !yield(a, &body.File.Pool) {
						return
					}
				}
			}
			position = findEnclosingPosition(body, position)
		}
	}
}

// findEnclosingPosition returns the position that lexically contains the member or class of position.
func findEnclosingPosition(body *graph.Body, position graph.Position) graph.Position {
	if m := body.GetMember(position.Member); m.Exists() {
		// A lambda's body is a private method that only a method handle names.
		isLambda := func(r *summary.Ref, s summary.Site) bool {
			return r.Key == m.Key && r.Flags.HasAny(summary.InHandle) && s.Member != m.Index
		}
		if m.HasAnyKnownFlag(classfile.Synthetic) ||
			m.HasAnyKnownFlag(classfile.Private) && m.HasAnyKnownFlag(classfile.Final) {
			if host, ok := findFirstSite(body, m.Key, isLambda); ok {
				return host
			}
		}
		if delegate := findDelegate(body, m); delegate.Exists() {
			return delegate.GetPosition()
		}
		return position.Class.GetPosition()
	}
	name, method, descriptor := body.File.ReadEnclosing()
	if name == "" {
		return graph.Position{}
	}
	outer := body.Class.Loader.LoadClass(name)
	if !outer.HasClassFile() || body.File.Attributes.Find(&body.File.Pool, "EnclosingMethod") == nil {
		return outer.GetPosition()
	}
	// For a class in an initializer, the attribute identifies neither the method nor the field.
	if m := outer.FindDeclared(summary.SigOf(method, descriptor)); m.Exists() && method != classfile.Constructor {
		return m.GetPosition()
	}
	outerBody := outer.ReadBody()
	if !hasAnnotatedMember(outerBody.File) {
		return outer.GetPosition()
	}
	instantiation, ok := findFirstSite(outerBody, 0, func(r *summary.Ref, _ summary.Site) bool {
		return r.Kind == summary.RefInstantiation && outerBody.GetBatch().GetName(r.Owner) == position.Class.Name
	})
	if !ok {
		return outer.GetPosition()
	}
	return instantiation
}

// findDelegate returns the declared method for which the compiler generated m, if there is one.
func findDelegate(body *graph.Body, m graph.Member) (delegate graph.Member) {
	if !m.HasAnyKnownFlag(classfile.Synthetic) || !m.IsMethod() {
		return delegate
	}
	name, _ := body.GetMemberNames(m.Index)
	name, computesDefaults := strings.CutSuffix(name, "$default")
	batch := body.GetMemberBatch(m.Index)
	for site := range batch.ListMemberSites(m.Index) {
		_, calleeName, _ := body.File.Pool.ReadMemberRefNames(site.Constant)
		if calleeName != name || !batch.GetRef(site.Ref).Kind.IsCall() {
			continue
		}
		callee := batch.ResolveLink(site.Ref).Member
		if callee.Exists() && callee != m && (callee.Class == m.Class || computesDefaults) {
			delegate = callee // the last call, since a default argument may call an overload
		}
	}
	return delegate
}

// hasAnnotatedMember reports whether any member of f is annotated. If not, the enclosing member is
// irrelevant.
func hasAnnotatedMember(f *classfile.File) bool {
	for m := range f.ListMembers() {
		for range m.Attributes.ListAnnotations(&f.Pool) {
			return true
		}
	}
	return false
}

// findFirstSite skips $deserializeLambda$, which repeats the lambdas of its class.
func findFirstSite(
	body *graph.Body, key summary.MemberKey, match func(*summary.Ref, summary.Site) bool,
) (graph.Position, bool) {
	for site := range body.FindSitesByKey(key) {
		if match(body.GetBatch().GetRef(site.Ref), site) {
			if name, _ := body.GetMemberNames(site.Member); name != "$deserializeLambda$" {
				return body.GetBatch().GetPosition(body.Class, site), true
			}
		}
	}
	return graph.Position{}, false
}

// findInitializedFieldAttributes returns the attributes of the field that the statement at position
// assigns, if position is in a constructor or static initializer.
func findInitializedFieldAttributes(body *graph.Body, position graph.Position) classfile.Attributes {
	method, _ := body.GetMemberNames(position.Member)
	if position.PC == graph.NoPC || method != classfile.Constructor && method != classfile.ClassInitializer {
		return nil
	}
	code := body.ReadCode(position.Member)
	for pc := position.PC; pc < len(code.Bytes); {
		in := code.DecodeInstruction(pc)
		owner, name, descriptor := body.File.Pool.ReadMemberRefNames(classfile.Index(in.Operand))
		switch {
		case in.Op == classfile.PutField || in.Op == classfile.PutStatic:
			field := body.Class.FindDeclared(summary.SigOf(name, descriptor))
			if field.Exists() && owner == body.Class.Name {
				return field.Index.GetDeclaration(body.File).Attributes
			}
			return nil
		case in.Next == 0, in.Op == classfile.Pop && !isNullCheckPop(&code, position.PC, pc),
			in.Op.IsReturn(), in.Op == classfile.AThrow,
			classfile.IStore <= in.Op && in.Op <= classfile.AStore,
			in.Op.IsInvoke() && classfile.ParseReturnType(descriptor) == "V" &&
				(name != classfile.Constructor || isConstructorChainCall(body, owner)):
			return nil // the statement has ended
		}
		pc = in.Next
	}
	return nil
}

// isConstructorChainCall reports whether a constructor call could be super(...) or this(...).
func isConstructorChainCall(body *graph.Body, owner string) bool {
	return owner == body.Class.Name || body.Class.Super != nil && owner == body.Class.Super.Name
}

// isNullCheckPop reports whether the pop at popPC ends javac's null check within an expression: dup,
// invoke, pop.
func isNullCheckPop(code *classfile.Code, startPC, popPC int) bool {
	const invokeSize = 3
	dupPC := popPC - invokeSize - 1
	return dupPC >= startPC && classfile.Op(code.Bytes[dupPC]) == classfile.Dup
}
