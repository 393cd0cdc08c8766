package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// version is a version of a class. All code is compiled against the current one.
type version string

const (
	current version = "current"
	old     version = "old"
)

// location is a root of classes.
type location uint8

const (
	warClasses location = iota
	warLibrary
	container
)

// deployment is a war with the library of its container.
type deployment struct {
	// name is also part of each package, so that deployments can be compiled together.
	name       string
	sources    map[version]map[string]string // by class name
	classFiles []classFile
	resources  []resource
	webXML     string
}

type classFile struct {
	name     string
	version  version
	location location
}

type resource struct {
	location   location
	path, text string
}

type generator struct {
	*deployment
	random *rand.Rand
}

func choose[T any](g generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g generator) drawPercent(percent int) bool { return g.random.IntN(100) < percent }

// In the templates, $D is a data class and $L a library that uses it. Each loader may have a copy of either.
const (
	dataTemplate = `public class Data { public void touch() {} static void callInPackage() {} %s }`

	libraryTemplate = `public class Library {
	public static $D field;
	public static Object stored;
	public interface Handler { void handle($D data); }
	public static class Base { public void handle($D data) {} }
	public static class Derived extends $D {}
	public static void callAdded() { $D.callAdded(); }
	public static void use($D data) { data.touch(); }
	public static void ignore($D data) {}
	public static void useArray($D[] data) { new $D().touch(); }
	public static $D create() { return new $D(); }
	public static Object createObject() { return new $D(); }
	public static Object getIdentity(Object value) { return value; }
	public static void store() { stored = new $D(); }
	public static void cast(Object value) { (($D) value).touch(); }
	public static void castIfInstance(Object value) { if (value instanceof $D) { (($D) value).touch(); } }
	public static void dispatch(Handler handler) { handler.handle(new $D()); }
	public static void dispatch(Base base) { base.handle(new $D()); }
}`
)

// statements are what a component may execute. $P is a class in the package of $D.
var statements = []string{
	"$D.callAdded();", "$L.callAdded();", "$L.use(new $D());", "$L.ignore(new $D());", "$L.useArray(new $D[0]);",
	"$L.create().touch();", "$L.field = new $D();", "(($D) $L.createObject()).touch();", "$L.cast(new $D());",
	"$L.castIfInstance(new $D());", "(($D) $L.getIdentity(new $D())).touch();", "$L.cast($L.createObject());",
	"$L.store(); (($D) $L.stored).touch();", "$D data = new $L.Derived(); data.touch();", "$P.call();",
	"$L.dispatch(data -> data.touch());",
	"$L.dispatch(new $L.Handler() { public void handle($D data) { data.touch(); } });",
	"$L.dispatch(new $L.Base() { public void handle($D data) { data.touch(); } });",
}

// packagePrefixes are on both sides of each rule by which Tomcat delegates to the container first.
var packagePrefixes = []string{
	"util", "util", "util", "util", "org.apache.tomcat", "org.apache.tomcat.jdbc", "org.apache.juli",
	"org.apache.commons", "jakarta.servlet", "jakarta.servlet.jsp.jstl", "jakarta.el", "jakarta.persistence",
	"javax.servlet", "javax.websocket",
}

func generateDeployment(seed uint64) *deployment {
	d := &deployment{name: fmt.Sprint("w", seed), sources: map[version]map[string]string{current: {}, old: {}}}
	g := generator{d, rand.New(rand.NewPCG(seed, 0))}
	var body strings.Builder
	anonymousCount := 0
	for i := range 1 + g.random.IntN(2) {
		statement := choose(g, statements...)
		anonymousCount += strings.Count(statement, "() {")
		fmt.Fprintf(&body, "{ %s }\n", g.addLibrary(i).Replace(statement))
	}
	g.addComponent(body.String(), anonymousCount)

	// Without a class of its own, a war's libraries would be checked in full.
	g.addSource(current, d.name+".Marker", "public class Marker {}")
	g.addClassFiles(current, warClasses, d.name+".Marker")
	return d
}

// addLibrary adds a data class with the classes that use it, and returns the expansion of their variables.
func (g generator) addLibrary(index int) *strings.Replacer {
	packageName := fmt.Sprintf("%s.%s.p%d", choose(g, packagePrefixes...), g.name, index)
	data, peer, library := packageName+".Data", packageName+".Peer", fmt.Sprintf("%s.p%d.Library", g.name, index)
	variables := strings.NewReplacer("$D", data, "$L", library, "$P", peer)

	g.addSource(current, data, fmt.Sprintf(dataTemplate, "public static void callAdded() {}"))
	g.addSource(old, data, fmt.Sprintf(dataTemplate, ""))
	for _, l := range choose(g, [][]location{
		{warLibrary}, {container}, {warLibrary, container}, {warLibrary, container}, {warClasses, container},
		{warClasses, warLibrary},
	}...) {
		g.addClassFiles(choose(g, current, current, old), l, data)
	}
	g.addSource(current, peer, "public class Peer { public static void call() { Data.callInPackage(); } }")
	g.addClassFiles(current, choose(g, warLibrary, container), peer)

	g.addSource(current, library, variables.Replace(libraryTemplate))
	for _, l := range choose(g, [][]location{{container}, {container}, {warLibrary}, {warLibrary, container}}...) {
		g.addClassFiles(current, l, library, library+"$Handler", library+"$Base", library+"$Derived")
	}
	return variables
}

func (g generator) addSource(v version, className, declaration string) {
	g.sources[v][className] = fmt.Sprintf(
		"package %s;\n%s\n",
		className[:strings.LastIndex(className, ".")],
		declaration,
	)
}

func (g generator) addClassFiles(v version, l location, names ...string) {
	for _, name := range names {
		g.classFiles = append(g.classFiles, classFile{name, v, l})
	}
}
