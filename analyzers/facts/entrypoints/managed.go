package entrypoints

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

// ManagedClass is what a framework does with a class that it has discovered. All its parts depend on Requirement.
type ManagedClass struct {
	Requirement
	Callbacks []Callback
	// Imports lists the classes that the framework discovers through this one.
	Imports []*graph.Class
}

// Callback is a constructor or method that a framework calls if Requirement is met.
type Callback struct {
	Method graph.Member
	Requirement
}

// Requirement is met if Condition is not false, and each of RequiredInstances has an instantiated subtype.
type Requirement struct {
	Condition         Condition
	RequiredInstances []*graph.Class
}

func (s *Set) createRequirement(usages []usage) Requirement {
	return Requirement{s.evaluateUsages(usages), s.listNamedClasses(usages, config.IfInstantiated)}
}

// listNamedClasses returns the classes with a class file that the usages of a role name.
func (s *Set) listNamedClasses(usages []usage, role config.AnnotationRole) (classes []*graph.Class) {
	for _, u := range usages {
		if u.rule.Role != role {
			continue
		}
		for _, name := range slices.Concat(u.classNames, u.texts) {
			if c := s.findClass(name); c != nil {
				classes = append(classes, c)
			}
		}
	}
	return classes
}

// DescribeClass applies the rules to c.
func (s *Set) DescribeClass(c *graph.Class) ManagedClass {
	m := ManagedClass{Requirement: s.createRequirement(s.listClassUsages(c))}
	if m.Condition.Outcome == False {
		return m
	}
	callbacks := ListInjectionPoints(c)
	if constructors := c.FindMembersByName(summary.SigOf(classfile.Constructor, "()V")); len(constructors) == 1 {
		callbacks = append(callbacks, constructors[0]) // it needs no annotation
	}
	for _, method := range callbacks {
		m.Callbacks = append(m.Callbacks, Callback{Method: method})
	}
	for super := c; super != nil && super.HasClassFile(); super = super.Super {
		m.Imports = append(m.Imports, s.listImports(super)...)
		for method := range super.ListMethods {
			if usages := s.listMethodUsages(method); hasRole(usages, config.Callback) {
				m.Callbacks = append(m.Callbacks, Callback{method, s.createRequirement(usages)})
			}
		}
	}
	return m
}

func hasRole(usages []usage, role config.AnnotationRole) bool {
	return slices.ContainsFunc(usages, func(u usage) bool { return u.rule.Role == role })
}

// listMethodUsages includes the annotations on the parameters of method.
func (s *Set) listMethodUsages(method graph.Member) []usage {
	file := method.Class.ReadBody().File
	declaration := method.Index.GetDeclaration(file)
	usages := s.listUsages(declaration.Attributes, &file.Pool)
	if declaration.Attributes.Find(&file.Pool, "RuntimeVisibleParameterAnnotations") != nil {
		for annotationType := range file.ListAnnotationTypes(declaration) {
			for _, rule := range s.rulesByAnnotation[annotationType] {
				if rule.Role == config.Callback {
					usages = append(usages, usage{rule: rule})
				}
			}
		}
	}
	return usages
}

// IsScannedComponent reports whether a framework discovers c if it scans its package.
func (s *Set) IsScannedComponent(c *graph.Class) bool {
	return !c.HasAnyKnownFlag(classfile.Abstract) && hasRole(s.listClassUsages(c), config.ScannedComponent)
}

// listImports returns the classes that the annotations of c import or scan for, and its nested components.
func (s *Set) listImports(c *graph.Class) []*graph.Class {
	usages := s.listClassUsages(c)
	imports := s.listNamedClasses(usages, config.Import)
	var prefixes []string
	for _, u := range usages {
		if u.rule.Role == config.Scan {
			prefixes = append(prefixes, u.listPackagePrefixes()...)
		}
	}
	if prefixes == nil && hasRole(usages, config.Scan) {
		prefixes = []string{getPackagePrefix(c.Name)}
	}
	if hasRole(usages, config.ScannedComponent) {
		prefixes = append(prefixes, c.Name+"$")
	}
	for _, prefix := range prefixes {
		imports = append(imports, s.scanPrefix(prefix)...)
	}
	return imports
}

func getPackagePrefix(className string) string {
	return className[:strings.LastIndexByte(className, '/')+1]
}

func (u usage) listPackagePrefixes() (prefixes []string) {
	for _, name := range u.classNames {
		prefixes = append(prefixes, getPackagePrefix(name))
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(u.texts, " "), ",", " ")) {
		prefixes = append(prefixes, strings.TrimRight(toInternalName(name), "/*")+"/")
	}
	return prefixes
}

// scanPrefix returns the scanned components whose name starts with prefix.
func (s *Set) scanPrefix(prefix string) (components []*graph.Class) {
	names := s.listClassNames()
	first, _ := slices.BinarySearch(names, prefix)
	for _, name := range names[first:] {
		if !strings.HasPrefix(name, prefix) {
			break
		}
		if c := s.findClass(name); c != nil && s.IsScannedComponent(c) {
			components = append(components, c)
		}
	}
	return components
}

func listClassNames(g *graph.Graph) (names []string) {
	for _, a := range g.ClassPath.ListArchives() {
		for i := range a.Entries {
			names = append(names, a.Entries[i].GetClassName())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
