package weave

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/contract/abi"
	"tass/internal/contract/plan"
	"tass/internal/contract/predicate"
	"tass/internal/jvmruntime"
)

// A check class holds generated code outside the woven class, in the runtime's package and class loader. The JDK's
// classes need them because retransformation cannot add methods. The call sites of built-in rules use them so that
// their code is loaded, linked and compiled once for the whole program.

// placeholderName names a check class until its content, whose hash is in its final name, is complete.
const placeholderName = jvmruntime.PackagePath + "/Checks$????????????????"

// checkClass is a member of a check class.
type checkClass struct {
	member classfile.Reference
	// classes holds the class files of that class and of those that it uses, by name.
	classes map[string][]byte
	err     error
}

// useCheckClass returns the member that define adds to a new check class. Equal keys share one class.
func (w *weaver) useCheckClass(key any, define func(host *weaver) classfile.Reference) classfile.Reference {
	load, isKnown := w.checkClasses.Load(key)
	if !isKnown {
		load, _ = w.checkClasses.LoadOrStore(
			key,
			sync.OnceValue(func() checkClass { return w.buildCheckClass(define) }),
		)
	}
	c := load.(func() checkClass)()
	maps.Copy(w.CheckClasses, c.classes)
	if c.err != nil {
		w.Fail(c.err)
	}
	return c.member
}

func (shared *Weaver) buildCheckClass(define func(host *weaver) classfile.Reference) checkClass {
	flags := classfile.Public | classfile.Final | classfile.Synthetic
	host := shared.newClassWeaver(edit.NewClass(placeholderName, classfile.Object, flags, classfile.GetVersion(8)))
	host.startEditing()
	host.isCheckClass = true
	member := define(host)
	data, err := host.EncodeClass()
	member.Owner = fmt.Sprintf("%s%016x", placeholderName[:len(placeholderName)-16], xxh3.Hash(data))
	host.CheckClasses[member.Owner] = bytes.ReplaceAll(data, []byte(placeholderName), []byte(member.Owner))
	return checkClass{member, host.CheckClasses, err}
}

// emitConstant pushes the instance of class that d describes. A check class reads it from a static field, since
// linking an invokedynamic instruction would run the JDK's code.
func (w *weaver) emitConstant(a *edit.Assembler, class string, d abi.Data) {
	if !w.isCheckClass {
		abi.EmitConstant(a, class, d)
		return
	}
	a.EmitMemberRef(w.useCheckClass(d, func(host *weaver) classfile.Reference {
		field := classfile.Reference{
			Op: classfile.PutStatic, Owner: placeholderName, Name: "VALUE", Descriptor: classfile.ToDescriptor(class),
		}
		host.AddField(classfile.Static|classfile.Final, field.Name, field.Descriptor)
		initializer := host.NewAssembler()
		abi.EmitConstantLookup(initializer, class, d)
		initializer.EmitPutStatic(field)
		initializer.EmitReturn("V")
		host.AddMethod(classfile.Static, classfile.ClassInitializer, "()V", initializer.FinishCode())
		field.Op = classfile.GetStatic
		return field
	}))
}

// usesCheckClass reports whether the hook's synthetic methods belong in a check class.
func (h *hook) usesCheckClass() bool {
	isUserContract := func(c *plan.Contract) bool { return c.Builtin == "" }
	return h.isPlatformClass || h.atCallSite &&
		!h.hasBinding(func(p *binding) bool { return isUserContract(p.Contract) }) &&
		!slices.ContainsFunc(h.escapes, func(e escape) bool { return isUserContract(e.contract) })
}

// newGenerator returns a generator of predicates for a.
func (h *hook) newGenerator(a *edit.Assembler) *predicate.Generator {
	return &predicate.Generator{
		Assembler: a, Graph: h.Graph, IsInReceiverClass: h.isInReceiverClass(), IsInBootstrapLoader: h.isCheckClass,
		Variables: map[predicate.Variable]classfile.Local{},
	}
}

func (h *hook) isInReceiverClass() bool { return !h.atCallSite && !h.isCheckClass && !h.isForPeer }
