package message

import (
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
)

// findClassReplacement returns advice on the commonly used classes that were removed from the JDK.
func findClassReplacement(class string, h platform.History) string {
	if h.Removed == 0 && !h.OptIn || strings.Contains(class, "/internal/") {
		return ""
	}
	switch h.Module {
	case "java.xml.bind":
		return "add a JAXB 2.3 library, such as org.glassfish.jaxb:jaxb-runtime:2.3.x"
	case "java.xml.ws":
		return "add a JAX-WS 2.3 library, such as com.sun.xml.ws:jaxws-rt:2.3.x"
	case "java.xml.ws.annotation":
		return "add the library javax.annotation:javax.annotation-api"
	case "java.activation":
		return "add the library com.sun.activation:jakarta.activation:1.2.x"
	case "java.transaction":
		return "add the library javax.transaction:javax.transaction-api"
	case "java.corba":
		return "add a CORBA library, such as org.glassfish.corba:glassfish-corba-orb"
	case "jdk.scripting.nashorn":
		return "add org.openjdk.nashorn:nashorn-core, whose packages start with org.openjdk.nashorn"
	}
	switch outer, _, _ := strings.Cut(class, "$"); outer {
	case "sun/misc/BASE64Encoder", "sun/misc/BASE64Decoder":
		return "use java.util.Base64"
	case "sun/misc/Cleaner":
		return "use java.lang.ref.Cleaner, or sun.misc.Unsafe.invokeCleaner to free a direct buffer"
	case "sun/reflect/Reflection":
		return "use java.lang.StackWalker"
	case "java/util/jar/Pack200":
		return "Apache Commons Compress has a Pack200 implementation"
	}
	return ""
}

// findMemberReplacement returns advice on the missing members that source code does not appear to use.
func findMemberReplacement(g *graph.Graph, c *graph.Class, name, descriptor string) string {
	switch name {
	case "flip", "clear", "rewind", "mark", "reset", "limit", "position":
		if c.ExtendsNamed("java/nio/Buffer") && classfile.ParseReturnType(descriptor) != "Ljava/nio/Buffer;" {
			return "Java 9 narrowed the return type; " +
				"compile with javac --release 8, or cast the buffer to java.nio.Buffer first"
		}
	case "removeLast", "removeFirst", "getFirst", "getLast", "reversed":
		if c.IsSubtypeOf(g.LoadClass("java/util/List")) {
			return "against Java 21 or Android 35, Kotlin binds this call to the new member of List, " +
				"not to its own extension; " +
				"use removeAt, first(), last() or asReversed() there, and get or remove with an index in Java"
		}
	case "keySet":
		if c.Name == "java/util/concurrent/ConcurrentHashMap" {
			return "Java 8 narrowed the return type; declare the variable as a Map"
		}
	case "defineAnonymousClass", "defineClass":
		if c.Name == "sun/misc/Unsafe" {
			return "use defineHiddenClass or defineClass of MethodHandles.Lookup"
		}
	}
	return ""
}
