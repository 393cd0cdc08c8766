package constprop

import (
	"cmp"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
	"tass/classfile/summary"
)

// WithDevice returns an evaluator for a later Android device than the target. It also evaluates the virtual methods
// for which isOverridden is false, since version tests are often in such helpers.
func (e *Evaluator) WithDevice(device apilevel.Device, isOverridden func(graph.Member) bool) *Evaluator {
	return &Evaluator{graph: e.graph, device: device, listUses: e.listUses, isOverridden: isOverridden}
}

func (e *Evaluator) isAndroid() bool { return e.device.Level != 0 }

// modelBuildVersionField returns a field of android.os.Build.VERSION on a released device.
func (e *Evaluator) modelBuildVersionField(name string) (value, bool) {
	switch name {
	case "SDK_INT":
		return newVersionNumber(e.device.Level.GetMajor()), true
	case "SDK_INT_FULL":
		return newVersionNumber(int(e.device.Level)), true
	case "PREVIEW_SDK_INT":
		return newInteger(0, dependsOnVersion), e.isAndroid()
	case "CODENAME":
		return newString("REL", dependsOnVersion), e.isAndroid()
	}
	return value{}, false
}

// modelAndroidMethod evaluates the methods of Android that return a version, and reports whether c is one.
func (e *Evaluator) modelAndroidMethod(c *invocation) (value, bool) {
	operand := c.getOperand(0)
	if !e.isAndroid() || operand.kind != integer {
		return value{}, false
	}
	switch c.owner + "." + c.name {
	case "android/os/ext/SdkExtensions.getExtensionVersion":
		if version, isKnown := e.device.GetExtensionVersion(operand.number); isKnown {
			return newInteger(version, dependsOnVersion), true
		}
		return value{}, true // that extension does not supply the API in question
	case "android/os/Build.getMajorSdkVersion":
		return newInteger(apilevel.Level(operand.number).GetMajor(), operand.dependency), true
	case "android/os/Build.getMinorSdkVersion":
		return newInteger(apilevel.Level(operand.number).GetMinor(), operand.dependency), true
	}
	return value{}, false
}

// linksOnAndroid reports whether a reference that fails on the target links after desugaring, or on the device.
func (it *interpreter) linksOnAndroid(site summary.Site, link *graph.Link) bool {
	owner, name, descriptor := it.pool.ReadMemberRefNames(site.Constant)
	if name != "" && it.graph.Platform.IsDesugared(owner, name, descriptor) {
		return true
	}
	if !link.Use.IsMember() || link.Member.Exists() {
		name = ""
	}
	return it.graph.IsAddedOnDevice(it.device, link.Owner, name, descriptor) &&
		(name != "" || link.Owner.HasLoadError())
}

// maxHelperDepth limits the depth of the boolean callees that are evaluated although no argument is known.
const maxHelperDepth = 2

// mayBeVersionHelper reports whether c may test the API level, as isSupported(context) does.
func (it *interpreter) mayBeVersionHelper(c *invocation) bool {
	return it.isOverridden != nil && it.depth < maxHelperDepth && classfile.ParseReturnType(c.descriptor) == "Z"
}

// isNeverOverridden reports whether a virtual call that resolves to m is known to select it.
func (e *Evaluator) isNeverOverridden(m graph.Member) bool {
	return e.isOverridden != nil && m.Exists() && m.Class.HasClassFile() && !m.Class.IsInterface() && !e.isOverridden(m)
}

// versionCheck is the effect of a @ChecksSdkIntAtLeast annotation on one use of its member.
type versionCheck struct {
	// fails means that the device lacks the version, so that the result is false and the lambda does not run.
	fails bool
	// lambdaSlot is the index of the lambda among the arguments, or -1.
	lambdaSlot int
}

// evaluateVersionCheck applies the @ChecksSdkIntAtLeast of m, if it has one. arguments omits the receiver.
func (e *Evaluator) evaluateVersionCheck(m graph.Member, arguments []value) (_ versionCheck, isAnnotated bool) {
	if !e.isAndroid() || !m.Exists() || !m.Class.HasClassFile() {
		return versionCheck{}, false
	}
	file := m.Class.ReadBody().File
	pool := &file.Pool
	for a := range m.Index.GetDeclaration(file).Attributes.ListAnnotations(pool) {
		if a.GetSimpleName() != "ChecksSdkIntAtLeast" {
			continue
		}
		version := max(pool.ReadInteger(a.Constants["api"]), 0)
		if codename := pool.ReadUTF8(a.Constants["codename"]); version == 0 && codename != "" {
			version = cmp.Or(apilevel.FindByCodename(codename).GetMajor(), e.graph.Target.LastLevel+1)
		}
		slot := findParameterSlot(m, pool, a.Constants["parameter"])
		if version == 0 && slot >= 0 && slot < len(arguments) && arguments[slot].kind == integer {
			version = arguments[slot].number
		}
		if version == 0 {
			break
		}
		requirement := apilevel.NewRequirement(pool.ReadInteger(a.Constants["extension"]), version)
		return versionCheck{e.device.Lacks(requirement), findParameterSlot(m, pool, a.Constants["lambda"])}, true
	}
	return versionCheck{}, false
}

// findParameterSlot returns the slot of the parameter of m whose index is the annotation element, or -1.
func findParameterSlot(m graph.Member, pool *classfile.Pool, element classfile.Index) int {
	if element == 0 || !m.IsMethod() {
		return -1
	}
	_, descriptor := m.GetNames()
	index, slot := 0, 0
	for parameter := range classfile.ListParameterTypes(descriptor) {
		if index == pool.ReadInteger(element) {
			return slot
		}
		index++
		slot += classfile.CountSlots(parameter)
	}
	return -1
}

// refineResult returns the value of the annotated member, given the value v of its code.
func (c versionCheck) refineResult(v value) value {
	switch {
	case c.fails:
		return newBoolean(false, dependsOnVersion)
	case v.kind == integer && v.dependency != independent:
		return v
	}
	return value{}
}

// isSkippedLambda reports whether a call passes the traced object only as a lambda that does not run.
func (t *tracer) isSkippedLambda(link *graph.Link, operands []value) bool {
	arguments := operands
	if link.Use != summary.InvokeStatic {
		arguments = operands[1:]
	}
	check, _ := t.evaluateVersionCheck(link.Member, arguments)
	for i, v := range operands {
		if v.isTraced && i-(len(operands)-len(arguments)) != check.lambdaSlot {
			return false
		}
	}
	return check.fails && check.lambdaSlot >= 0
}
