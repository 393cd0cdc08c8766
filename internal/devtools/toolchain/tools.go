package toolchain

import (
	"maps"
	"slices"
)

// tool is one conda-forge package.
type tool struct {
	pkg, version string
	// path is what Find returns, relative to the tool's directory.
	path string
	// skipDependencies is set for a package that is only read, or that runs on one of the JDKs.
	skipDependencies bool
}

// tools is keyed by name, which is also the name of the tool's directory.
var tools = map[string]tool{
	"jdk8":  {pkg: "openjdk", version: "8.0.472"},
	"jdk11": {pkg: "openjdk", version: "11.0.30", path: "lib/jvm"},
	"jdk17": {pkg: "openjdk", version: "17.0.18", path: "lib/jvm"},
	"jdk21": {pkg: "openjdk", version: "21.0.10", path: "lib/jvm"},
	"jdk25": {pkg: "openjdk", version: "25.0.2", path: "lib/jvm"},

	// These only feed the built-in API index.
	"jdk7":  {pkg: "openjdk", version: "7.0.161", skipDependencies: true},
	"jdk9":  {pkg: "openjdk", version: "9.0.7", skipDependencies: true},
	"jdk10": {pkg: "openjdk", version: "10.0.2", skipDependencies: true},
	"jdk20": {pkg: "openjdk", version: "20.0.2", path: "lib/jvm", skipDependencies: true},
	"jdk22": {pkg: "openjdk", version: "22.0.1", path: "lib/jvm", skipDependencies: true},
	"jdk23": {pkg: "openjdk", version: "23.0.2", path: "lib/jvm", skipDependencies: true},
	"jdk24": {pkg: "openjdk", version: "24.0.2", path: "lib/jvm", skipDependencies: true},

	"lint":       {pkg: "golangci-lint", version: "2.12.2", path: "bin/golangci-lint"},
	"actionlint": {pkg: "actionlint", version: "1.7.12", path: "bin/actionlint"},
	"typescript": {pkg: "typescript", version: "5.9.3"},

	"maven-3.9.16":  {pkg: "maven", version: "3.9.16", path: "opt/maven", skipDependencies: true},
	"gradle-9.3.1":  {pkg: "gradle", version: "9.3.1", path: "share/gradle-9.3.1/lib", skipDependencies: true},
	"gradle-8.11.1": {pkg: "gradle", version: "8.11.1", path: "share/gradle-8.11.1/lib", skipDependencies: true},
	"gradle-5.5.1":  {pkg: "gradle", version: "5.5.1", path: "share/gradle-5.5/lib", skipDependencies: true},
	"kotlin-2.3.20": {pkg: "kotlin", version: "2.3.20", path: "libexec/kotlin", skipDependencies: true},
	"pyspark-2.4.1": {pkg: "pyspark", version: "2.4.1", path: "pyspark/jars", skipDependencies: true},
	"pyspark-4.1.2": {pkg: "pyspark", version: "4.1.2", path: "pyspark/jars", skipDependencies: true},
}

// ListNames lists the tools.
func ListNames() []string { return slices.Sorted(maps.Keys(tools)) }
