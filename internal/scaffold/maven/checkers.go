package maven

import (
	"slices"

	"tass/internal/scaffold/build"
)

const (
	snifferPlugin   = "animal-sniffer-maven-plugin"
	forbiddenPlugin = "forbiddenapis"
)

func (r *reader) readSniffer(m *model) *build.Sniffer {
	plugin := m.listConfigurations(snifferPlugin, newGoalFilter("check"))
	// A managed execution can be run from the command line, as animal-sniffer:check@ID.
	if !m.declaresPlugin(snifferPlugin) && !hasExecution(plugin) {
		if findParameter(plugin, "signature") != nil {
			r.Notef("Animal Sniffer's signature is ignored: it is only in pluginManagement, without an execution")
		}
		plugin = nil
	}
	// The enforcer plugin's rule takes the same parameters.
	enforcer := m.listConfigurations("maven-enforcer-plugin", newGoalFilter("enforce"))
	for _, rule := range findParameter(enforcer, "rules/checkSignatureRule") {
		plugin = append(plugin, []*element{rule})
	}
	if len(plugin) == 0 || r.getParameterValue(m, plugin, "skip", "animal.sniffer.skip") == "true" {
		return nil
	}
	s := &build.Sniffer{
		Ignores:     r.listParameterItems(m, plugin, "ignores"),
		Annotations: r.listParameterItems(m, plugin, "annotations"),
	}
	signatures := slices.Concat(findParameter(plugin, "signature"), findParameter(plugin, "signatures/signature"))
	for _, signature := range signatures {
		coordinates := signature.Text
		if len(signature.Children) > 0 {
			coordinates = signature.getText("groupId") + ":" + signature.getText("artifactId") + ":" +
				signature.getText("version")
		}
		s.Signatures = build.AppendUnique(s.Signatures, r.interpolate(m, coordinates))
	}
	return s
}

func (r *reader) readForbidden(m *model) *build.Forbidden {
	plugin := m.listConfigurations(forbiddenPlugin, newGoalFilter("check"))
	if len(plugin) == 0 || r.getParameterValue(m, plugin, "skip", "forbiddenapis.skip") == "true" {
		return nil
	}
	f := &build.Forbidden{
		Bundled:     r.listParameterItems(m, plugin, "bundledSignatures"),
		Annotations: r.listParameterItems(m, plugin, "suppressAnnotations"),
		Excludes:    r.listParameterItems(m, plugin, "excludes"),
	}
	for _, file := range r.listParameterItems(m, plugin, "signaturesFiles") {
		f.Files = append(f.Files, build.ResolvePath(m.dir, file))
	}
	for _, inline := range findParameter(plugin, "signatures") {
		f.Inline = append(f.Inline, r.interpolate(m, inline.Text))
	}
	for _, artifacts := range findParameter(plugin, "signaturesArtifacts") {
		for _, artifact := range artifacts.Children {
			r.Notef("copy the signatures in the artifact %s into the repository, and list them under [forbidden]",
				r.interpolate(m, artifact.getText("artifactId")))
		}
	}
	return f
}
