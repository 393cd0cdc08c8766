// Package abi is the interface between generated code and the Java runtime. Data is packed into string
// constants, which DataDecoder.java reads and Linker.java links to objects.
package abi

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/jvmruntime"
)

// The runtime classes that generated code uses.
const (
	ClauseFailure     = jvmruntime.PackagePath + "/ClauseFailure"
	ThreadContext     = jvmruntime.PackagePath + "/ThreadContext"
	ReceiverFilter    = jvmruntime.PackagePath + "/ReceiverFilter"
	ProtocolMonitor   = jvmruntime.PackagePath + "/ProtocolMonitor"
	EventTrace        = jvmruntime.PackagePath + "/EventTrace"
	ScopedMonitor     = jvmruntime.PackagePath + "/ScopedMonitor"
	ParametricMonitor = jvmruntime.PackagePath + "/ParametricMonitor"
	PeerWrites        = jvmruntime.PackagePath + "/PeerWrites"
	InvariantLock     = jvmruntime.PackagePath + "/InvariantLock"
	linkerClass       = jvmruntime.PackagePath + "/Linker"
)

// The bits of CallFlags.java.
const (
	SelfCall = 1 << iota
	Checked
	InPlatform
)

// MarkerClasses identify woven code, which is stored with one of them. The
// first release of tass wrote Breach.
var MarkerClasses = []string{ClauseFailure, jvmruntime.PackagePath + "/Breach"}

// Data is the input of DataDecoder.java. Its zero value is empty.
type Data string

// AppendNumbers appends numbers, which must be below 0xD800, the first surrogate.
func (d Data) AppendNumbers(numbers ...int) Data {
	packed := append(make([]byte, 0, 256), d...)
	for _, n := range numbers {
		packed = utf8.AppendRune(packed, rune(n))
	}
	return Data(packed)
}

// AppendFlags appends 1 for each true flag and 0 for each false one.
func (d Data) AppendFlags(flags ...bool) Data {
	numbers := make([]int, len(flags))
	for i, set := range flags {
		if set {
			numbers[i] = 1
		}
	}
	return d.AppendNumbers(numbers...)
}

// AppendStrings appends NUL-terminated strings.
func (d Data) AppendStrings(texts ...string) Data {
	packed := append(make([]byte, 0, 256), d...)
	for _, text := range texts {
		packed = append(append(packed, strings.ReplaceAll(text, "\x00", " ")...), 0)
	}
	return Data(packed)
}

// AppendList appends the length of texts, followed by its elements.
func (d Data) AppendList(texts []string) Data {
	return d.AppendNumbers(len(texts)).AppendStrings(texts...)
}

// splitChunks splits d into chunks that each fit in a CONSTANT_Utf8 entry.
func (d Data) splitChunks() (chunks []string) {
	const maxRunes = 10_000 // of up to six bytes each
	if len(d) <= maxRunes {
		return []string{string(d)}
	}
	for chunk := range slices.Chunk([]rune(d), maxRunes) {
		chunks = append(chunks, string(chunk))
	}
	return chunks
}

// EmitPush pushes d as a String.
func (d Data) EmitPush(a *edit.Assembler) {
	for i, chunk := range d.splitChunks() {
		a.EmitString(chunk)
		if i > 0 {
			a.EmitInvokeVirtual("java/lang/String", "concat", "("+classfile.StringType+")"+classfile.StringType)
		}
	}
}

const lookupType = "Ljava/lang/invoke/MethodHandles$Lookup;"

func hasInvokeDynamic(a *edit.Assembler) bool { return a.File.Version.GetRelease() >= 7 }

func (d Data) newBootstrap(a *edit.Assembler) classfile.Bootstrap {
	b := classfile.Bootstrap{Handle: a.AddMethodHandle(classfile.Reference{
		Op: classfile.InvokeStatic, Owner: linkerClass, Name: "bootstrap",
		Descriptor: "(" + lookupType +
			"Ljava/lang/String;Ljava/lang/invoke/MethodType;[Ljava/lang/String;)Ljava/lang/invoke/CallSite;",
	})}
	for _, chunk := range d.splitChunks() {
		b.Arguments = b.Arguments.AppendIndex(a.AddLiteral(chunk))
	}
	return b
}

func (d Data) prependClass(class string) Data {
	return Data("").AppendStrings(strings.TrimPrefix(class, jvmruntime.PackagePath+"/")) + d
}

// EmitConstant pushes the instance of class, ProtocolMonitor or ReceiverFilter, that d describes.
func EmitConstant(a *edit.Assembler, class string, d Data) {
	if !hasInvokeDynamic(a) {
		EmitConstantLookup(a, class, d)
		return
	}
	a.EmitInvokeDynamic(d.prependClass(class).newBootstrap(a), "constant", "()"+classfile.ToDescriptor(class))
}

// EmitConstantLookup is like EmitConstant, but the code looks the instance up each time that it runs.
func EmitConstantLookup(a *edit.Assembler, class string, d Data) {
	d.prependClass(class).EmitPush(a)
	a.EmitInvokeStatic(linkerClass, "linkConstant", "("+classfile.StringType+")"+classfile.ObjectType)
	a.EmitTypeOp(classfile.CheckCast, classfile.ToDescriptor(class))
}

// EraseType maps every reference type to Object. Generated methods use erased types, so that their descriptors
// name no missing or inaccessible class.
func EraseType(t string) string {
	if classfile.IsReference(t) {
		return classfile.ObjectType
	}
	return t
}

// FormatDescriptor returns a method descriptor.
func FormatDescriptor(parameters []string, result string) string {
	return "(" + strings.Join(parameters, "") + ")" + result
}

// FormatErasedDescriptor returns a method descriptor whose reference types are erased.
func FormatErasedDescriptor(parameters []string, result string) string {
	erased := make([]string, len(parameters))
	for i, t := range parameters {
		erased[i] = EraseType(t)
	}
	return FormatDescriptor(erased, EraseType(result))
}

// EmitReflectiveAccess accesses a member that is inaccessible to the generated class. If r has no descriptor,
// its name is "class" for a class literal, or the Class method "cast" or "isInstance".
func EmitReflectiveAccess(a *edit.Assembler, r classfile.Reference, descriptor string, pushOperands func()) {
	d := Data("").AppendStrings(classfile.ToBinaryName(r.Owner), classfile.DecodeModifiedUTF8(r.Name),
		classfile.DecodeModifiedUTF8(r.Descriptor))
	if hasInvokeDynamic(a) {
		pushOperands()
		a.EmitInvokeDynamic(d.newBootstrap(a), "access", descriptor)
		return
	}
	a.EmitInvokeStatic("java/lang/invoke/MethodHandles", "lookup", "()"+lookupType)
	d.EmitPush(a)
	a.EmitInvokeStatic(linkerClass, "linkMember",
		"("+lookupType+classfile.StringType+")Ljava/lang/invoke/MethodHandle;")
	pushOperands()
	a.EmitInvokeVirtual("java/lang/invoke/MethodHandle", "invokeExact", descriptor)
}
