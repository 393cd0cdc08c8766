package driver_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tass/analyzers"
	cf "tass/classfile"
	ct "tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

// createFullJob returns a job that runs all analyzers on a complete class path.
func createFullJob(cfg *config.Config) driver.Job {
	cfg.Complete, cfg.Target.Releases = true, []int{11}
	return driver.Job{Config: cfg, Analyzers: slices.Concat(analyzers.Default, analyzers.Optional)}
}

// checkFuzzedClass checks a class as an input, and again as a library that an input calls.
func checkFuzzedClass(t *testing.T, dir string, class []byte) {
	ct.WriteFiles(t, dir, ct.File{Path: "lib/A.class", Data: class})
	library, main := filepath.Join(dir, "lib"), filepath.Join(dir, "Main.class")
	if _, err := os.Stat(main); err != nil {
		ct.WriteFiles(t, dir, ct.New("Main").SetSuperclass("A").AddCalls("A.run()V", "A.<clinit>()V").ToFile())
	}
	for _, cfg := range []*config.Config{
		{Inputs: []string{main, library}},
		{Inputs: []string{main}, Classpath: []string{library}},
	} {
		if _, err := driver.Check(t.Context(), createFullJob(cfg)); err != nil {
			t.Fatal(err)
		}
	}
}

// createIdioms returns a class with the constants that guards and reflection use, and
// code that uses them. The indexes are the same in every release.
func createIdioms(release int) (c *ct.Class, code [][]byte) {
	c = ct.New("A").
		SetRelease(release).
		AddMember(cf.Static|cf.Final, "flag:Z").
		AddMember(cf.Private, "name:Ljava/lang/String;")
	text := func(s string) []byte { return ct.EncodeValues(cf.LdcW, c.AddConstant(cf.TagString, c.AddUTF8(s))) }
	call := func(op cf.Op, method string) []byte {
		return c.EncodeMemberInstruction(
			op,
			strings.NewReplacer("S;", "Ljava/lang/String;", "C;", "Ljava/lang/Class;", "~", "java/lang/").
				Replace(method),
		)
	}
	c.AddClassConstant("java/lang/Throwable")
	callMissing, skip := call(cf.InvokeStatic, "~Thread.gone()V"), ct.EncodeValues(cf.IfEq, 6)
	version := ct.EncodeValues(text("java.specification.version"), call(cf.InvokeStatic, "~System.getProperty(S;)S;"))
	forName := call(cf.InvokeStatic, "~Class.forName(S;)C;")
	code = [][]byte{
		ct.EncodeValues(text("java.lang.Gone"), forName, cf.Pop, callMissing),
		ct.EncodeValues(version, text("1."), call(cf.InvokeVirtual, "~String.startsWith(S;)Z"), skip, callMissing),
		ct.EncodeValues(
			version,
			cf.IConst0,
			cf.IConst5,
			call(cf.InvokeVirtual, "~String.substring(II)S;"),
			text("\\."),
			call(cf.InvokeVirtual, "~String.split(S;)[S;"),
			cf.IConst0,
			cf.AALoad,
			call(cf.InvokeStatic, "~Integer.parseInt(S;)I"),
			cf.Dup,
			c.EncodeMemberInstruction(cf.PutStatic, "A.flag:Z"),
			skip,
			callMissing,
		),
		ct.EncodeValues(
			call(cf.InvokeStatic, "~Runtime.version()L~Runtime$Version;"),
			call(cf.InvokeVirtual, "~Runtime$Version.feature()I"),
			cf.BIPush,
			byte(17),
			cf.IfICmpLe,
			6,
			callMissing,
		),
		ct.EncodeValues(
			c.EncodeMemberInstruction(cf.GetStatic, "A.flag:Z"),
			skip,
			callMissing,
			c.EncodeMemberInstruction(cf.InvokeStatic, "A.probe()Z"),
			skip,
			call(cf.InvokeStatic, "A.run()V"),
		),
		ct.EncodeValues(
			cf.LdcW,
			c.AddClassConstant("java/lang/String"),
			text("gone"),
			cf.IConst0+1,
			cf.ANewArray,
			c.AddClassConstant("java/lang/Class"),
			cf.Dup,
			cf.IConst0,
			call(
				cf.GetStatic,
				"~Integer.TYPE:C;",
			),
			cf.AAStore,
			call(cf.InvokeVirtual, "~Class.getMethod(S;[C;)L~reflect/Method;"),
			cf.AStore,
			byte(1),
		),
		ct.EncodeValues(
			cf.New,
			c.AddClassConstant("java/lang/StringBuilder"),
			cf.Dup,
			call(cf.InvokeSpecial, "~StringBuilder.<init>()V"),
			text("[La.B;"),
			call(
				cf.InvokeVirtual,
				"~StringBuilder.append(S;)L~StringBuilder;",
			),
			call(cf.InvokeVirtual, "~StringBuilder.toString()S;"),
			forName,
		),
		ct.EncodeValues(
			call(cf.InvokeStatic, "~invoke/MethodHandles.lookup()L~invoke/MethodHandles$Lookup;"),
			cf.LdcW,
			c.AddClassConstant("[I"),
			text("run"),
			cf.LdcW,
			c.AddClassConstant("A"),
			call(cf.InvokeStatic, "~invoke/MethodType.methodType(C;)L~invoke/MethodType;"),
			call(
				cf.InvokeVirtual,
				"~invoke/MethodHandles$Lookup.findStatic(C;S;L~invoke/MethodType;)L~invoke/MethodHandle;",
			),
		),
		ct.EncodeValues(
			cf.New,
			c.AddClassConstant("A"),
			cf.Dup,
			c.EncodeMemberInstruction(cf.InvokeSpecial, "A.<init>()V"),
			call(cf.GetField, "A.name:S;"),
			forName,
			cf.New,
			c.AddClassConstant("Gone"),
		),
		ct.EncodeValues(
			c.EncodeMemberInstruction(cf.GetStatic, "A.flag:Z"),
			cf.TableSwitch,
			ct.U4(17),
			ct.U4(0),
			ct.U4(0),
			ct.U4(20),
			callMissing,
			cf.Jsr,
			4,
			cf.Return,
			cf.AStore,
			byte(0),
			cf.Ret,
			byte(0),
		),
	}
	if release >= 7 {
		handle := func(method string) cf.Index {
			return c.AddConstant(cf.TagMethodHandle, byte(6), c.AddMemberRef(cf.InvokeStatic, method))
		}
		site := func(bootstrap int, member string) []byte {
			return ct.EncodeValues(
				cf.InvokeDynamic,
				c.AddConstant(cf.TagInvokeDynamic, bootstrap, c.AddNameAndType(member)),
				0,
			)
		}
		signature := c.AddConstant(cf.TagMethodType, c.AddUTF8("()V"))
		c.AddAttribute(
			"BootstrapMethods",
			2,
			handle("java/lang/invoke/LambdaMetafactory.metafactory()V"),
			3,
			signature,
			handle("A.run()V"),
			signature,
			handle(
				"java/lang/invoke/StringConcatFactory.makeConcatWithConstants()V",
			),
			1,
			c.AddConstant(cf.TagString, c.AddUTF8("a.\x01")),
		)
		code = append(code, ct.EncodeValues(site(0, "run()Ljava/util/Comparator;"), callMissing),
			ct.EncodeValues(version, site(1, "makeConcatWithConstants(Ljava/lang/String;)Ljava/lang/String;"), forName))
	}
	return c, code
}

