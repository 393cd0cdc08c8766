package platform

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	"tass/config"
	"tass/internal/devtools/testenv"
)

// encodeStub returns a public class file with a constant field named LEVEL.
func encodeStub(name string, level uint16) []byte {
	data := []byte("\xCA\xFE\xBA\xBE\x00\x00\x00\x2F\x00\x09")
	for _, text := range []string{name, classfile.Object, "LEVEL", "I", "ConstantValue"} {
		data = append(binary.BigEndian.AppendUint16(append(data, 1), uint16(len(text))), text...)
	}
	data = binary.BigEndian.AppendUint16(append(data, 7, 0, 1, 7, 0, 2, 3, 0, 0), level)
	super := uint16(7)
	if name == classfile.Object {
		super = 0
	}
	data, _ = binary.Append(data, binary.BigEndian, []uint16{1, 6, super, 0, 1, 0x19, 3, 4, 1, 5, 0, 2, 8, 0, 0})
	return data
}

func mustWriteFile(t testing.TB, path string, data []byte) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeTempFile(t testing.TB, name string, data []byte) string {
	t.Helper()
	return mustWriteFile(t, filepath.Join(t.TempDir(), name), data)
}

func writeStubJar(t *testing.T, name string, classes ...string) string {
	t.Helper()
	var data bytes.Buffer
	z := zip.NewWriter(&data)
	for _, class := range classes {
		w, _ := z.Create(class + ".class")
		_, _ = w.Write(encodeStub(class, 23))
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return writeTempFile(t, name, data.Bytes())
}

func compressGzip(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func assertProviders(t *testing.T, p Platform, expected map[string]Provider) {
	t.Helper()
	for class, provider := range expected {
		if actual := p.GetProvider(class); actual != provider || p.FindClass(class) != nil {
			t.Errorf("%s: %s has provider %d, expected it to be absent with provider %d", p.GetInfo().Name, class,
				actual, provider)
		}
	}
}

func TestStubsInJarOrDirectory(t *testing.T) {
	directory := filepath.Join(t.TempDir(), "toy")
	mustWriteFile(t, filepath.Join(directory, "java/lang/Object.class"), encodeStub(classfile.Object, 0))
	mustWriteFile(t, filepath.Join(directory, "toy/Top.class"), encodeStub("toy/Top", 0))
	zip := writeStubJar(t, "toy", classfile.Object, "toy/Top")
	for _, path := range []string{directory + string(filepath.Separator), zip,
		filepath.Dir(writeStubJar(t, "toy.jar", classfile.Object, "toy/Top"))} {
		p := mustOpen(t, newFileTarget(path))
		expected := &Class{Name: "toy/Top", Super: classfile.Object, Flags: classfile.Public, Partial: true,
			Members: []Member{{"LEVEL", "I", classfile.Public | classfile.Static | classfile.Final}}}
		if actual := p.FindClass("toy/Top"); !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: got %+v", path, actual)
		}
		if actual := slices.Sorted(p.ListClasses()); !slices.Equal(actual, []string{classfile.Object, "toy/Top"}) {
			t.Errorf("%s: got %v", path, actual)
		}
		assertProviders(t, p, map[string]Provider{"java/util/List": PlatformOnly, "toy/Ball": PlatformOnly,
			"toy/deep/Ball": ThirdParty, "javax/tv/Xlet": ThirdParty})
	}
}

func TestPackageListAndClassVersion(t *testing.T) {
	p := mustOpen(t, config.Target{
		Platform:         []string{writeStubJar(t, "toy.zip", classfile.Object, "extra/Top")},
		PlatformPackages: "testdata/packages.txt",
		MaxClassVersion:  config.ClassVersion{Major: 47},
	})
	if expected := (Info{Name: "toy.zip", MaxVersion: classfile.Version{Major: 47}}); p.GetInfo() != expected {
		t.Errorf("got %+v", p.GetInfo())
	}
	assertProviders(t, p, map[string]Provider{"java/util/List": PlatformOnly, "toy/deep/Ball": PlatformOnly,
		"toys/Ball": ThirdParty, "extra/Ball": ThirdParty})
}

func TestStubsOverEachRelease(t *testing.T) {
	platforms, err := Open(config.Target{Platform: []string{writeStubJar(t, "toy.jar", "toy/Top",
		"javax/xml/bind/JAXB")}, Releases: []int{8, 17}})
	if err != nil || len(platforms) != 2 {
		t.Fatal(platforms, err)
	}
	for i, name := range []string{"toy.jar + Java 8", "toy.jar + Java 17"} {
		p := platforms[i]
		if p.GetInfo().Name != name || p.GetInfo().MaxVersion != classfile.GetVersion(p.GetInfo().Release) {
			t.Errorf("got %+v", p.GetInfo())
		}
		if !isDeclared(p, "javax/xml/bind/JAXB.LEVEL:I") || !isDeclared(p, "java/util/List") ||
			p.GetHistory("javax/xml/bind/JAXB", "", "") != (History{}) {
			t.Errorf("%s: the stubs do not take precedence", name)
		}
		assertProviders(t, p, map[string]Provider{"toy/Ball": PlatformOnly, "java/util/SequencedSet": PlatformOnly,
			"org/acme/Widget": ThirdParty})
		if actual := p.GetHistory(parseSymbol("java/util/List.removeLast()")).Added; actual != 21 {
			t.Errorf("%s: added in %d", name, actual)
		}
	}
}

func TestMalformedStubIsAnError(t *testing.T) {
	for expected, data := range map[string][]byte{"truncated": encodeStub("toy/Top", 0)[:40],
		`declares "toy.Ball"`: encodeStub("toy/Ball", 0)} {
		directory := t.TempDir()
		mustWriteFile(t, filepath.Join(directory, "toy/Top.class"), data)
		p := mustOpen(t, config.Target{Platform: []string{directory}, Releases: []int{8}})
		if p.FindClass("toy/Top") != nil || p.Err() == nil || !strings.Contains(p.Err().Error(), expected) ||
			!strings.Contains(p.Err().Error(), directory) {
			t.Errorf("got %v, expected %s", p.Err(), expected)
		}
	}
}

func TestOpenErrors(t *testing.T) {
	const levels = "testdata/api-versions.xml"
	signature := mustReadFile(t, "testdata/toy.signature")
	android := writeStubJar(t, "android.jar", classfile.Object, "android/os/Build$VERSION_CODES")
	for expected, target := range map[string]config.Target{
		"no platform specified":            {},
		"absent.jar":                       newFileTarget("absent.jar"),
		"part.jar has no java.lang.Object": newFileTarget(writeStubJar(t, "part.jar", "toy/Top")),
		"no class files":                   newFileTarget(t.TempDir()),
		"notes.txt: not a jar":             newFileTarget(writeTempFile(t, "notes.txt", []byte("hello"))),
		"cut.signature: cannot read the file": newFileTarget(writeTempFile(t, "cut.signature",
			signature[:len(signature)/2])),
		"empty.signature: not an Animal Sniffer": newFileTarget(writeTempFile(t, "empty.signature", nil)),
		"bomb.gz: content exceeds the limit": newFileTarget(writeTempFile(t, "bomb.gz",
			bytes.Repeat(compressGzip(make([]byte, 1<<20)), 200))),
		"pom.xml: line 1: unexpected element": newFileTarget(writeTempFile(t, "pom.xml", []byte("<project/>"))),
		"cut.xml: XML syntax error on line": newFileTarget(writeTempFile(t, "cut.xml",
			mustReadFile(t, levels)[:500])),
		"modules: not a jimage": newFileTarget(filepath.Dir(filepath.Dir(writeTempFile(t,
			"lib/modules", []byte("hello"))))),
		"pass the lowest":                     newFileTarget(levels),
		"levels 1 to 37, and --min-api is 38": {Platform: []string{levels}, MinAPI: 38},
		`platforms "Android 21" and "Java 8"`: {Platform: []string{levels}, MinAPI: 21, Releases: []int{8}},
		`platforms "core.jar" and "Java 8"`: {Platform: []string{writeStubJar(t, "core.jar", classfile.Object)},
			Releases: []int{8}},
		"not a platform, but contains one": newFileTarget(filepath.Join(writeTempFile(t, "jdk/lib/modules", nil),
			"../../..")),
		"android-35": newFileTarget(filepath.Join(writeTempFile(t,
			"platforms/android-35/android.jar", mustReadFile(t, android)), "../../..")),
		"--min-api is for Android":    {Releases: []int{8}, MinAPI: 21},
		"describes only API level 23": {Platform: []string{android}, MinAPI: 21},
		`list.txt: line 2: "java., toy." is not`: {Releases: []int{8},
			PlatformPackages: writeTempFile(t, "list.txt", []byte("\njava., toy."))},
		"list.txt: no package prefix": {Releases: []int{8},
			PlatformPackages: writeTempFile(t, "list.txt", []byte("# nothing"))},
	} {
		if _, err := Open(target); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

// toy.signature is what Animal Sniffer 1.16 wrote for three synthetic classes.
func TestSignature(t *testing.T) {
	p := mustOpen(t, newFileTarget("testdata/toy.signature"))
	const unknownFlags = classfile.FlagsUnknown | classfile.Public
	expected := &Class{Name: "toy/Top", Super: classfile.Object, Interfaces: []string{"toy/Humming"},
		Flags: unknownFlags, Partial: true,
		Members: []Member{{"<init>", "()V", unknownFlags}, {"count", "I", unknownFlags},
			{"spin", "(I)Ltoy/Top;", unknownFlags}, {"turns", "[J", unknownFlags}}}
	if actual := p.FindClass("toy/Top"); !reflect.DeepEqual(actual, expected) {
		t.Errorf("got %+v", actual)
	}
	assertProviders(t, p, map[string]Provider{"java/util/List": PlatformOnly, "toy/Ball": PlatformOnly,
		"org/acme/Widget": ThirdParty})
}

// The counts are those that Java's own deserialization and an XML parser give.
func TestPublishedSamples(t *testing.T) {
	// StringBuffer, StringBuilder, CookieSyncManager and KeySetView also declare the members of a hidden superclass.
	const hiddenMemberCount = 19 + 19 + 8 + 1
	for _, test := range []struct {
		file                     string
		minAPI, classes, members int
		has, lacks               string
	}{
		{"java16-1.1.signature", 0, 6541, 78384, "java/lang/String.isEmpty()Z", "java/util/Objects"},
		{"java17-1.0.signature", 0, 7129, 88222, "java/lang/Integer.MAX_VALUE:I", "java/util/Optional"},
		{"bdj/bdj.signature", 0, 1100, 9526, "java/awt/Graphics.draw3DRect(IIIIZ)V", "java/applet/Applet"},
		{"api-versions.xml.gz", 25, 4268, 33820 + 20603 + hiddenMemberCount,
			"android/os/Build.SERIAL", "java/time/Instant"},
	} {
		p := mustOpen(t, config.Target{Platform: []string{testenv.RequireSharedFile(t, "samples/"+test.file)},
			MinAPI: test.minAPI})
		classes, members := 0, 0
		for name := range p.ListClasses() {
			classes++
			members += len(p.FindClass(name).Members)
		}
		if classes != test.classes || members != test.members || !isDeclared(p, test.has) || isDeclared(p, test.lacks) {
			t.Errorf("%s: got %d classes and %d members; has %v, lacks %v", test.file, classes, members,
				isDeclared(p, test.has), !isDeclared(p, test.lacks))
		}
		assertProviders(t, p, map[string]Provider{"javax/annotation/Nullable": ThirdParty})
	}
}

func TestPackageListEncodings(t *testing.T) {
	for _, text := range []string{
		"java.\njavax.tv.", "\xEF\xBB\xBFjava.\r\n\r\n  javax.tv.\t\r\n", "java.\rjavax.tv.\r",
		"java.* # core\njavax/tv/**\n",
		"\xFF\xFE" + strings.Join(strings.Split("java.\njavax.tv.\n", ""), "\x00") + "\x00",
	} {
		if actual, err := ReadPackages(writeTempFile(t, "packages.txt", []byte(text))); !slices.Equal(actual,
			[]string{"java/", "javax/tv/"}) {
			t.Errorf("%q: got %q, %v", text, actual, err)
		}
	}
}

func FuzzPackages(f *testing.F) {
	f.Add(string(mustReadFile(f, "testdata/packages.txt")))
	f.Fuzz(func(t *testing.T, text string) {
		if prefixes, err := parsePackages(text); err == nil && (len(prefixes) == 0 || slices.Contains(prefixes, "")) {
			t.Errorf("got %q, which matches no class or all", prefixes)
		}
	})
}
