package api

import (
	"slices"
	"strconv"

	"tass/classfile"
	"tass/classfile/graph"
)

var libraryRules = []func(*walker) []*change{
	checkClassVersion,
	checkModuleName,
	checkTransitiveDependences,
	checkExports,
}

// JVMS 4.1. With a configured target, only a version that the target rejects is a change.
func checkClassVersion(w *walker) []*change {
	oldRelease, newRelease := w.old.findHighestRelease(), w.new.findHighestRelease()
	if newRelease <= oldRelease || oldRelease == 0 ||
		w.new.config.Target.HasPlatform() && !w.new.IsUnsupportedVersion(classfile.GetVersion(newRelease)) {
		return nil
	}
	c := classVersionRaised.newChange(graph.UnsupportedClassVersionError, nil,
		strconv.Itoa(oldRelease), strconv.Itoa(newRelease))
	// The symbol is an example. Preferring a class of the old release keeps it stable for baselines.
	for _, class := range slices.Concat(w.old.classes, w.new.classes) {
		if class.IsPublic() && w.new.LoadClass(class.Name).GetVersion().GetRelease() == newRelease {
			c.symbol = class.String()
			break
		}
	}
	return []*change{c}
}

// JLS 13.3.
func checkModuleName(w *walker) []*change {
	if len(w.old.modules) != 1 || len(w.new.modules) != 1 || w.old.modules[0].Name == w.new.modules[0].Name {
		return nil
	}
	c := moduleRenamed.newChange("java/lang/module/FindException", nil, "", w.new.modules[0].Name)
	c.symbol = w.old.modules[0].Name
	return []*change{c}
}

// JLS 13.3: a client may read another module only through the library.
func checkTransitiveDependences(w *walker) (changes []*change) {
	if len(w.old.modules) != 1 || len(w.new.modules) != 1 || w.new.modules[0].isAutomatic {
		return nil
	}
	for _, name := range w.old.modules[0].listTransitiveDependences() {
		if name != "java.base" && !slices.Contains(w.new.modules[0].listTransitiveDependences(), name) {
			c := transitiveDependenceRemoved.newChange(graph.IllegalAccessError, nil, name)
			c.symbol = w.old.modules[0].Name
			changes = append(changes, c)
		}
	}
	return changes
}

// JLS 13.3. A jar without a descriptor exports every package.
func checkExports(w *walker) (changes []*change) {
	var reported []string
	for _, oldClass := range w.old.classes {
		name, newClass := oldClass.GetPackage(), w.new.LoadClass(oldClass.Name)
		if w.new.modules.isExported(newClass) || slices.Contains(reported, name) || !w.old.includesClass(oldClass) {
			continue
		}
		reported = append(reported, name)
		c := packageNotExported.newChange(graph.IllegalAccessError, nil)
		c.symbol = classfile.ToBinaryName(name)
		changes = append(changes, c)
	}
	return changes
}
