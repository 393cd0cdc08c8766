package modulegraphs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"tass/classfile"
	ct "tass/classfile/classtest"
)

// form is how a generated archive is packaged and deployed.
type form int

const (
	explicitJar form = iota
	exploded
	multiReleaseJar
	automaticByFileName
	automaticByManifest
	onClassPath
)

// archive is a generated module, or an entry of the class path.
type archive struct {
	classfile.Module
	form     form
	path     string
	isInput  bool
	packages []string
	files    []ct.File
}

// deployment is a generated application with its JVM options.
type deployment struct {
	archives []*archive
	// The fields hold the values of the JVM options of the same names.
	addModules, addReads, addExports, addOpens []string
	// probes lists the classes whose static initializer has one reference to check.
	probes []string
}

// systemClasses has classes of modules that are always, sometimes and never resolved by service binding.
var systemClasses = []string{
	"java/util/ArrayList", "sun/nio/ch/DirectBuffer", "java/util/logging/Logger", "java/sql/Timestamp",
	"javax/sql/rowset/RowSetProvider", "java/net/http/HttpClient", "org/w3c/dom/Node", "sun/misc/Signal",
	"java/lang/instrument/ClassDefinition", "javax/script/ScriptEngine",
}

var systemModules = []string{
	"java.sql",
	"java.logging",
	"java.sql.rowset",
	"java.net.http",
	"java.se",
	"jdk.unsupported",
}

type generator struct {
	*rand.Rand
	deployment
}

func (g *generator) drawPercent(percent int) bool { return g.IntN(100) < percent }

func pickElement[T any](g *generator, elements []T) T { return elements[g.IntN(len(elements))] }

func generateDeployment(seed uint64) *deployment {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for i := range 3 + g.IntN(4) {
		g.archives = append(g.archives, g.declareArchive(i))
	}
	for i, a := range g.archives {
		g.addDirectives(a, g.archives[i+1:])
	}
	for _, a := range g.archives {
		g.addClasses(a)
		g.addMetadata(a)
	}
	g.addOptions()
	return &g.deployment
}

func (g *generator) declareArchive(index int) *archive {
	a := &archive{isInput: index == 0 || index == 1 && g.drawPercent(40)}
	a.form = pickElement(g, []form{
		explicitJar, explicitJar, explicitJar, exploded, multiReleaseJar, automaticByFileName, automaticByManifest,
		onClassPath,
	})
	a.Name = fmt.Sprint("lib.m", index)
	a.packages = []string{fmt.Sprintf("m%d/api", index), fmt.Sprintf("m%d/impl", index)}
	directory := pickElement(g, []string{"first", "second"})
	switch {
	case a.form == onClassPath:
		directory = "classpath"
	case a.isInput:
		directory = "inputs"
	case g.drawPercent(6):
		a.Name = pickElement(g, g.archives).Name
	}
	if index > 0 && g.drawPercent(6) {
		a.packages = append(a.packages, pickElement(g, []string{"m0/impl", "org/w3c/dom", "javax/sql", "java/custom"}))
	}
	a.path = fmt.Sprintf("%s/file%d.jar", directory, index)
	if a.form == exploded {
		a.path = strings.TrimSuffix(a.path, ".jar")
	}
	if a.form == automaticByFileName {
		version := pickElement(g, []string{"-1.", "-2.0-SNAPSHOT.", "-3.x."})
		if !a.isInput && g.drawPercent(10) {
			version = pickElement(g, []string{"_2.13-1.", "-native-1."})
		}
		name := strings.ReplaceAll(a.Name, ".", pickElement(g, []string{"-", "_", "..", "."}))
		a.path = fmt.Sprint(directory, "/", name, version, index, ".jar")
	}
	return a
}

func (g *generator) pickService() string { return pickElement(g, g.archives).packages[0] + "/Service" }

func (g *generator) addDirectives(a *archive, later []*archive) {
	a.IsOpen = g.drawPercent(10)
	a.Requires = []classfile.ModuleDependence{{Name: "java.base"}}
	addDependence := func(name string, percent int) {
		hasName := func(d classfile.ModuleDependence) bool { return d.Name == name }
		if g.drawPercent(percent) && name != a.Name && !slices.ContainsFunc(a.Requires, hasName) {
			a.Requires = append(a.Requires,
				classfile.ModuleDependence{Name: name, IsTransitive: g.drawPercent(40), IsStatic: g.drawPercent(20)})
		}
	}
	for _, other := range later {
		if other.form != onClassPath {
			addDependence(other.Name, 50)
		}
	}
	addDependence(pickElement(g, g.archives).Name, 6)
	addDependence("absent", 2)
	addDependence(pickElement(g, systemModules), 50)

	createGrants := func(percents ...int) (grants []classfile.PackageGrant) {
		for i, percent := range percents {
			grant := classfile.PackageGrant{Package: a.packages[i]}
			if g.drawPercent(25) {
				grant.Targets = []string{pickElement(g, g.archives).Name}
			}
			if g.drawPercent(percent) {
				grants = append(grants, grant)
			}
		}
		return grants
	}
	a.Exports = createGrants(90, 25)
	if g.drawPercent(1) {
		a.Exports = append(a.Exports, classfile.PackageGrant{Package: "absent"})
	}
	if !a.IsOpen {
		a.Opens = createGrants(10, 20)
	}
	if g.drawPercent(40) {
		a.Uses = []string{pickElement(g, []string{"java/lang/Runnable", a.packages[0] + "/Service", g.pickService()})}
	}
	if g.drawPercent(30) {
		service := pickElement(g, []string{"java/lang/Runnable", "java/lang/Runnable", g.pickService()})
		provider := a.packages[1] + "/Provider"
		if g.drawPercent(5) {
			provider = "absent/Provider"
		}
		a.Provides = []classfile.ServiceProvision{{Service: service, Providers: []string{provider}}}
	}
}

