package encapsulation

import (
	"slices"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

// usesModuleGraph reports whether the module graph decides the access of caller to class. Otherwise the caller
// is on the class path, where the index of the JDK decides.
func (c checker) usesModuleGraph(caller, class *graph.Class) bool {
	return class.Origin != graph.Platform || c.Graph.GetModule(caller) != nil
}

// isExported reports whether the package of class is exported to caller.
func (c checker) isExported(caller, class *graph.Class) bool {
	if c.usesModuleGraph(caller, class) {
		return c.Graph.GetModule(class).ExportsTo(class.GetPackage(), c.Graph.GetModule(caller))
	}
	return c.Graph.IsExported(class)
}

// isOpen reports whether the package of class is open to caller.
func (c checker) isOpen(caller, class *graph.Class) bool {
	if c.usesModuleGraph(caller, class) {
		return c.Graph.GetModule(class).OpensTo(class.GetPackage(), c.Graph.GetModule(caller))
	}
	name := class.Platform.Module + "/" + classfile.ToBinaryName(class.GetPackage())
	return class.Platform.Module == "" || platform.IsOpenPackage(class.GetPackage()) ||
		slices.Contains(c.Config.JVM.ListOpens(c.Graph.Target.Release), name) ||
		slices.ContainsFunc(c.Graph.ClassPath.Inputs, func(a *summary.Archive) bool {
			return slices.Contains(a.Manifest.AddOpens, name)
		})
}

// permitsIllegalAccess reports whether --illegal-access opens the package of class. Java 17 ignores that option.
func (c checker) permitsIllegalAccess(caller, class *graph.Class) bool {
	if c.usesModuleGraph(caller, class) {
		return false
	}
	release := c.Graph.Target.Release
	mode := c.Config.JVM.GetLastValue("--illegal-access", release)
	isPermitted := release < platform.FirstStrict && class.Platform.ExportStatus != platform.NotExported ||
		release == platform.FirstStrict && mode != ""
	return isPermitted && mode != "deny" && platform.IsJava8Package(class.GetPackage())
}

// isAccessible applies the rules of AccessibleObject.setAccessible for a package that is not open.
func (c checker) isAccessible(caller *graph.Class, m graph.Member) bool {
	isInheritedStatic := m.HasAnyKnownFlag(classfile.Protected) && m.HasAnyKnownFlag(classfile.Static) &&
		caller.Extends(m.Class)
	return m.Class.IsPublic() && c.isExported(caller, m.Class) &&
		(!m.HasNoKnownFlags(classfile.Public) || isInheritedStatic)
}

func (c checker) newDenial(verb string, caller, class *graph.Class) denial {
	d := denial{
		Verb: verb, Package: classfile.ToBinaryName(class.GetPackage()),
		Target: c.Graph.GetModule(caller).GetOptionName(),
	}
	if class.Origin == graph.Platform {
		d.Module = class.Platform.Module
	} else {
		d.Module = c.Graph.GetModule(class).Name
	}
	return d
}
