// Package weave inserts the checks of a plan into class files.
//
// Methods are instrumented without wrappers, which preserves stack traces, annotations and locking. A method
// gets branch-free calls at its entry and before each exit. They invoke private static synthetic methods of
// the same class, which evaluate the predicates. No other member is added, so the default serialVersionUID is
// unchanged.
//
// Code outside the inputs, such as the JDK's or a lambda's, cannot be woven. Its call sites are instrumented
// instead. An agent also weaves the JDK's methods, for the calls that reach them in other ways.
package weave

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/internal/contract/plan"
	"tass/internal/contract/spec"
)

// helperPrefix starts the name of every generated method.
const helperPrefix = "tass$"

// Result is a woven class.
type Result struct {
	// Data is nil if no contract applies to the class.
	Data []byte
	// MethodCount and CallSiteCount count the hooks.
	MethodCount, CallSiteCount int
	// Lines are those of the contracts, methods and events that are now checked.
	Lines map[int]bool
	// LastLine is the line of the contract that was woven last, at which an error is reported.
	LastLine int
	// CheckClasses holds the class files that Data uses besides the runtime, by name.
	CheckClasses map[string][]byte
	// UncheckedCalls is set even if Data is nil.
	UncheckedCalls []UncheckedCall
}

// Weaver weaves the checks of a plan. It is safe for concurrent use.
type Weaver struct {
	*plan.Plan
	// checkClasses holds a function that returns the checkClass, for each key of useCheckClass.
	checkClasses sync.Map
}

// signature is the name and descriptor of a method.
type signature [2]string

// weaver weaves one class.
type weaver struct {
	*Weaver
	*edit.Editor
	Result
	class                         *classfile.File
	isPlatformClass, isCheckClass bool
	// peerContracts have invariants for the class, and peerWritePCs lists the writes to peers, by method index.
	peerContracts []*plan.Contract
	peerWritePCs  map[int][]int
	// supertypes starts with the class itself, followed by its supertypes that are in the graph.
	supertypes []*graph.Class
	// bridged maps a method's name and descriptor to those of its bridges.
	bridged map[signature][]signature
	// bridgeLines has the source lines of those bridges that are in this class.
	bridgeLines map[signature][]string
	// helpers maps the code of each added method to its name.
	helpers    map[string]string
	predicates map[predicateKey]classfile.Reference
	checks     map[helperKey]classfile.Reference
	// bootstraps is read on first use.
	bootstraps []classfile.Bootstrap
}

// validateClass returns the reason for which the JVM of a Java release does not load or verify class.
func validateClass(class *classfile.File, release int) error {
	b := summary.ScanClassSites(0, class)
	if len(b.Invalid) > 0 {
		return errors.New(b.Invalid[0].Reason)
	}
	if r, found := b.FindRejection(&b.Classes[0], release); found {
		return errors.New(r.Reason)
	}
	return nil
}

// InstrumentClass weaves class. It may differ from the graph's copy, as in a multi-release jar.
// extraSupertypes are its supertypes that are not in the graph.
func (shared *Weaver) InstrumentClass(class *classfile.File, extraSupertypes ...*classfile.File) (Result, error) {
	w := shared.newClassWeaver(class)
	files := append([]*classfile.File{class}, extraSupertypes...)
	w.findSupertypes(files)
	if !w.hasContracts() && !w.hasCheckedCalls() {
		return Result{}, nil
	}
	// Under the agent, the class has not been validated yet.
	if err := validateClass(class, w.Graph.Target.Release); err != nil {
		return Result{}, fmt.Errorf("invalid class file: %w", err)
	}
	for i := range class.Methods {
		if strings.HasPrefix(class.Pool.ReadUTF8(class.Methods[i].Name), helperPrefix) {
			return Result{},
				errors.New("the class is woven already; use the original, so that nothing is checked twice")
		}
	}
	return w.instrumentMethods(files)
}

func (shared *Weaver) newClassWeaver(class *classfile.File) *weaver {
	return &weaver{Weaver: shared, class: class}
}

func (w *weaver) startEditing() {
	w.Editor = edit.NewEditor(w.class)
	w.Lines = map[int]bool{}
	w.CheckClasses = map[string][]byte{}
	w.helpers = map[string]string{}
	w.predicates = map[predicateKey]classfile.Reference{}
	w.checks = map[helperKey]classfile.Reference{}
}

// instrumentMethods weaves the class, which is the first of files. The others are supertypes outside the graph.
func (w *weaver) instrumentMethods(files []*classfile.File) (Result, error) {
	class := w.class
	w.startEditing()
	w.findBridges(files)
	w.findPeerWrites()
	isChanged := false
	for i := range class.Methods {
		m, before := w.newMethodWeaver(i), w.Result
		err := m.instrumentMethod()
		if errors.Is(err, edit.ErrTooLarge) {
			m = w.newMethodWeaver(i)
			w.Result = before
			m.outlinesCalls = true
			err = m.instrumentMethod()
		}
		if err != nil {
			return w.Result, fmt.Errorf("%s: %w", classfile.FormatMember(m.name, m.descriptor), err)
		}
		isChanged = isChanged || m.changed
	}
	if !isChanged && len(w.helpers) == 0 {
		return Result{UncheckedCalls: w.UncheckedCalls}, nil
	}
	var err error
	w.Data, err = w.EncodeClass()
	if err == nil && len(w.helpers) > 0 && class.Flags.HasAny(classfile.Interface) && class.Version.GetRelease() < 8 {
		err = errors.New("an interface from before Java 8 cannot hold the checks for the calls in its initialiser")
	}
	return w.Result, err
}

