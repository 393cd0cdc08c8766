package entrypoints

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
)

// webScanner finds the components of one war, as Servlet 6.0 chapter 8 defines.
type webScanner struct {
	*Set
	// isDeclared holds the names whose first declaration has been seen. It overrides the later ones.
	isDeclared map[componentName]bool
}

type componentName struct {
	role Role
	name token
}

const annotationPrefix = "servlet/annotation/Web"

// annotations maps the rest of an annotation's name to its role, and to the element that names the component.
var annotations = map[string]struct {
	role        Role
	nameElement string
}{"Servlet": {Servlet, "name"}, "Filter": {Filter, "filterName"}, "Listener": {Listener, ""}}

func (s *Set) addWebApplication(war *archive.Archive) {
	w := webScanner{s, map[componentName]bool{}}
	main := s.readDescriptor(war, "WEB-INF/web.xml")
	w.addDescriptor(main)
	w.addInitializers(war)
	annotated := []*archive.Archive{war}
	for _, jar := range slices.Concat(war.NestedInputs, war.Libraries) {
		if filepath.Base(filepath.Dir(jar.Name)) != "lib" {
			continue // lib-provided is only for java -jar
		}
		fragment := s.readDescriptor(jar, "META-INF/web-fragment.xml")
		if !main.includesFragment(cmp.Or(fragment.Name, token(filepath.Base(jar.Name)))) {
			continue
		}
		w.addInitializers(jar)
		if !main.isComplete() {
			w.addDescriptor(fragment)
		}
		if !fragment.isComplete() {
			annotated = append(annotated, jar)
		}
	}
	if main.isComplete() {
		return
	}
	findCandidates := func(a **archive.Archive) []int { return (*a).FindClassesContaining(annotationPrefix) }
	for i, indexes := range iter.Map(annotated, findCandidates) {
		for _, index := range indexes {
			w.addAnnotatedClass(annotated[i], &annotated[i].Entries[index])
		}
	}
}

func (w webScanner) addDescriptor(d *descriptor) {
	for _, servlet := range d.Servlets {
		if servlet.Enabled == "false" {
			w.isDeclared[componentName{Servlet, servlet.Name}] = true
		}
		w.addComponent(Servlet, servlet.Name, string(servlet.Class), d.file, "")
	}
	for _, filter := range d.Filters {
		w.addComponent(Filter, filter.Name, string(filter.Class), d.file, "")
	}
	for _, listener := range d.Listeners {
		w.addComponent(Listener, "", string(listener), d.file, "")
	}
}

func (w webScanner) addInitializers(a *archive.Archive) {
	for _, service := range a.ReadServices() {
		if slices.Contains(Initializer.ListInterfaceNames(""), service.Interface) {
			for _, provider := range service.Providers {
				w.addComponent(Initializer, "", provider, File{a, service.Path}, service.Interface)
			}
		}
	}
}

func (w webScanner) addAnnotatedClass(a *archive.Archive, entry *archive.Entry) {
	c := w.graph.LoadClass(entry.GetClassName())
	if !c.HasClassFile() || c.Loader != w.graph.Loader {
		return
	}
	file := c.ReadBody().File
	for annotation := range file.Attributes.ListAnnotations(&file.Pool) {
		namespace, simpleName, _ := strings.Cut(annotation.Type, annotationPrefix)
		kind, isKnown := annotations[simpleName]
		if !isKnown || namespace != graph.Jakarta && namespace != graph.Javax {
			continue
		}
		name := token(file.Pool.ReadUTF8(annotation.Constants[kind.nameElement]))
		w.addComponent(kind.role, name, c.Name, File{a, entry.Path}, annotation.Type)
	}
}

// addComponent adds a declaration unless an earlier one overrides it. apiType is the annotation or service
// interface that makes the declaration, or "" for a descriptor, which is valid in both namespaces.
func (w webScanner) addComponent(role Role, name token, className string, file File, apiType string) {
	if className == "" || strings.Contains(className, "${") { // a JSP, or a system property that Tomcat expands
		return
	}
	className = classfile.EncodeModifiedUTF8(classfile.ToInternalName(className))
	key := componentName{role, cmp.Or(name, token(classfile.ToBinaryName(className)))}
	if w.isDeclared[key] {
		return
	}
	isIgnored := apiType != "" && !strings.HasPrefix(apiType, w.graph.ContainerNamespace)
	w.isDeclared[key] = !isIgnored
	w.WebComponents = append(w.WebComponents, WebComponent{w.graph.LoadClass(className), role, file, isIgnored})
}
