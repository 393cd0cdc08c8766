package dependency

import (
	"fmt"
	"slices"

	"tass/config"
	"tass/driver/finding"
)

// The declarations that select a version, for a group, an artifact and that version. Gradle's is valid in both DSLs.
const (
	mavenEntry = "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
	gradleRule = `constraints { implementation("%s:%s") { version { strictly("%s") } } }`
)

// adviseOnVersion describes how to select an evicted version of d.
func (a *Attributor) adviseOnVersion(d finding.Dependency, version string) string {
	c, _ := config.ParseCoordinates(d.Component) // only a component with coordinates has a local evicted version
	advice := fmt.Sprintf("the evicted version %s of %s:%s has it; ", version, c.Group, c.Artifact)
	// In both tools, a version in the module's own declaration overrides or conflicts with the entry.
	if slices.Contains(a.Edges, config.DependencyEdge{To: d.Component}) {
		advice += "remove " + c.Version + " from the module's own declaration, and "
	}
	switch a.Tool {
	case config.Maven:
		return advice + "try this in <dependencyManagement>: " + fmt.Sprintf(mavenEntry, c.Group, c.Artifact, version)
	case config.Gradle:
		return advice + "try this in dependencies { }: " + fmt.Sprintf(gradleRule, c.Group, c.Artifact, version)
	}
	return advice + "try that version"
}