// NeedsSupertypes reports whether the checks of class may depend on its supertypes. Those of call sites do not.
func (shared *Weaver) NeedsSupertypes(class *classfile.File) bool {
	return slices.ContainsFunc(shared.File.Contracts, func(c spec.Contract) bool { return !c.CallSitesOnly }) ||
		slices.ContainsFunc(class.Methods, func(m classfile.Member) bool {
			return shared.ListEscapingContracts(classfile.ParseReturnType(class.Pool.ReadUTF8(m.Descriptor))) != nil
		})
}

// ListDirectSupertypes returns the names of the superclass and interfaces of f.
func ListDirectSupertypes(f *classfile.File) (names []string) {
	if f.Super != 0 {
		names = append(names, f.Pool.ReadClassName(f.Super))
	}
	for i := range f.Interfaces.Len() {
		names = append(names, f.Pool.ReadClassName(f.Interfaces.GetIndex(i)))
	}
	return names
}

func (w *weaver) findSupertypes(files []*classfile.File) {
	w.supertypes = []*graph.Class{w.Graph.LoadClass(w.class.GetName())}
	for _, f := range files {
		for _, name := range ListDirectSupertypes(f) {
			for super := range w.Graph.LoadClass(name).ListSupertypes {
				if !slices.Contains(w.supertypes, super) {
					w.supertypes = append(w.supertypes, super)
				}
			}
		}
	}
}

// hasContracts reports whether a contract may apply to a method of the class.
func (w *weaver) hasContracts() bool {
	hasClauses := func(c *graph.Class) bool { return len(w.Targets[c])+len(w.Invariants[c]) > 0 }
	isInherited := func(m classfile.Member) bool {
		name, descriptor := w.class.Pool.ReadUTF8(m.Name), w.class.Pool.ReadUTF8(m.Descriptor)
		return w.Inherited[plan.MethodID{Class: w.class.GetName(), Name: name, Descriptor: descriptor}] != nil
	}
	return slices.ContainsFunc(w.supertypes, hasClauses) ||
		len(w.Inherited) > 0 && slices.ContainsFunc(w.class.Methods, isInherited)
}

// hasCheckedCalls reports whether the class may call a method of a contract, or let an object with obligations escape.
func (w *weaver) hasCheckedCalls() bool {
	for i := range w.class.Pool.Len() {
		owner, name, descriptor := w.class.Pool.ReadMemberRefNames(classfile.Index(i))
		if w.AtCallSites[name] != nil || w.TargetsByName[name] != nil || classfile.IsMethodDescriptor(descriptor) &&
			w.findEscapes(classfile.Reference{Owner: owner, Name: name, Descriptor: descriptor}) != nil {
			return true
		}
	}
	return slices.ContainsFunc(w.class.Methods, func(m classfile.Member) bool { return w.findReturnEscapes(&m) != nil })
}

func (w *weaver) findBridges(files []*classfile.File) {
	w.bridged = map[signature][]signature{}
	w.bridgeLines = map[signature][]string{}
	isBridge := func(m graph.Member) bool { return m.HasAnyKnownFlag(classfile.Bridge) }
	for _, super := range w.supertypes[1:] {
		if super.HasClassFile() && slices.ContainsFunc(slices.Collect(super.ListMethods), isBridge) {
			files = append(files, super.ReadBody().File)
		}
	}
	for _, f := range files {
		for i := range f.Methods {
			from := signature{f.Pool.ReadUTF8(f.Methods[i].Name), f.Pool.ReadUTF8(f.Methods[i].Descriptor)}
			if to, ok := plan.FindBridgeTarget(f, &f.Methods[i]); ok {
				key := signature{to.Name, to.Descriptor}
				w.bridged[key] = append(w.bridged[key], from)
				if f == w.class {
					code, _ := f.ReadCode(&f.Methods[i]) // FindBridgeTarget has validated it
					w.bridgeLines[key] = append(w.bridgeLines[key], fmt.Sprint(code.FindLine(&f.Pool, 0)))
				}
			}
		}
	}
}

// listSignatures returns a method's name and descriptor, and those of its bridges.
func (w *weaver) listSignatures(name, descriptor string) []signature {
	all := []signature{{name, descriptor}}
	for i := 0; i < len(all); i++ {
		for _, bridge := range w.bridged[all[i]] {
			if !slices.Contains(all, bridge) {
				all = append(all, bridge)
			}
		}
	}
	return all
}

// addHelper adds a method, unless an identical one exists, and returns a reference to it.
func (w *weaver) addHelper(descriptor string, code classfile.Code) classfile.Reference {
	key := descriptor + string(code.Bytes) + string(code.Handlers)
	if w.helpers[key] == "" {
		w.addNamedHelper(key, fmt.Sprint(helperPrefix, len(w.helpers)), descriptor, code)
	}
	return classfile.Reference{
		Op: classfile.InvokeStatic, Owner: w.class.GetName(), Name: w.helpers[key], Descriptor: descriptor,
		Interface: w.class.Flags.HasAny(classfile.Interface),
	}
}

func (w *weaver) addNamedHelper(key, name, descriptor string, code classfile.Code) {
	w.helpers[key] = name
	access := classfile.Private
	if w.isCheckClass {
		access = classfile.Public
	}
	w.AddMethod(access|classfile.Static|classfile.Synthetic, name, descriptor, code)
}
