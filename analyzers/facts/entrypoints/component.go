package entrypoints

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
)

// Role is the use that a servlet container makes of a class.
type Role string

// The roles.
const (
	Servlet     Role = "servlet"
	Filter      Role = "filter"
	Listener    Role = "listener"
	Initializer Role = "initializer"
)

// interfacesByRole omits the namespace. A component implements at least one interface of its role.
var interfacesByRole = map[Role][]string{
	Servlet:     {"servlet/Servlet"},
	Filter:      {"servlet/Filter"},
	Initializer: {"servlet/ServletContainerInitializer"},
	Listener: {
		"servlet/ServletContextListener", "servlet/ServletContextAttributeListener",
		"servlet/ServletRequestListener", "servlet/ServletRequestAttributeListener",
		"servlet/http/HttpSessionListener", "servlet/http/HttpSessionAttributeListener",
		"servlet/http/HttpSessionIdListener",
	},
}

// ListInterfaceNames returns the interfaces of the role in namespace, or in both namespaces if that is "".
func (r Role) ListInterfaceNames(namespace string) (names []string) {
	for _, prefix := range []string{graph.Jakarta, graph.Javax} {
		for _, name := range interfacesByRole[r] {
			if namespace == "" || namespace == prefix {
				names = append(names, prefix+name)
			}
		}
	}
	return names
}

// WebComponent is a class that a web application declares to its container.
type WebComponent struct {
	Class *graph.Class
	Role  Role
	// File is the descriptor, service list or annotated class file that declares it.
	File
	// IsIgnored is true if the declaration is in a namespace that the container does not have.
	IsIgnored bool
}

// ListInterfaces returns the supertypes of the class that are interfaces of its role in namespace.
func (c WebComponent) ListInterfaces(namespace string) (interfaces []*graph.Class) {
	names := c.Role.ListInterfaceNames(namespace)
	for _, super := range c.Class.ListAllInterfaces() {
		if slices.Contains(names, super.Name) {
			interfaces = append(interfaces, super)
		}
	}
	return interfaces
}

// ListConstructors returns the constructors that a container can call: the public one without parameters and,
// if it supports CDI, one with @Inject.
func (c WebComponent) ListConstructors() (constructors []graph.Member) {
	if !c.Class.HasClassFile() {
		return nil
	}
	for m := range c.Class.ListMethods {
		if !m.IsConstructor() {
			continue
		}
		_, descriptor := m.GetNames()
		if descriptor == "()V" && m.HasAnyKnownFlag(classfile.Public) || hasAnnotation(m, "Inject") {
			constructors = append(constructors, m)
		}
	}
	return constructors
}

func (c WebComponent) listCallbacks() []graph.Member {
	if !c.Class.HasClassFile() {
		return nil
	}
	callbacks := ListInjectionPoints(c.Class)
	for _, super := range c.ListInterfaces(c.Class.Batch.Graph.ContainerNamespace) {
		for m := range super.ListMethods {
			callbacks = append(callbacks, c.Class.SelectMethod(m))
		}
	}
	return callbacks
}
