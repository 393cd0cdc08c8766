package artifact

import "strings"

// GetVendor returns the shortest prefix of a package that belongs to one project or organization, such as
// "com/acme", "org/apache/maven" or "scala". Both are internal names.
func GetVendor(packageName string) string {
	for i := range len(packageName) {
		if packageName[i] == '/' && !isSharedPrefix(packageName[:i]) {
			return packageName[:i]
		}
	}
	return packageName
}

// isSharedPrefix reports whether unrelated projects share a package prefix.
func isSharedPrefix(prefix string) bool {
	const maxDomainLength = len("com")
	switch prefix {
	case "org/apache", "org/apache/commons", "org/eclipse", "org/codehaus",
		"com/google", "com/sun", "com/github", "io/github", "net/sf", "net/sourceforge", "java", "javax", "jakarta":
		return true
	}
	return len(prefix) <= maxDomainLength && !strings.Contains(prefix, "/")
}
