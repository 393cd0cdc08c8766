package platform

import (
	"tass/classfile"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/timeline"
)

// IsHiddenFromReflection reports whether a Java release filters a declared field out of
// reflection, so that getDeclaredField fails. An example is Field.modifiers, since Java 12.
func IsHiddenFromReflection(release int, class, name, descriptor string) bool {
	if release == 0 || classfile.IsMethodDescriptor(descriptor) {
		return false
	}
	switch class {
	case "java/lang/ClassLoader", "java/lang/Module", "java/lang/reflect/AccessibleObject",
		"java/lang/reflect/Constructor", "java/lang/reflect/Field", "java/lang/reflect/Method":
		return release >= 12
	case "java/lang/invoke/MethodHandles$Lookup":
		return release >= 12 && (name == "allowedModes" || name == "lookupClass")
	case "java/lang/Class":
		return name == "classData" || name == "classLoader" || name == "modifiers" || name == "primitive" ||
			name == "protectionDomain"
	case "java/lang/System":
		return name == "security"
	case "java/lang/Throwable":
		return release <= 8 && name == "backtrace"
	case "sun/reflect/Reflection", "jdk/internal/reflect/Reflection":
		return release >= 12 || name == "fieldFilterMap" || name == "methodFilterMap"
	}
	return false
}

// The releases that introduce modules (JEP 261) and strong encapsulation by default (JEP 396).
const (
	FirstModular = jdk.FirstModular
	FirstStrict  = jdk.FirstStrict
)

// IsOpenPackage reports whether a package of the JDK is open to every module, as jdk.unsupported declares.
func IsOpenPackage(pkg string) bool { return pkg == "sun/misc" || pkg == "sun/reflect" }

// IsJava8Package reports whether Java 8 has pkg. Those are the packages that --illegal-access=permit opens.
func IsJava8Package(pkg string) bool {
	_, ok := timeline.FindPackage(getBuiltinIndex().FindPackage(pkg), 8)
	return ok
}
