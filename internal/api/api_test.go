package api_test

import (
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	"tass/classfile/classtest"
	"tass/config"
	"tass/driver"
	"tass/internal/api"
)

const public = classfile.Public

// newClass returns a class with public methods.
func newClass(name string, methods ...string) *classtest.Class {
	c := classtest.New(name)
	for _, method := range methods {
		c.AddMethod(public, method)
	}
	return c
}

func toFiles(classes ...*classtest.Class) (files []classtest.File) {
	for _, c := range classes {
		files = append(files, c.ToFile())
	}
	return files
}

// newModule returns the classes p.A and q.B, with a descriptor.
func newModule(name string, requiresFlags int, exports ...string) []classtest.File {
	const moduleFlag = 0x8000
	c := classtest.New("module-info").SetRelease(9).SetFlags(moduleFlag).SetSuperclass("")
	addModule := func(name string) classfile.Index { return c.AddConstant(classfile.TagModule, c.AddUTF8(name)) }
	var grants [][]byte
	for _, name := range exports {
		grants = append(grants, classtest.EncodeValues(c.AddConstant(classfile.TagPackage, c.AddUTF8(name)), 0, 0))
	}
	requires := classtest.EncodeList(classtest.EncodeValues(addModule("java.base"), 0, 0),
		classtest.EncodeValues(addModule("java.sql"), requiresFlags, 0))
	c.AddAttribute("Module", addModule(name), 0, 0, requires, classtest.EncodeList(grants...), 0, 0, 0)
	return toFiles(c, newClass("p/A"), newClass("q/B"))
}

// addMetadata adds kotlin.Metadata for a class.
func addMetadata(c *classtest.Class, message string, names ...string) *classtest.Class {
	encodeElement := func(name string, values ...string) []byte {
		var items [][]byte
		for _, value := range values {
			items = append(items, classtest.EncodeValues("s", c.AddUTF8(classfile.EncodeModifiedUTF8(value))))
		}
		return classtest.EncodeValues(c.AddUTF8(name), "[", classtest.EncodeList(items...))
	}
	kind := classtest.EncodeValues(c.AddUTF8("k"), "I", c.AddConstant(classfile.TagInteger, classtest.U4(1)))
	return c.AddAttribute("RuntimeVisibleAnnotations", 1, c.AddUTF8("Lkotlin/Metadata;"),
		classtest.EncodeList(kind, encodeElement("d1", "\x00\x00"+message), encodeElement("d2", names...)))
}

func newKotlinClasses() []classtest.File {
	const internalClass = "\x08\x00"
	// Three functions: internal with the names 0 and 1, and public with the name 2.
	const functions = "\x4a\x04\x10\x00\x48\x00" + "\x4a\x04\x10\x01\x48\x00" + "\x4a\x02\x10\x02"
	c := newClass("p/A", "hidden()V", "visible()V")
	c.AddMember(public|classfile.Native, "published()V",
		c.EncodeAttribute("RuntimeInvisibleAnnotations", 1, c.AddUTF8("Lkotlin/PublishedApi;"), 0))
	return toFiles(addMetadata(c, functions, "hidden", "published", "visible"),
		addMetadata(newClass("p/Internal"), internalClass))
}

// newHidingClasses returns p.A, whose superclass has a private method with the signature of one of p.I.
func newHidingClasses(methodFlags classfile.Flags, interfaces ...string) []classtest.File {
	return toFiles(classtest.New("p/Base").AddMethod(classfile.Private, "m()V"),
		classtest.NewInterface("p/I").AddMethod(public|methodFlags, "m()V"),
		newClass("p/A", "<init>()V").SetFlags(public|classfile.Abstract).SetSuperclass("p/Base").
			SetInterfaces(interfaces...))
}