// createClassWithCode returns a class that has code in each kind of method that the analyzers treat specially.
func createClassWithCode(release int, code, handlers []byte) []byte {
	c, _ := createIdioms(release)
	body := c.EncodeCode(ct.EncodeValues(code, cf.Return), handlers[:len(handlers)&^7])
	return c.AddMember(cf.Static|cf.Synthetic, "run()V", body).AddMember(cf.Static, "probe()Z", body).
		AddMember(cf.Static, "<clinit>()V", body).AddMember(0, "<init>()V", body).Encode()
}

// FuzzCode changes only instructions and handlers, so that most of its classes
// pass the parser. Java 5 needs no frames, and Java 11 has call sites.
func FuzzCode(f *testing.F) {
	c, snippets := createIdioms(11)
	f.Add([]byte{byte(cf.Goto)}, []byte{}, true)
	for _, code := range snippets {
		f.Add(code, []byte{}, true)
		f.Add(
			ct.EncodeValues(code, cf.Return, cf.Pop),
			ct.EncodeValues(0, len(code), len(code)+1, c.AddClassConstant("java/lang/Throwable")),
			false,
		)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, code, handlers []byte, isJava11 bool) {
		checkFuzzedClass(t, dir, createClassWithCode(map[bool]int{false: 5, true: 11}[isJava11], code, handlers))
	})
}

func FuzzCheck(f *testing.F) {
	for _, release := range []int{5, 11} {
		_, snippets := createIdioms(release)
		f.Add(
			createClassWithCode(
				release,
				slices.Concat(snippets[0], snippets[5], snippets[6], snippets[len(snippets)-1]),
				nil,
			),
		)
		f.Add(createClassWithCode(release, snippets[len(snippets)-2], nil))
	}
	nested := ct.New("A").
		SetRelease(11).
		SetInterfaces("java/lang/Runnable").
		AddCalls("java/lang/Thread.gone()V").
		AddMethod(cf.Static, "run()V")
	f.Add(
		nested.AddAttribute("EnclosingMethod", nested.AddClassConstant("A"), nested.AddNameAndType("run()V")).
			AddAttribute("NestHost", nested.AddClassConstant("Main")).
			AddAttribute("SourceFile", nested.AddUTF8("A.kt")).
			AddAttribute("RuntimeInvisibleAnnotations", 1, nested.AddUTF8("LMark;"), 1, 1, "I", 1).
			Encode(),
	)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, class []byte) { checkFuzzedClass(t, dir, class) })
}
