package platform

import (
	"slices"
	"strings"
	"testing"
)

func mustOpenJava(t testing.TB, release int) Platform {
	t.Helper()
	p, err := OpenJava(release)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// parseSymbol splits a symbol such as "java/util/List.size()I" or "java/lang/Integer.SIZE:I".
func parseSymbol(symbol string) (class, name, descriptor string) {
	class, member, _ := strings.Cut(symbol, ".")
	if i := strings.IndexAny(member, "(:"); i >= 0 {
		return class, member[:i], strings.TrimPrefix(member[i:], ":")
	}
	return class, member, ""
}

// isDeclared reports whether a platform has a class, or the class declares a member.
func isDeclared(p Platform, symbol string) bool {
	class, name, descriptor := parseSymbol(symbol)
	c := p.FindClass(class)
	return c != nil && (name == "" || slices.ContainsFunc(c.Members, func(m Member) bool {
		return m.Name == name && m.Descriptor == descriptor
	}))
}

func TestIndexSize(t *testing.T) {
	if len(indexData) > 8_000_000 {
		t.Errorf("the index has %d bytes", len(indexData))
	}
}

func TestUnknownReleaseError(t *testing.T) {
	for _, release := range []int{0, Oldest - 1, Newest + 1} {
		if _, err := OpenJava(release); err == nil || !strings.Contains(err.Error(), "--platform") {
			t.Errorf("Java %d: got %v", release, err)
		}
	}
}

func TestSymbolAvailability(t *testing.T) {
	for symbol, expected := range map[string][2]int{
		"java/lang/Object":                                 {6, 25},
		"java/lang/String.isBlank()Z":                      {11, 25},
		"java/lang/String.stripIndent()Ljava/lang/String;": {13, 25},
		"java/lang/String.value:[C":                        {6, 8},
		"java/lang/String.value:[B":                        {9, 25},
		"java/lang/Record":                                 {14, 25},
		"java/lang/Thread.isVirtual()Z":                    {19, 25},
		"java/nio/ByteBuffer.flip()Ljava/nio/ByteBuffer;":  {9, 25},
		"java/nio/ByteBuffer.flip()Ljava/nio/Buffer;":      {9, 25},
		"java/nio/file/Path":                               {7, 25},
		"java/util/jar/Pack200":                            {6, 13},
		"javax/crypto/Cipher":                              {6, 25},
		"javax/xml/bind/JAXB":                              {6, 8},
		"jdk/nashorn/api/scripting/JSObject":               {8, 14},
		"com/sun/source/tree/Tree":                         {9, 25},
		"sun/misc/Cleaner":                                 {6, 8},
		"sun/misc/Unsafe.theUnsafe:Lsun/misc/Unsafe;":      {6, 25},
		"sun/nio/ch/DirectBuffer":                          {6, 25},
		"jdk/incubator/vector/IntVector":                   {},
		"com/azul/tooling/Engine":                          {},
	} {
		for release := Oldest; release <= Newest; release++ {
			if actual := isDeclared(mustOpenJava(t, release), symbol); actual != (expected[0] <= release &&
				release <= expected[1]) {
				t.Errorf("Java %d has %s: %v", release, symbol, actual)
			}
		}
	}
}

func TestExportStatus(t *testing.T) {
	for _, test := range []struct {
		release       int
		class, module string
		expected      ExportStatus
	}{
		{8, "java/sql/Date", "", Supported},
		{8, "com/sun/net/httpserver/HttpServer", "", Supported},
		{8, "sun/misc/Unsafe", "", Internal},
		{8, "com/sun/org/apache/xerces/internal/parsers/DOMParser", "", Internal},
		{11, "jdk/internal/misc/Unsafe", "java.base", NotExported},
		{15, "sun/nio/ch/DirectBuffer", "java.base", Internal},
		{16, "sun/nio/ch/DirectBuffer", "java.base", NotExported},
		{16, "sun/misc/Unsafe", "jdk.unsupported", Internal},
		{19, "java/sql/Date", "java.sql", Supported},
	} {
		if c := mustOpenJava(t, test.release).FindClass(test.class); c.ExportStatus != test.expected ||
			c.Module != test.module {
			t.Errorf("%+v: got export status %d in module %q", test, c.ExportStatus, c.Module)
		}
	}
}

func TestProviders(t *testing.T) {
	for _, test := range []struct {
		release  int
		class    string
		expected Provider
	}{
		{8, "java/lang/Record", PlatformOnly},
		{8, "java/never/Was", PlatformOnly},
		{8, "javax/xml/catalog/Catalog", PlatformOnly},
		{8, "jdk/internal/misc/Unsafe", PlatformOnly},
		{11, "sun/misc/Cleaner", PlatformOnly},
		{11, "javax/xml/parsers/NeverWas", PlatformOnly},
		{11, "com/sun/xml/internal/bind/v2/ContextFactory", PlatformOnly},
		{17, "jdk/incubator/vector/IntVector", PlatformOnly},
		{17, "jdk/nashorn/api/scripting/JSObject", PlatformOnly},
		{8, "com/sun/tools/javac/Main", Unbundled},
		{8, "sun/tools/attach/HotSpotVirtualMachine", Unbundled},
		{8, "org/w3c/dom/ElementTraversal", Unbundled},
		{9, "javax/xml/bind/JAXB", Unbundled},
		{13, "javax/xml/bind/JAXB", Unbundled},
		{17, "javax/annotation/PostConstruct", Unbundled},
		{17, "org/omg/CORBA/ORB", Unbundled},
		{8, "sun/nio/fs/WindowsPath", UnknownProvider},
		{17, "com/apple/eawt/Application", UnknownProvider},
		{13, "jdk/nashorn/internal/runtime/Context", UnknownProvider},
		{13, "sun/nio/ch/OnlyInThisRelease", UnknownProvider},
		{6, "sun/misc/OnlyInThisRelease", UnknownProvider},
		{13, "sun/misc/NeverWas", PlatformOnly},
		{6, "javax/xml/ws/wsaddressing/W3CEndpointReference", Unbundled},
		{8, "javax/annotation/Nullable", ThirdParty},
		{8, "javax/xml/parsers/NeverWas", ThirdParty},
		{17, "javax/servlet/Servlet", ThirdParty},
		{17, "com/sun/jna/Native", ThirdParty},
		{17, "javafx/stage/Stage", ThirdParty},
		{17, "NoPackage", ThirdParty},
	} {
		p := mustOpenJava(t, test.release)
		if actual := p.GetProvider(test.class); actual != test.expected || p.FindClass(test.class) != nil {
			t.Errorf("%+v: got %d, and class %v", test, actual, p.FindClass(test.class) != nil)
		}
	}
}

func TestOwnsPackage(t *testing.T) {
	for pkg, first := range map[string]int{"java/never": 6, "javax/xml/parsers": 9, "sun/misc": 9,
		"javax/annotation": 99, "javax/xml/bind": 99, "": 99} {
		for release := Oldest; release <= Newest; release++ {
			if actual := mustOpenJava(t, release).OwnsPackage(pkg); actual != (release >= first) {
				t.Errorf("Java %d owns %q: %v", release, pkg, actual)
			}
		}
	}
}

func TestHistory(t *testing.T) {
	const base = "java.base"
	for _, test := range []struct {
		release  int
		symbol   string
		expected History
	}{
		{8, "java/lang/String.isBlank()Z", History{Added: 11, Module: base}},
		{8, "java/lang/String.isBlank()", History{Added: 11, Module: base}},
		{8, "java/lang/String.never()V", History{Module: base}},
		{8, "java/nio/ByteBuffer.flip()Ljava/nio/ByteBuffer;", History{Added: 9, Module: base}},
		{8, "java/nio/ByteBuffer.flip()Ljava/nio/Buffer;", History{Module: base}},
		{7, "java/lang/Integer.BYTES", History{Added: 8, Module: base}},
		{17, "java/util/List.removeLast()Ljava/lang/Object;", History{Added: 21, Module: base}},
		{17, "java/util/Stack.removeLast()Ljava/lang/Object;", History{Added: 21, Module: base}},
		{8, "java/util/ArrayList.of()Ljava/util/List;", History{Module: base}},
		{8, "java/io/FileNotFoundException.<init>(Ljava/lang/Throwable;)V", History{Module: base}},
		{8, "java/util/jar/Pack200", History{RemovedLaterIn: 14, Module: base}},
		{12, "java/util/jar/Pack200", History{Deprecated: 11, RemovedLaterIn: 14, Module: base}},
		{17, "java/util/jar/Pack200", History{Removed: 14, Module: base}},
		{17, "java/lang/Integer.<init>(I)V", History{Deprecated: 9, Module: base}},
		{17, "java/util/Date.getYear()I", History{Module: base}},
		{17, "sun/misc/Cleaner", History{Removed: 9, Module: "jdk.unsupported"}},
		{9, "javax/xml/bind/JAXB", History{Removed: 9, Module: "java.xml.bind", OptIn: true}},
		{17, "javax/xml/bind/JAXB", History{Removed: 11, Module: "java.xml.bind"}},
		{17, "jdk/incubator/vector/IntVector", History{Module: "jdk.incubator.vector", OptIn: true}},
		{17, "java/util/ArrayList.finalize()V", History{Deprecated: 9, Module: base}},
		{17, "java/util/List.finalize()V", History{Module: base}},
		{17, "org/acme/Widget", History{}},
	} {
		if actual := mustOpenJava(t, test.release).GetHistory(parseSymbol(test.symbol)); actual != test.expected {
			t.Errorf("Java %d, %s: got %+v, expected %+v", test.release, test.symbol, actual, test.expected)
		}
	}
}

// The class graph requires the supertypes of each platform class to exist.
func TestEachReleaseHasTheSupertypesOfItsClasses(t *testing.T) {
	for name := range getBuiltinIndex().ListNames() {
		for _, h := range getBuiltinIndex().FindClass(name).Headers {
			for _, super := range h.ListSupertypes() {
				absentVersions := h.Versions &^ getBuiltinIndex().FindClass(super).GetVersions()
				if absentVersions != 0 {
					t.Errorf("Java %d has %s but not %s", absentVersions.GetFirst(), name, super)
				}
			}
		}
	}
}
