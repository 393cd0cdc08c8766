package archive

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"
)

// classifyEntries separates an archive's files into classes, services and nested archives, and
// opens the latter.
func (o opener) classifyEntries(a *Archive) error {
	if a.IsDirectory() && !a.initialInfo.IsDir() {
		return nil // a single class file
	}
	if err := o.readManifest(a); err != nil {
		return err
	}
	kind := jar
	if o.purpose != Referenced {
		a.isDistribution = a.isDistribution || a.isZipDistribution()
		kind = a.detectLayout()
	}
	a.layout = kind
	if a.IsFileTree() || kind == android { // the JVM opens neither
		a.Rejection = Rejection{}
	} else if a.IsRejectedOn(allReleases) {
		return a.wrapError(errors.New("the JVM rejects this jar: " + a.Rejection.Reason))
	}
	if kind == ear {
		if err := a.readEarDescriptor(); err != nil {
			return err
		}
	}
	var exploded []*Archive
	if a.IsFileTree() && o.purpose == Input && kind.getClassRoot() == "" {
		exploded = a.extractExploded()
	}
	indexFile := a.findIndex(kind)
	nested, hasDex := a.partitionFiles(kind)
	hasNoOwnCode := len(a.Entries)+len(nested[nestedInput])+len(exploded) == 0
	switch {
	case hasDex && (kind == android || hasNoOwnCode) && o.purpose != Referenced:
		return a.wrapError(errDex)
	case o.purpose != Input && a.isClassPathEntry(kind):
		clear(nested)
	case len(nested[nestedInput])+len(nested[library]) > 0 && o.depth == MaxNesting:
		return a.wrapError(newNestingError())
	case hasNoOwnCode:
		nested[nestedInput] = nested[library] // all its code is in its jars
		nested[library] = nil
	}
	toInflate := [][]Entry{a.Entries, a.listReadableResources(), nested[nestedInput], nested[library]}
	if a.isTar { // listTar has already counted its files
		nested[nestedInput] = removeTarAliases(nested[nestedInput])
	} else if err := o.inflateLimit.reserveEntries(toInflate...); err != nil {
		return a.wrapError(err)
	}
	if indexFile != nil {
		if err := a.sortByIndex(indexFile, nested[nestedInput], nested[library]); err != nil {
			return a.wrapError(err)
		}
	}
	a.IsWar, a.IsEar = kind == war, kind == ear
	a.Standalone = a.IsWar || a.IsEar || kind == springBoot
	if err := o.openByRole(a, kind, nested); err != nil {
		return err
	}
	if kind == android {
		return o.readAAR(a)
	}
	return o.openExploded(a, exploded)
}

// isZipDistribution distinguishes a distribution from a zip that is itself a class-path entry.
func (a *Archive) isZipDistribution() bool {
	isDeployable := func(e Entry) bool { return IsArchiveName(e.Path) || strings.Contains(e.Path, "-INF/classes/") }
	return getExtension(a.Name) == ".zip" && slices.ContainsFunc(a.Entries, isDeployable)
}

// isClassPathEntry reports whether a JVM accepts the archive on its class path.
func (a *Archive) isClassPathEntry(kind layout) bool {
	return kind == jar ||
		kind == collection && (getExtension(a.Name) == ".jar" || a.IsDirectory() && len(a.Entries) > 0)
}

// partitionFiles leaves only the classes in Entries, and returns the nested archives by role.
func (a *Archive) partitionFiles(kind layout) (nested map[role][]Entry, hasDex bool) {
	nested = map[role][]Entry{}
	files := a.Entries
	a.Entries = files[:0]
	for _, e := range files {
		if isClass(e.Path) && a.parseClassEntryPath(&e, kind) {
			a.Entries = append(a.Entries, e)
			continue
		}
		a.Resources = append(a.Resources, e)
		switch {
		case isClass(e.Path):
		case kind.isService(e.Path):
			a.services = append(a.services, e)
		case IsContainerName(e.Path) && !strings.HasPrefix(path.Base(e.Path), resourceFork):
			r := a.getRole(kind, e.Path)
			nested[r] = append(nested[r], e)
		default:
			hasDex = hasDex || isDex(e)
		}
	}
	return nested, hasDex
}

