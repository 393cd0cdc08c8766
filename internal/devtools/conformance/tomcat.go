package conformance

import "strings"

// ServletAPI is the servlet API of Debian's Tomcat.
const ServletAPI = "/usr/share/java/tomcat10-servlet-api.jar"

// InstallTomcat installs Debian's Tomcat if necessary.
func InstallTomcat() error { return InstallDebian("libtomcat10-java", ServletAPI) }

// ListTomcatJars returns the class path of an embedded Tomcat without JSP support.
func ListTomcatJars() (paths []string) {
	const names = "annotations-api api catalina coyote jaspic-api juli servlet-api util util-scan"
	for name := range strings.FieldsSeq(names) {
		paths = append(paths, strings.Replace(ServletAPI, "servlet-api", name, 1))
	}
	return paths
}