func (g *generator) addClasses(a *archive) {
	for _, pkg := range a.packages {
		a.files = append(a.files, ct.New(pkg+"/Type").ToFile(), ct.NewInterface(pkg+"/Service").ToFile())
	}
	if a.form != onClassPath && g.drawPercent(1) {
		a.files = append(a.files, ct.New("TopLevel").ToFile())
	}
	for i := 0; a.isInput && i < 30; i++ {
		probe := ct.New(fmt.Sprint(a.packages[0], "/Probe", i))
		target := pickElement(g, pickElement(g, g.archives).packages)
		loadClass := func(name string) []byte { return ct.EncodeValues(classfile.LdcW, probe.AddClassConstant(name)) }
		var code []byte
		switch g.IntN(6) {
		case 0:
			probe.SetSuperclass(target + "/Type")
		case 1:
			probe.SetInterfaces(target + "/Service")
		case 2:
			code = ct.EncodeValues(loadClass(pickElement(g, []string{"java/lang/Runnable", g.pickService()})),
				probe.EncodeMemberInstruction(classfile.InvokeStatic,
					"java/util/ServiceLoader.load(Ljava/lang/Class;)Ljava/util/ServiceLoader;"))
		case 3:
			code = loadClass(pickElement(g, systemClasses))
		default:
			code = loadClass(target + "/Type")
		}
		a.files = append(a.files, probe.AddMethod(classfile.Static, "<clinit>()V", code).ToFile())
		g.probes = append(g.probes, classfile.ToBinaryName(probe.Name))
	}
}

func (g *generator) addMetadata(a *archive) {
	switch a.form {
	case explicitJar, exploded:
		a.files = append(a.files, encodeDescriptor(a.Module).ToFile())
	case multiReleaseJar:
		a.files = append(a.files,
			ct.NewManifest("Multi-Release: true"), encodeDescriptor(a.Module).ToFileIn("META-INF/versions/9/"))
	case automaticByManifest:
		a.files = append(a.files, ct.NewManifest("Automatic-Module-Name: "+a.Name))
	}
	for _, p := range a.Provides {
		a.files = append(a.files, ct.NewTextFile(
			"META-INF/services/"+classfile.ToBinaryName(p.Service), classfile.ToBinaryName(p.Providers[0])))
	}
}

func (g *generator) addOptions() {
	pickTarget := func() string { return pickElement(g, []string{"ALL-UNNAMED", g.archives[0].Name}) }
	pickGrant := func() string {
		if g.drawPercent(25) {
			return "java.base/sun.nio.ch=" + pickTarget()
		}
		a := pickElement(g, g.archives)
		return a.Name + "/" + classfile.ToBinaryName(a.packages[1]) + "=" + pickTarget()
	}
	for _, option := range []struct {
		values *[]string
		value  string
	}{
		{&g.addModules, pickElement(g, []string{
			"ALL-MODULE-PATH", "ALL-DEFAULT", pickElement(g, systemModules), pickElement(g, g.archives).Name,
		})},
		{&g.addReads, "lib.m0=" + pickElement(g, []string{
			"ALL-UNNAMED", "java.logging", pickElement(g, g.archives).Name,
		})},
		{&g.addExports, pickGrant()},
		{&g.addOpens, pickGrant()},
	} {
		if g.drawPercent(35) {
			*option.values = []string{option.value}
		}
	}
}

func encodeDescriptor(m classfile.Module) *ct.Class {
	c := ct.New("module-info").SetRelease(9).SetFlags(0x8000).SetSuperclass("")
	addModule := func(name string) classfile.Index { return c.AddConstant(classfile.TagModule, c.AddUTF8(name)) }
	encodeGrants := func(grants []classfile.PackageGrant) []byte {
		return encodeEach(grants, func(grant classfile.PackageGrant) []any {
			return []any{
				c.AddConstant(classfile.TagPackage, c.AddUTF8(grant.Package)), 0,
				encodeEach(grant.Targets, func(name string) []any { return []any{addModule(name)} }),
			}
		})
	}
	return c.AddAttribute("Module", addModule(m.Name), encodeFlag(m.IsOpen, 0x20), 0,
		encodeEach(m.Requires, func(d classfile.ModuleDependence) []any {
			return []any{addModule(d.Name), encodeFlag(d.IsTransitive, 0x20) | encodeFlag(d.IsStatic, 0x40), 0}
		}),
		encodeGrants(m.Exports), encodeGrants(m.Opens), c.EncodeClassList(m.Uses...),
		encodeEach(m.Provides, func(p classfile.ServiceProvision) []any {
			return []any{c.AddClassConstant(p.Service), c.EncodeClassList(p.Providers...)}
		}))
}

func encodeFlag(isSet bool, flag int) int {
	if isSet {
		return flag
	}
	return 0
}

func encodeEach[T any](elements []T, listValues func(T) []any) []byte {
	var encoded [][]byte
	for _, element := range elements {
		encoded = append(encoded, ct.EncodeValues(listValues(element)...))
	}
	return ct.EncodeList(encoded...)
}
