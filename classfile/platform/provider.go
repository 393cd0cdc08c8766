package platform

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/jdk"
	"tass/classfile/platform/internal/timeline"
)

func (j *javaPlatform) GetProvider(class string) Provider {
	pkg := classfile.GetPackage(class)
	owned := j.OwnsPackage(pkg)
	if !owned && !hasAnyPrefix(class, "java/", "javax/", "jdk/", "sun/", "com/sun/", "com/apple/", "apple/") &&
		getBuiltinIndex().FindPackage(pkg) == nil {
		return ThirdParty
	}
	known := getBuiltinIndex().FindClass(class)
	jdkOnly := owned || hasAnyPrefix(class, "sun/", "jdk/")
	switch {
	case j.isVendorOrOSSpecific(class):
		return UnknownProvider
	case j.version < jdk.FirstModular && isInToolsJar(class) && (known != nil || jdkOnly):
		return Unbundled
	case j.mayBeUnlisted(class, known):
		return UnknownProvider
	case jdkOnly:
		return PlatformOnly
	case known == nil:
		return ThirdParty
	case strings.Contains(class, "/internal/"):
		return PlatformOnly // the libraries that the JDK copied have other names outside it
	case known.GetVersions().Has(j.version), known.GetVersions().Has(Newest) && !hasAnyPrefix(class, "org/"):
		return PlatformOnly // omitted by jlink, or added later; xml-apis has the newer org.w3c
	}
	return Unbundled
}

// mayBeUnlisted reports whether the release may have class although its source omits it. The
// source is then ct.sym, which lists only what javac accepts.
func (j *javaPlatform) mayBeUnlisted(class string, known *timeline.Class) bool {
	if object := j.classes.FindClass(classfile.Object).FindHeader(j.version); object == nil || !object.Partial {
		return false
	}
	if known != nil && j.version <= Newest {
		return (known.GetVersions() | known.UncertainVersions).Has(j.version)
	}
	// The index has no record of the class, or of the release.
	p, exists := j.findPackage(classfile.GetPackage(class))
	listed := exists && (p.ExportStatus == timeline.Supported || p.ExportStatus == timeline.OptIn ||
		strings.HasPrefix(p.Module, "jdk.unsupported"))
	return !listed && (hasAnyPrefix(class, "sun/", "jdk/internal/") ||
		known.GetVersions().Has(Newest) && !hasAnyPrefix(class, "java/", "javax/"))
}

// isVendorOrOSSpecific reports whether the release has class only on some operating systems or
// from some vendors. The index describes OpenJDK on Linux.
func (j *javaPlatform) isVendorOrOSSpecific(class string) bool {
	// These came with Oracle's JDK.
	if j.version <= 10 && hasAnyPrefix(class, "jdk/management/resource/", "sun/org/mozilla/", "sun/plugin/",
		"sun/dc/") {
		return true
	}
	if hasAnyPrefix(class, "com/apple/eawt/", "com/apple/eio/", "com/apple/laf/", "apple/laf/", "apple/security/",
		"com/sun/java/swing/plaf/windows/", "sun/awt/windows/", "sun/lwawt/", "sun/security/mscapi/",
		"sun/java2d/d3d/", "sun/java2d/metal/", "sun/java2d/windows/", "sun/java2d/opengl/CGL", "sun/java2d/opengl/WGL",
		"sun/awt/CGraphics", "sun/font/CFont") {
		return true
	}
	simpleName := class[strings.LastIndexByte(class, '/')+1:]
	return hasAnyPrefix(class, "java/", "sun/", "jdk/", "com/sun/security/auth/module/") &&
		hasAnyPrefix(simpleName, "Windows", "Win32", "WinNT", "WEPoll", "Iocp", "NTSystem", "NTLogin",
			"MacOSX", "Bsd", "KQueue", "Solaris", "DevPoll", "EventPort", "Aix", "Pollset")
}

// isInToolsJar reports whether, before Java 9, class was in a JDK jar that is not on the boot class path.
func isInToolsJar(class string) bool {
	return hasAnyPrefix(class, "com/sun/jarsigner/", "com/sun/javadoc/", "com/sun/jdi/", "com/sun/source/",
		"com/sun/tools/", "sun/jvm/hotspot/", "sun/jvmstat/", "sun/rmi/rmic/", "sun/tools/") &&
		!hasAnyPrefix(class, "sun/tools/jar/")
}

// hasAnyPrefix reports whether name starts with any of prefixes.
func hasAnyPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