func TestCompareReportsChanges(t *testing.T) {
	const transitive = 0x20
	multiRelease := classtest.NewManifest("Multi-Release: true")
	for name, test := range map[string]struct {
		old, new, dependency []classtest.File
		releases             []int
		increment            string
		expected             []string
	}{
		"addition": {old: toFiles(newClass("p/A")), new: toFiles(newClass("p/A", "m()V")), increment: "minor"},
		"private method before an abstract one": {
			old: newHidingClasses(classfile.Abstract, "p/I"), new: newHidingClasses(classfile.Abstract, "p/I"),
			increment: "patch",
		},
		"private method before a new default": {
			old: newHidingClasses(0), new: newHidingClasses(0, "p/I"),
			increment: "minor", expected: []string{"warning default-method-hidden p.A.m()"},
		},
		"empty jar": {
			old: toFiles(newClass("p/A")), new: []classtest.File{classtest.NewManifest()},
			increment: "major", expected: []string{"error class-removed p.A"},
		},
		"class version": {
			old: toFiles(newClass("p/A")), new: toFiles(newClass("p/A").SetRelease(11)),
			increment: "major", expected: []string{"error class-version-raised p.A"},
		},
		"class version that the target loads": {
			old: toFiles(newClass("p/A")), new: toFiles(newClass("p/A").SetRelease(11)),
			releases: []int{17}, increment: "patch",
		},
		"multi-release variant": {
			old: toFiles(newClass("p/A", "m()V")),
			new: append(toFiles(newClass("p/A", "m()V")), multiRelease,
				newClass("p/A").ToFileIn("META-INF/versions/17/")),
			increment: "major", expected: []string{"error method-removed p.A.m()"},
		},
		"unknown supertype": {
			old: toFiles(newClass("p/A", "m()V")), new: toFiles(newClass("p/A").SetSuperclass("lib/Base")),
			increment: "undetermined", expected: []string{"warning method-removed p.A.m()"},
		},
		"member moved to a dependency": {
			old: toFiles(newClass("p/A", "m()V")), new: toFiles(newClass("p/A").SetSuperclass("lib/Base")),
			dependency: toFiles(newClass("lib/Base", "m()V")), increment: "minor",
		},
		"supertype of a dependency removed": {
			old: toFiles(newClass("p/A").SetSuperclass("lib/Base")), new: toFiles(newClass("p/A")),
			dependency: toFiles(newClass("lib/Base", "m()V")),
			increment:  "major", expected: []string{"error method-removed p.A.m()", "error supertype-removed p.A"},
		},
		"supertype missing from the class path": {
			old: toFiles(newClass("p/A")), new: toFiles(newClass("p/A").SetSuperclass("lib/Absent")),
			dependency: toFiles(newClass("lib/Base")),
			increment:  "major", expected: []string{"error class-unloadable p.A"},
		},
		"unexported package removed": {
			old: newModule("m", 0, "p"), new: newModule("m", 0, "p")[:2], increment: "patch",
		},
		"module": {
			old: newModule("m", transitive, "p", "q"), new: newModule("n", 0, "p"), increment: "major",
			expected: []string{
				"error module-renamed m", "error package-not-exported q", "error transitive-dependence-removed m",
			},
		},
		"Kotlin": {
			old: newKotlinClasses(), new: toFiles(newClass("p/A")), increment: "major",
			expected: []string{"error method-removed p.A.published()", "error method-removed p.A.visible()"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			classtest.ChdirToFixture(t, classtest.NewZip("old.jar", test.old...),
				classtest.NewZip("new.jar", test.new...), classtest.NewZip("lib.jar", test.dependency...))
			createConfig := func(input string) *config.Config {
				cfg := &config.Config{Inputs: []string{input}, Target: config.Target{Releases: test.releases}}
				if test.dependency != nil {
					cfg.Classpath, cfg.Complete = []string{"lib.jar"}, true
				}
				return cfg
			}
			r, err := api.Compare(
				t.Context(),
				driver.Job{Config: createConfig("new.jar")},
				createConfig("old.jar"),
				nil,
			)
			if err != nil {
				t.Fatal(err)
			}
			var actual []string
			for _, f := range r.Findings {
				actual = append(actual, strings.TrimSpace(f.Severity.String()+" "+f.Kind+" "+f.Symbol))
			}
			slices.Sort(actual)
			if !slices.Equal(actual, test.expected) || r.Summary.Increment != test.increment {
				t.Errorf(
					"got %q and %s, expected %q and %s",
					actual,
					r.Summary.Increment,
					test.expected,
					test.increment,
				)
			}
		})
	}
}
