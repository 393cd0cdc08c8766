package scaffold

import (
	"fmt"
	"slices"
)

// DevelopmentVersion is the version of the plugins that the release tool installs from a checkout.
const DevelopmentVersion = "0.0.0-dev"

const mavenBlock = `<plugin>
  <groupId>tass</groupId>
  <artifactId>tass-maven-plugin</artifactId>
  <version>%s</version>
  <executions><execution><goals><goal>check</goal></goals></execution></executions>
</plugin>
`

// gradleBlock is valid in both DSLs.
const gradleBlock = `plugins {
    id("tass") version "%s"
}
`

// FormatPluginBlocks returns what to add to each build of d, for the plugins of version.
func (d *Draft) FormatPluginBlocks(version string) (text string) {
	const heading = "To check the dependencies too, on every build, add this to %s (see docs/plugins.md):\n"
	if slices.Contains(d.tools, "Maven") {
		text += fmt.Sprintf(heading, "<build><plugins> in the parent POM") + fmt.Sprintf(mavenBlock, version)
	}
	if slices.Contains(d.tools, "Gradle") {
		text += fmt.Sprintf(heading, "the root build script") + fmt.Sprintf(gradleBlock, version)
	}
	return text
}
