package artifact

import (
	"cmp"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
)

// Requirement is how much a jar says that it needs a dependency at run time.
type Requirement uint8

// The requirements, in ascending order.
const (
	Undeclared Requirement = iota
	Optional
	// Provided leaves it to the deployment to supply the dependency.
	Provided
	Required
)

// dependency is an entry of a POM, or a requires directive with the module's name as its Group.
type dependency struct {
	Coordinates
	requirement Requirement
}

type pom struct {
	Coordinates
	dependencies []dependency
}

// Declarations are the dependencies that an archive declares.
type Declarations struct {
	// poms has several elements for a jar into which others were merged.
	poms    []pom
	modules []dependency
	// optionalImports has the packages of Import-Package with resolution:=optional, as binary names.
	optionalImports []string
}

// ReadDeclarations reads the POMs, the module descriptors and the OSGi manifest of a.
func ReadDeclarations(a *archive.Archive) *Declarations {
	d := &Declarations{
		modules: readModuleDependencies(a), optionalImports: parseOptionalImports(a.GetMainAttribute("Import-Package")),
	}
	for _, text := range readMavenFiles(a, "pom.xml") {
		if parsed, err := parsePOM(text); err == nil {
			d.poms = append(d.poms, parsed)
		}
	}
	return d
}

// FindVersion returns the version of another artifact that a POM declares, or "".
func (d *Declarations) FindVersion(other Coordinates) string {
	for _, p := range d.poms {
		for _, dependency := range p.dependencies {
			if dependency.Group == other.Group && dependency.Artifact == other.Artifact {
				return dependency.Version
			}
		}
	}
	return ""
}

func readModuleDependencies(a *archive.Archive) (dependencies []dependency) {
	for i := range a.Resources {
		if path.Base(a.Resources[i].Path) != classfile.ModuleInfo {
			continue
		}
		data, _ := a.ReadResource(&a.Resources[i]) // ParseModule rejects nil
		module, _, err := classfile.ParseModule(data)
		if err != nil {
			continue
		}
		for _, directive := range module.Requires {
			requirement := Required
			if directive.IsStatic {
				requirement = Optional
			}
			dependencies = append(dependencies, dependency{Coordinates{Group: directive.Name}, requirement})
		}
	}
	return dependencies
}

// importClause matches a clause of Import-Package, whose quoted version range may contain a comma.
var importClause = regexp.MustCompile(`(?:"[^"]*"|[^,"])+`)

func parseOptionalImports(header string) (packages []string) {
	unquoter := strings.NewReplacer(" ", "", `"`, "")
	for _, clause := range importClause.FindAllString(header, -1) {
		if parts := strings.Split(unquoter.Replace(clause), ";"); slices.Contains(parts, "resolution:=optional") {
			packages = append(packages, parts...)
		}
	}
	return packages
}

type pomElement struct {
	Group    string `xml:"groupId"`
	Artifact string `xml:"artifactId"`
	Version  string `xml:"version"`
	Scope    string `xml:"scope"`
	Optional string `xml:"optional"`
}

// propertyReference matches a value that is one property. The parent POM, which may define it, is not in the jar.
var propertyReference = regexp.MustCompile(`^\$\{([^}]*)\}$`)

func parsePOM(text []byte) (pom, error) {
	var document struct {
		pomElement
		Parent     pomElement `xml:"parent"`
		Properties struct {
			Elements []struct {
				XMLName xml.Name
				Value   string `xml:",chardata"`
			} `xml:",any"`
		} `xml:"properties"`
		Dependencies []pomElement `xml:"dependencies>dependency"`
	}
	if err := archive.DecodeXML(text, &document); err != nil {
		return pom{}, err
	}
	properties := map[string]string{
		"project.groupId": cmp.Or(document.Group, document.Parent.Group),
		"project.version": cmp.Or(document.Version, document.Parent.Version),
	}
	for _, element := range document.Properties.Elements {
		properties[element.XMLName.Local] = element.Value
	}
	// A value that still has a reference is unknown.
	resolve := func(value string) string {
		if match := propertyReference.FindStringSubmatch(strings.TrimSpace(value)); match != nil {
			value = properties[match[1]]
		}
		if strings.Contains(value, "${") {
			return ""
		}
		return strings.TrimSpace(value)
	}
	result := pom{Coordinates: Coordinates{
		resolve("${project.groupId}"), resolve(document.Artifact), resolve("${project.version}"),
	}}
	for _, element := range document.Dependencies {
		d := dependency{
			Coordinates{resolve(element.Group), resolve(element.Artifact), resolve(element.Version)},
			Required,
		}
		switch scope := resolve(element.Scope); {
		case scope == "test":
			continue
		case strings.EqualFold(resolve(element.Optional), "true"):
			d.requirement = Optional
		case scope == "provided":
			d.requirement = Provided
		}
		result.dependencies = append(result.dependencies, d)
	}
	return result, nil
}
