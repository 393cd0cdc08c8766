package platform

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	"tass/classfile/platform/apilevel"
	"tass/classfile/platform/internal/android"
	"tass/classfile/platform/internal/timeline"
	"tass/config"
	"tass/internal/devtools/testenv"
)

func openTestAndroid(t *testing.T, level int) Platform {
	t.Helper()
	return mustOpen(t, config.Target{Platform: []string{"testdata/api-versions.xml"}, MinAPI: level})
}

func TestAndroidSupertypesChangeWithTheLevel(t *testing.T) {
	for level, expected := range map[int][]string{
		4:  {classfile.Object},
		5:  {classfile.Object, "android/toy/Humming"},
		9:  {"android/toy/Base", "android/toy/Humming"},
		20: {"android/toy/Base"},
	} {
		c := openTestAndroid(t, level).FindClass("android/toy/Top")
		if actual := append([]string{c.Super}, c.Interfaces...); !slices.Equal(actual, expected) ||
			!c.Flags.HasAny(classfile.FlagsUnknown) {
			t.Errorf("level %d: got %+v", level, c)
		}
	}
}

func TestAndroidHistory(t *testing.T) {
	for _, test := range []struct {
		level    int
		symbol   string
		expected History
	}{
		{8, "android/toy/Base", History{Added: 9}},
		{8, "android/toy/Top.spin(I)V", History{Added: 9}},
		{8, "android/toy/Top.COLOUR:I", History{Added: 21}},
		{21, "android/toy/Top.hum()V", History{Removed: 20}},
		{21, "android/toy/Top.stop()V", History{Deprecated: 11, RemovedLaterIn: 23}},
		{36, "android/toy/Top.wobble()V", History{Added: 37}},
		{36, "android/toy/Top", History{Deprecated: 30}},
		{36, "android/toy/Future", History{Added: 37}},
		{36, "android/toy/Preview", History{}},
		{36, "android/toy/Top.hashCode()I", History{}},
	} {
		actual := openTestAndroid(t, test.level).GetHistory(parseSymbol(test.symbol))
		if actual.Requirement = (apilevel.Requirement{}); actual != test.expected {
			t.Errorf("%+v: got %+v", test, actual)
		}
	}
}

func TestAndroidRequirements(t *testing.T) {
	p := openTestAndroid(t, 21)
	for symbol, expected := range map[string]apilevel.Requirement{
		"android/toy/Top.wobble()V":      {Level: apilevel.New(36, 1), Extensions: "30:20"},
		"android/toy/Top.wobble()":       {Level: apilevel.New(36, 1), Extensions: "30:20"},
		"android/toy/Future":             {Level: apilevel.New(37, 0)},
		"android/toy/Modular":            {Level: apilevel.New(33, 0), Extensions: "30:2,31:2"},
		"android/toy/Modular.first()V":   {Level: apilevel.New(33, 0), Extensions: "30:2,31:2"},
		"android/toy/Modular.hashCode()": {Level: apilevel.New(33, 0), Extensions: "30:2,31:2"},
		"android/toy/Modular.later()V":   {Level: apilevel.New(34, 0)},
		"android/toy/Modular.BUILT_IN:I": {Level: apilevel.New(33, 0)},
		"android/toy/Modular.early()V":   {Extensions: "30:9"},
		"android/toy/Preview":            {},
		"android/toy/Top":                {},
	} {
		if actual := p.GetHistory(parseSymbol(symbol)).Requirement; actual != expected {
			t.Errorf("%s: got %#v, expected %#v", symbol, actual, expected)
		}
	}
}

func TestAndroidProviders(t *testing.T) {
	assertProviders(t, openTestAndroid(t, 23), map[string]Provider{
		"android/toy/Future": PlatformOnly, "android/toy/Preview": PlatformOnly, "android/toy/Unlisted": PlatformOnly,
		"java/time/Instant": PlatformOnly, "javax/naming/Name": PlatformOnly,
		"org/apache/toy/Client": Unbundled, "sun/misc/Unsafe": UnknownProvider,
		"android/support/v4/Fragment": ThirdParty, "org/apache/toy/Server": ThirdParty,
		"javax/inject/Provider": ThirdParty,
	})
}

