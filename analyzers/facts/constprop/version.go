package constprop

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
)

func (it *interpreter) modelPlatformField(owner, name string) (value, bool) {
	switch {
	case name == "TYPE" && getPrimitiveDescriptor(owner) != "":
		return newClass(getPrimitiveDescriptor(owner)), true
	case owner == "android/os/Build$VERSION":
		return it.modelBuildVersionField(name)
	case it.mode == modeReflection:
	case owner == "java/lang/Boolean" && (name == "TRUE" || name == "FALSE"):
		return newBoolean(name == "TRUE", independent), true
	case owner == sourceVersionClass:
		ordinal, err := strconv.Atoi(strings.TrimPrefix(name, "RELEASE_"))
		return value{kind: sourceVersion, number: ordinal}, err == nil
	}
	return value{}, false
}

const sourceVersionClass = "javax/lang/model/SourceVersion"

func modelSourceVersionMethod(c *invocation, release int) (value, bool) {
	first, second := c.getOperand(0), c.getOperand(1)
	switch {
	case c.name == "latest" && release > 0:
		return value{kind: sourceVersion, dependency: dependsOnVersion, number: release}, true
	case c.name == "ordinal" && first.kind == sourceVersion:
		return newInteger(first.number, first.dependency), true
	case c.name == "compareTo" && first.kind == sourceVersion && second.kind == sourceVersion:
		return newInteger(first.number-second.number, max(first.dependency, second.dependency)), true
	}
	return value{}, false
}

func newVersionNumber(n int) value {
	if n == 0 {
		return value{kind: platformUnknown}
	}
	return newInteger(n, dependsOnVersion)
}

// modelVersionMethod models Runtime.version(), and the system properties that give
// the version, through whichever helper they are read.
func (it *interpreter) modelVersionMethod(c *invocation) (value, bool) {
	release := it.graph.Target.Release
	switch {
	case c.owner == "java/lang/Runtime" && c.name == "version":
		return value{kind: runtimeVersion, dependency: dependsOnVersion}, true
	case c.owner == "java/lang/System" && c.name == "getSecurityManager" &&
		release >= platform.SecurityManagerDisabledIn:
		return value{kind: null, dependency: dependsOnVersion}, true
	case c.owner == "java/lang/Runtime$Version" && c.getOperand(0).kind == runtimeVersion &&
		(c.name == "feature" || c.name == "major"):
		return newVersionNumber(release), true
	case strings.HasPrefix(c.owner, "android/os/"):
		return it.modelAndroidMethod(c)
	case c.owner == sourceVersionClass:
		return modelSourceVersionMethod(c, release)
	case c.owner == "java/lang/management/RuntimeMXBean" && c.name == "getSpecVersion":
		return modelVersionProperty("java.vm.specification.version", release), true
	case classfile.ParseReturnType(c.descriptor) != "Ljava/lang/String;":
		return value{}, false
	}
	for _, key := range c.operands {
		switch key.text {
		case "java.specification.version", "java.vm.specification.version", "java.version", "java.runtime.version",
			"java.class.version":
			return modelVersionProperty(key.text, release), key.kind == text
		case "java.vm.name", "java.runtime.name", "java.vendor", "java.vm.vendor":
			return value{kind: jvmName}, key.kind == text && release > 0 && !it.isAndroid()
		}
	}
	return value{}, false
}

func modelVersionProperty(key string, release int) value {
	name := strconv.Itoa(release)
	if release <= 8 {
		name = "1." + name
	}
	switch {
	case release == 0:
		return value{kind: platformUnknown}
	case key == "java.class.version":
		name = fmt.Sprint(classfile.GetVersion(release))
	case !strings.Contains(key, "specification"):
		name += ".0.1" // the update is not known, and tests of it are not modelled
	}
	return newString(name, dependsOnVersion)
}

func containsAnyWord(name string, parts ...string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

func isVersionName(name string) bool {
	return containsAnyWord(name, "version", "major", "feature", "release") &&
		!containsAnyWord(name, "update", "minor", "patch", "class")
}

// applyNameHeuristics refines the value v of member m from its name, its annotations and its arguments.
func (it *interpreter) applyNameHeuristics(m graph.Member, name, descriptor string, v value, arguments []value) value {
	if descriptor == "Z" {
		if check, isAnnotated := it.evaluateVersionCheck(m, arguments); isAnnotated {
			return check.refineResult(v)
		}
	}
	switch {
	case v.kind == integer && v.dependency == independent && descriptor == "Z" && it.mode == modeReachability:
		return value{} // a constant feature flag is not a platform guard
	case v.kind == platformUnknown && descriptor == "I" && isVersionName(name) && !it.isAndroid():
		// Heuristic: a platform-dependent int whose name denotes a version equals the target release.
		return newVersionNumber(it.graph.Target.Release)
	case v.kind != unknown || m.Exists() && m.Class.Origin == graph.Platform:
		return v
	case containsAnyWord(name, "javaversion", "jdkversion", "javaspecificationversion", "isjava", "isjdk",
		"isatleast") && !containsAnyWord(name, "identifier", "script", "lang", "bean"),
		descriptor == "Z" && slices.ContainsFunc(arguments, it.isMissingClassName):
		return value{kind: platformUnknown}
	}
	return v
}

func (it *interpreter) isMissingClassName(v value) bool {
	dot := strings.LastIndexByte(v.text, '.')
	return v.kind == text && dot > 0 && dot+1 < len(v.text) && 'A' <= v.text[dot+1] && v.text[dot+1] <= 'Z' &&
		!strings.Contains(v.text, " ") && it.graph.LoadClass(strings.ReplaceAll(v.text, ".", "/")).HasLoadError()
}
