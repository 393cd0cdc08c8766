package guard

import (
	"fmt"
	"iter"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform/apilevel"
)

// versionAnnotation is an annotation that restricts code to some Android devices.
type versionAnnotation struct {
	// requirement is zero if the annotation covers every API.
	requirement apilevel.Requirement
	// assertion is the source form of an annotation by which the author asserts that the code is guarded. It is
	// empty if the annotation instead obliges the callers to test for requirement.
	assertion string
}

func (a versionAnnotation) excludes(device apilevel.Device) bool {
	return a.requirement == apilevel.Requirement{} || device.Lacks(a.requirement)
}

// listVersionAnnotations returns those that apply to position, innermost first.
func (g *Finder) listVersionAnnotations(position graph.Position) []versionAnnotation {
	return g.versionAnnotations.Get(position, func() (annotations []versionAnnotation) {
		for _, scope := range [...]iter.Seq2[classfile.Annotation, *classfile.Pool]{
			g.enclosing.ListAnnotations(position), g.enclosing.ListFileAndPackageAnnotations(position.Class),
		} {
			for a, pool := range scope {
				annotations = append(annotations, parseVersionAnnotations(a, pool)...)
			}
		}
		return append(annotations, g.kotlinSources.listAnnotations(position.Class)...)
	})
}

// parseVersionAnnotations matches simple names, since the platform, the support library and AndroidX each have a copy.
func parseVersionAnnotations(a classfile.Annotation, pool *classfile.Pool) (annotations []versionAnnotation) {
	readInteger := func(element string) int { return pool.ReadInteger(a.Constants[element]) }
	add := func(extension, version int, assertion string) {
		if version > 0 {
			annotations = append(annotations, versionAnnotation{apilevel.NewRequirement(extension, version), assertion})
		}
	}
	switch a.GetSimpleName() {
	case "RequiresApi":
		add(0, int(max(apilevel.Decode(readInteger("value")), apilevel.Decode(readInteger("api")))), "")
	case "RequiresExtension":
		add(readInteger("extension"), readInteger("version"), "")
	case "TargetApi":
		add(0, readInteger("value"), fmt.Sprintf("@TargetApi(%d)", readInteger("value")))
	case "SdkSuppress":
		level := readInteger("minSdkVersion")
		add(0, level, fmt.Sprintf("@SdkSuppress(minSdkVersion = %d)", level))
	case "SuppressLint":
		for _, issue := range a.ListStrings(pool, "value") {
			if strings.EqualFold(issue, "NewApi") || strings.EqualFold(issue, "all") {
				annotations = append(annotations, versionAnnotation{assertion: fmt.Sprintf("@SuppressLint(%q)", issue)})
			}
		}
	case "Container": // of a repeated @RequiresExtension, which needs all of its elements
		for _, repeated := range a.ListNested(pool, "value") {
			if repeated.GetSimpleName() == "RequiresExtension" {
				annotations = append(annotations, parseVersionAnnotations(repeated, pool)...)
			}
		}
	}
	return annotations
}