func TestAndroidJar(t *testing.T) {
	path := writeStubJar(t, "android.jar", classfile.Object, "android/os/Build$VERSION_CODES")
	if p := mustOpen(t, newFileTarget(path)); p.GetInfo() != (Info{Name: "Android 23", APILevel: 23, LastLevel: 23}) ||
		!p.IsDesugared("java/lang/Record", "", "") {
		t.Errorf("without api-versions.xml: got %+v", p.GetInfo())
	}
	mustWriteFile(t, filepath.Join(filepath.Dir(path), "data", "api-versions.xml"),
		compressGzip(mustReadFile(t, "testdata/api-versions.xml")))
	if p := mustOpen(t, config.Target{Platform: []string{filepath.Dir(path)}, MinAPI: 9}); p.GetInfo().APILevel != 9 ||
		!isDeclared(p, "android/toy/Base") {
		t.Errorf("with api-versions.xml: got %+v", p.GetInfo())
	}
}

// openSampleAndroid opens the API file of level 29, the first without hidden superclasses.
func openSampleAndroid(t *testing.T, level int) Platform {
	t.Helper()
	path := testenv.RequireSharedFile(t, "samples/android/api-versions-29.xml.gz")
	return mustOpen(t, config.Target{Platform: []string{path}, MinAPI: level})
}

// readSampleList returns the lines of a list of members, as "class.name(descriptor)" or "class.name:I".
func readSampleList(t *testing.T, name string) (symbols []string) {
	t.Helper()
	for line := range strings.FieldsSeq(testenv.ReadText(t, testenv.RequireSharedFile(t, "samples/android/"+name))) {
		if !strings.Contains(line, "(") {
			line += ":I"
		}
		symbols = append(symbols, strings.Replace(line, "#", ".", 1))
	}
	return symbols
}

// canResolve reports whether the target level of an Android platform has a class, or a member that it may inherit.
func canResolve(p Platform, symbol string) bool {
	class, name, descriptor := parseSymbol(symbol)
	device, _ := p.(*androidPlatform)
	if name == "" {
		return p.FindClass(class) != nil
	}
	return timeline.ComputeMemberSpan(device.classes, class, name, descriptor).Versions.Has(device.version)
}

func TestMembersOfHiddenSuperclassesResolve(t *testing.T) {
	path := writeTempFile(t, "api-versions.xml", []byte(`<api version="4"><class name="java/lang/Object"/>
		<class name="java/lang/StringBuilder"/><class name="android/nfc/tech/NfcA" since="10"/>
		<class name="android/nfc/tech/TagTechnology" since="10"><method name="connect()V"/></class></api>`))
	p := mustOpen(t, config.Target{Platform: []string{path}, MinAPI: 10})
	for symbol, expected := range map[string]bool{
		"java/lang/StringBuilder.setLength(I)V": true, "android/nfc/tech/NfcA.connect()V": true,
		"java/lang/StringBuilder.setWidth(I)V": false,
	} {
		if canResolve(p, symbol) != expected {
			t.Errorf("%s: expected canResolve = %v", symbol, expected)
		}
	}
	t.Run("Sample", func(t *testing.T) {
		p := openSampleAndroid(t, 29)
		for _, symbol := range readSampleList(t, "members-inherited-from-hidden-superclasses.txt") {
			if !canResolve(p, symbol) {
				t.Errorf("%s does not resolve", symbol)
			}
		}
	})
}

func TestAndroidJarSuppliesUnlistedMembers(t *testing.T) {
	path := writeStubJar(t, "android.jar", classfile.Object, "android/os/Build$VERSION_CODES")
	for members, expected := range map[string]bool{"": true, `<field name="LEVEL" since="26"/>`: false} {
		mustWriteFile(t, filepath.Join(filepath.Dir(path), "data", "api-versions.xml"),
			[]byte(`<api><class name="java/lang/Object" deprecated="30">`+members+`</class></api>`))
		p := mustOpen(t, config.Target{Platform: []string{path}, MinAPI: 21})
		if canResolve(p, "java/lang/Object.LEVEL:I") != expected {
			t.Errorf("with the members %q: expected canResolve = %v", members, expected)
		}
	}
}

func TestAndroidSignatureIsAndroid(t *testing.T) {
	classes := timeline.Map{classfile.Object: {}, "android/os/Build$VERSION_CODES": {Members: []timeline.Member{
		{Name: "CUR_DEVELOPMENT"}, {Name: "KITKAT_WATCH"}, {Name: "L"}, {Name: "LOLLIPOP"},
	}}}
	if level := android.FindSignatureLevel(classes); level != 21 {
		t.Errorf("got level %d, expected 21", level)
	}
}