func (o opener) openByRole(a *Archive, kind layout, nested map[role][]Entry) error {
	var readErrs []ReadError
	if a.NestedInputs, readErrs = o.openNested(a, nested[nestedInput], Input); len(readErrs) > 0 {
		return readErrs[0]
	}
	if err := o.openLibraries(a, nested[library]); err != nil {
		return err
	}
	resources := nested[resource]
	for kind == ear && o.depth < MaxNesting { // a Class-Path is transitive
		var referenced []Entry
		referenced, resources = a.splitReferenced(resources)
		if len(referenced) == 0 {
			break
		}
		if err := o.inflateLimit.reserveEntries(referenced); err != nil {
			return a.wrapError(err)
		}
		if err := o.openLibraries(a, referenced); err != nil {
			return err
		}
	}
	for _, e := range resources {
		a.addSkipped(e.Path, skipReasons[kind])
	}
	return nil
}

func (o opener) openLibraries(a *Archive, entries []Entry) error {
	libraries, readErrs := o.openNested(a, entries, Library)
	a.Libraries = append(a.Libraries, libraries...)
	for _, readErr := range readErrs {
		if IsFatal(readErr) {
			return readErr
		}
		readErr.FailsDeployment = a.Standalone && o.purpose == Input
		a.Unreadable = append(a.Unreadable, readErr)
	}
	return nil
}

func (o opener) openExploded(a *Archive, exploded []*Archive) error {
	for _, application := range exploded {
		if a.IsDirectory() {
			var err error
			if application.initialInfo, err = os.Stat(application.dir); err != nil {
				return application.wrapError(err)
			}
		}
		a.NestedInputs = append(a.NestedInputs, application)
		if err := o.classifyEntries(application); err != nil {
			return err
		}
	}
	return nil
}

// extractExploded moves the files of each unpacked war or Spring Boot jar below a
// directory or distribution into an archive of their own.
func (a *Archive) extractExploded() (exploded []*Archive) {
	byPrefix := map[string]*Archive{}
	// visitParents calls found for each parent directory of file, outermost first, until it returns true.
	visitParents := func(file string, found func(prefix, rest string) bool) bool {
		for i := range len(file) {
			if file[i] == '/' && found(file[:i+1], file[i+1:]) {
				return true
			}
		}
		return false
	}
	for i := range a.Entries {
		if file := a.Entries[i].Path; strings.Contains(file, "-INF/") {
			visitParents(file, func(prefix, rest string) bool {
				if byPrefix[prefix] == nil && getApplicationLayout(rest) != collection {
					byPrefix[prefix] = a.newSubtree(strings.TrimSuffix(prefix, "/"))
					exploded = append(exploded, byPrefix[prefix])
				}
				return byPrefix[prefix] != nil
			})
		}
	}
	if len(exploded) == 0 {
		return nil
	}
	a.Entries = slices.DeleteFunc(a.Entries, func(e Entry) bool {
		return visitParents(e.Path, func(prefix, rest string) bool {
			application := byPrefix[prefix]
			if application != nil {
				e.Path = rest
				application.Entries = append(application.Entries, e)
			}
			return application != nil
		})
	})
	return exploded
}

// newSubtree returns an archive, without entries, for a directory within a.
func (a *Archive) newSubtree(directory string) *Archive {
	subtree := &Archive{Name: a.getNestedName(directory), entryPath: directory, isDistribution: !a.IsDirectory()}
	subtree.zip = a.zip
	subtree.isTar = a.isTar
	subtree.tarContents = a.tarContents
	if a.IsDirectory() {
		subtree.dir = subtree.Name
	}
	return subtree
}
