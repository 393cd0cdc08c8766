package driver

import (
	"tass/classfile/artifact"
	"tass/config"
	"tass/driver/finding"
)

// describeArchives adds to archives the descriptions of the archives and providers of findings.
func (s *session) describeArchives(archives finding.Archives, findings []finding.Finding) {
	isPending := map[string]bool{}
	for i := range findings {
		isPending[findings[i].Archive] = true
		isPending[findings[i].Provider] = true
		isPending[findings[i].DuplicateArchive] = true
	}
	// The build's coordinates take precedence, since a jar may have none or those of its upstream project.
	for _, m := range s.modules {
		for _, a := range m.config.Dependencies.Artifacts {
			if _, hasCoordinates := config.ParseCoordinates(a.Component); hasCoordinates && isPending[a.File] {
				archives[a.File] = finding.Archive{Coordinates: a.Component}
			}
		}
	}
	for _, path := range s.code.ClassPaths {
		for _, a := range path.ListArchives() {
			if _, isDescribed := archives[a.Name]; isDescribed || !isPending[a.Name] {
				continue
			}
			isPending[a.Name] = false
			if coordinates := artifact.ReadCoordinates(a).String(); coordinates != "" {
				archives[a.Name] = finding.Archive{Coordinates: coordinates}
			}
		}
	}
}
