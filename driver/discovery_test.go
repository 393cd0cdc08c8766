package driver_test

import (
	"testing"

	"tass/classfile"
	ct "tass/classfile/classtest"
)

func TestDiscoveredClassesAreChecked(t *testing.T) {
	plugin := ct.New("p/Plugin")
	plugin.AddAttribute("RuntimeVisibleAnnotations", 1, plugin.AddUTF8("Lp/Marker;"), 0)
	plugin.AddMethod(
		classfile.Public,
		"<init>()V",
		plugin.EncodeMemberInstruction(classfile.InvokeStatic, "q/Absent.run()V"),
	)
	const sisuFinder = "org/eclipse/sisu/space/IndexedClassFinder"
	ct.ChdirToFixture(t, ct.NewJar("app.jar", ct.New("Main").SetSuperclass("p/Used")),
		ct.NewJar("sisu-app.jar", ct.New("Main").SetSuperclass(sisuFinder)),
		ct.NewZip("l.jar", plugin.ToFile(), ct.New("p/Used").ToFile(), ct.New(sisuFinder).ToFile(),
			ct.NewTextFile("META-INF/sisu/javax.inject.Named", "p.Plugin\n"),
			ct.NewTextFile("plugins.txt", "\uFEFF p.Plugin # comment\r\np.Removed\r\n"),
			ct.NewTextFile("plugins.xml", "<a><b><class> p.Plugin </class></b><other>p.Used</other></a>")))
	const rule = "inputs = ['app.jar']\n[[discovery]]\n"
	for settings, expectedErrorCount := range map[string]int{
		"inputs = ['app.jar']":      0,
		"inputs = ['sisu-app.jar']": 1,

		rule + "resource = 'plugins.txt'":                       1,
		rule + "resource = 'plugins.txt'\ntrigger = 'p.Used'":   1,
		rule + "resource = 'plugins.txt'\ntrigger = 'p.Plugin'": 0,
		rule + "resource = 'plugins.xml'\nelement = 'class'":    1,
		rule + "resource = 'plugins.xml'\nelement = 'other'":    0,
		rule + "annotation = 'p.Marker'":                        1,
		rule + "annotation = 'q.Absent'":                        0,
	} {
		r := runCheck(t, createJob(t, "release = 17\nclasspath = ['l.jar']\n"+settings))
		if r.Summary.Errors != expectedErrorCount {
			t.Errorf("%q: got %d errors, expected %d", settings, r.Summary.Errors, expectedErrorCount)
		}
	}
}

func TestSpringBootJarNeedsNoFlag(t *testing.T) {
	main := ct.New("p/Main")
	main.AddMethod(classfile.Public|classfile.Static, "main([Ljava/lang/String;)V",
		main.EncodeMemberInstruction(classfile.InvokeStatic, "q/Absent.run()V"))
	const launcherPackage = "org/springframework/boot/loader/launch/"
	for launcher, expectedErrorCount := range map[string]int{"JarLauncher": 1, "PropertiesLauncher": 0} {
		ct.ChdirToFixture(t, ct.NewZip(
			"app.jar",
			ct.NewManifest("Main-Class: "+classfile.ToBinaryName(launcherPackage+launcher), "Start-Class: p.Main"),
			ct.New(launcherPackage+launcher).ToFile(),
			ct.New(launcherPackage+"Provider").ToFile(),
			ct.NewTextFile("META-INF/services/java.nio.file.spi.FileSystemProvider",
				classfile.ToBinaryName(launcherPackage+"Provider")),
			ct.New("p/Other").
				ToFileIn("BOOT-INF/classes/"),
			ct.NewJar("BOOT-INF/lib/main.jar", main).DisableCompression(),
		))
		r := runCheck(t, createJob(t, "release = 17\ninputs = ['app.jar']"))
		if len(r.Findings) != expectedErrorCount || r.Summary.Errors != expectedErrorCount {
			t.Errorf("%s: got the findings %v, expected %d errors", launcher, r.Findings, expectedErrorCount)
		}
	}
}
