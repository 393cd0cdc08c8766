package graph

import (
	"slices"
	"strings"

	"tass/classfile/summary"
)

// Delegation is the policy by which a loader consults its parent.
type Delegation uint8

// The delegation policies. With both, a class of the platform takes precedence.
const (
	// ParentFirst defines a class only if the parent does not find it.
	ParentFirst Delegation = iota
	// ChildFirst asks the parent only for a class that the loader lacks, or that is in one of the container's
	// packages (Servlet 6.0, section 10.7.2).
	ChildFirst
)

// The package prefixes for which Tomcat's WebappClassLoaderBase.filter delegates to the parent first.
var (
	// apiPrefixes follow the container's namespace.
	apiPrefixes = []string{"annotation/", "el/", "security/auth/message/", "servlet/", "websocket/"}

	serverPrefixes = []string{
		"javax/websocket/", "org/apache/catalina/", "org/apache/coyote/", "org/apache/el/", "org/apache/jasper/",
		"org/apache/juli/", "org/apache/naming/", "org/apache/tomcat/",
	}
	excludedPrefixes = []string{"jakarta/servlet/jsp/jstl/", "javax/servlet/jsp/jstl/", "org/apache/tomcat/jdbc/"}
)

// The namespaces of the enterprise APIs, as package prefixes.
const (
	Jakarta = "jakarta/"
	Javax   = "javax/"
)

// findNamespace returns the namespace of the servlet API that l or an ancestor has, or "" if there is none.
func (l *Loader) findNamespace() string {
	for _, namespace := range []string{Jakarta, Javax} {
		if l.hasClassFile(summary.HashName(namespace + "servlet/Servlet")) {
			return namespace
		}
	}
	return ""
}

// hasClassFile reports whether l or an ancestor has a class file for a name, without loading it.
func (l *Loader) hasClassFile(nameHash uint64) bool {
	for ; l.Parent != nil; l = l.Parent {
		if l.inputs[nameHash] != nil {
			return true
		}
		if _, found := l.ClassPath.FindLibraryEntry(nameHash, l.graph.Target.Release); found {
			return true
		}
	}
	return false
}

// delegatesFirst reports whether l asks its parent for a class before it searches its own archives.
func (l *Loader) delegatesFirst(name string) bool {
	if l.Delegation == ParentFirst {
		return true
	}
	if hasAnyPrefix(name, excludedPrefixes) {
		return false
	}
	apiName, isInNamespace := strings.CutPrefix(name, l.graph.ContainerNamespace)
	return isInNamespace && apiName != name && hasAnyPrefix(apiName, apiPrefixes) || hasAnyPrefix(name, serverPrefixes)
}

func hasAnyPrefix(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// isReservedPackage reports whether l defines no class in a package. The JDK's application loader maps each
// package of a module to that module. A container's loaders are refused only java.*.
func (l *Loader) isReservedPackage(packageName string) bool {
	g := l.graph
	return g.Platform.OwnsPackage(packageName) && (g.IsFlat() || strings.HasPrefix(packageName+"/", "java/"))
}
