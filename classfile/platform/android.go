package platform

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"tass/classfile"
	"tass/classfile/platform/internal/android"
	"tass/classfile/platform/internal/timeline"
	"tass/config"
)

// ErrNoMinAPI means that an API file describes many levels, and the target selects none.
var ErrNoMinAPI = errors.New("pass the lowest level to support as --min-api")

// androidPlatform is Android at one API level, with the classes that D8 adds for that level.
type androidPlatform struct {
	versionView
	packages     map[string]bool
	requirements android.Requirements
	library      android.DesugaredLibrary
}

func newAndroidPlatform(classes timeline.Source, level, last int) *androidPlatform {
	info := Info{Name: "Android " + strconv.Itoa(level), APILevel: level, LastLevel: last}
	return &androidPlatform{versionView: versionView{info, classes, level}, packages: collectPackages(classes)}
}

// parseAPIVersions returns the level t.MinAPI of the api-versions.xml file at path.
func parseAPIVersions(path, text string, t config.Target) (_ *androidPlatform, err error) {
	var library android.DesugaredLibrary
	if t.DesugarConfig != "" && t.MinAPI != 0 {
		if library, err = android.OpenDesugaredLibrary(t.DesugarConfig, t.MinAPI); err != nil {
			return nil, err
		}
	}
	api, err := android.Parse(text, library, t.MinAPI)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(api.Classes) == 0:
		return nil, fmt.Errorf("%s: no <class> element", path)
	case t.MinAPI == 0:
		return nil, fmt.Errorf("%s: the file describes API levels 1 to %d; %w", path, api.Newest, ErrNoMinAPI)
	case t.MinAPI < 1 || t.MinAPI > api.Newest:
		return nil, fmt.Errorf("%s: the file describes API levels 1 to %d, and --min-api is %d; "+
			"pass the file of a newer SDK", path, api.Newest, t.MinAPI)
	}
	p := newAndroidPlatform(api.Classes, t.MinAPI, api.Newest)
	p.requirements, p.library = api.Requirements, library
	return p, nil
}

// openAndroidJar prefers the api-versions.xml beside an android.jar, whose own classes
// describe only the newest level.
func openAndroidJar(path string, classes *timeline.Files, t config.Target) (Platform, error) {
	list := filepath.Join(filepath.Dir(path), "data", "api-versions.xml")
	data, err := readFile(list)
	if errors.Is(err, os.ErrNotExist) {
		level, err := android.ReadAPILevel(classes)
		if err != nil {
			return nil, err
		}
		return newSingleLevelAndroid(path, classes, level, t)
	} else if err != nil {
		return nil, err
	}
	p, err := parseAPIVersions(list, toUTF8(data), t)
	if err != nil {
		return nil, err
	}
	p.classes = android.CompleteFromJar(p.classes, classes)
	return p, nil
}

// newSingleLevelAndroid returns the platform of an android.jar or a signature, which has no history.
func newSingleLevelAndroid(path string, classes timeline.Source, level int, t config.Target) (Platform, error) {
	const advice = "pass an api-versions.xml, or a platform directory of the SDK that has data/api-versions.xml"
	switch {
	case t.MinAPI != 0 && t.MinAPI != level:
		return nil, fmt.Errorf("%s describes only API level %d, and --min-api is %d; %s", path, level, t.MinAPI, advice)
	case t.DesugarConfig != "":
		return nil, fmt.Errorf("%s describes only API level %d, and --desugar-config needs the later ones; %s",
			path, level, advice)
	}
	return newAndroidPlatform(classes, level, level), nil
}

// OwnsPackage is false because an app's dex files may define any class that the device lacks.
func (*androidPlatform) OwnsPackage(string) bool { return false }

func (d *androidPlatform) IsDesugared(class, name, descriptor string) bool {
	return android.IsDesugared(d.version, d.library, class, name, descriptor)
}

func (d *androidPlatform) GetHistory(class, name, descriptor string) History {
	h := computeHistory(d.classes, timeline.NewVersionsFrom(1), d.version, class, name, descriptor)
	if h.Added != 0 {
		h.Requirement = d.requirements.Find(d.classes, h.Added, class, name, descriptor)
	}
	// A change in a preview has no API level yet.
	if h.Added == timeline.MaxVersion {
		h.Added, h.Requirement.Level = 0, 0
	}
	h.RemovedLaterIn %= timeline.MaxVersion
	return h
}

func (d *androidPlatform) GetProvider(class string) Provider {
	pkg := classfile.GetPackage(class)
	known := d.classes.FindClass(class).GetVersions()
	switch {
	case isReservedPackage(pkg), known&timeline.NewVersionsFrom(d.version) != 0:
		return PlatformOnly
	case known != 0:
		return Unbundled // as Apache's HTTP client and android.test, which became libraries
	case d.packages[pkg] && hasAnyPrefix(class, "android/", "dalvik/") && !hasAnyPrefix(class, "android/test/"):
		return PlatformOnly
	case hasAnyPrefix(class, "sun/", "libcore/", "com/android/internal/"):
		return UnknownProvider // devices have some of these, but the SDK hides them
	case hasAnyPrefix(class, "javax/", "jdk/", "com/sun/") &&
		getBuiltinIndex().FindClass(class).GetVersions().Has(Newest):
		return PlatformOnly // a part of Java SE that Android never had
	}
	return ThirdParty
}
