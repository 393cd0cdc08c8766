package main

import (
	"fmt"
	"strings"
)

// role has the templates of one kind of component. $C is its class, and $B the code that the container calls.
type role struct{ supertype, members, element, annotation string }

var roles = []role{
	{
		"extends GenericServlet", "public void service(ServletRequest request, ServletResponse response) { $B }",
		"<servlet><servlet-name>s</servlet-name><servlet-class>\n $C </servlet-class></servlet>", `@WebServlet("/s")`,
	},
	{
		"implements Filter", "public void init(FilterConfig config) { $B }\n" +
			"public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) {}",
		"<filter><filter-name>f</filter-name><filter-class>$C</filter-class></filter>", `@WebFilter("/*")`,
	},
	{
		"implements ServletContextListener", "public void contextInitialized(ServletContextEvent event) { $B }",
		"<listener><listener-class>$C</listener-class></listener>", "@WebListener",
	},
	{
		supertype: "implements ServletContainerInitializer",
		members:   "public void onStartup(java.util.Set<Class<?>> classes, ServletContext context) { $B }",
	},
}

// addComponent adds the class that executes body, which has anonymousCount anonymous classes, and declares it.
// tass checks all of WEB-INF/classes, so only a component in a library may be one that Tomcat does not run.
func (g generator) addComponent(body string, anonymousCount int) {
	r, name := choose(g, append(roles, roles[0], roles[0])...), g.name+".Component"
	componentLocation := choose(g, warClasses, warLibrary, warLibrary)
	mayBeSkipped := componentLocation == warLibrary
	variables := strings.NewReplacer("$C", name, "$B", body)
	element := variables.Replace(r.element)

	var annotation, webElements, fragmentElements string
	switch declaration := g.random.IntN(3); {
	case element == "":
		const servicePath = "META-INF/services/jakarta.servlet.ServletContainerInitializer"
		g.resources = append(g.resources, resource{componentLocation, servicePath, name + "\n"})
	case declaration == 0:
		annotation = r.annotation
	case declaration == 1:
		fragmentElements = element
	default:
		webElements = element
	}
	if mayBeSkipped && g.drawPercent(20) {
		ordering := choose(g, "", "<others/>", "<name>library</name>", "<name>absent</name>")
		webElements += "<absolute-ordering>" + ordering + "</absolute-ordering>"
	}
	g.webXML = formatDescriptor("web-app", mayBeSkipped && g.drawPercent(15), webElements)
	fragment := formatDescriptor("web-fragment", g.drawPercent(15), "<name>library</name>"+fragmentElements)
	g.resources = append(g.resources, resource{warLibrary, "META-INF/web-fragment.xml", fragment})

	modifiers, constructor := "public", ""
	switch defect := g.random.IntN(30); {
	case defect == 0:
		return // the class is missing
	case defect == 1:
		modifiers = choose(g, "public abstract", "")
	case defect == 2:
		constructor = choose(g, "public Component(int argument) {}", "Component() {}")
	case defect <= 4 && mayBeSkipped:
		r.supertype = ""
	}
	g.addSource(current, name, fmt.Sprintf(
		"import jakarta.servlet.*;\nimport jakarta.servlet.annotation.*;\n%s %s class Component %s { %s\n%s }",
		annotation, modifiers, r.supertype, constructor, variables.Replace(r.members)))
	g.addClassFiles(current, componentLocation, name)
	for i := range anonymousCount {
		g.addClassFiles(current, componentLocation, fmt.Sprintf("%s$%d", name, i+1))
	}
}

func formatDescriptor(root string, isComplete bool, elements string) string {
	return fmt.Sprintf(
		`<%[1]s xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0" metadata-complete="%t">%s</%[1]s>`,
		root,
		isComplete,
		elements,
	)
}
