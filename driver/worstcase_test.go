package driver_test

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	cf "tass/classfile"
	ct "tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

const (
	publicStatic  = cf.Public | cf.Static
	missingMethod = "java/lang/Thread.gone()V"
)

func generate[T any](n int, item func(i int) T) (list []T) {
	for i := range n {
		list = append(list, item(i))
	}
	return list
}

func formatNumbered(format string, n int) []string {
	return generate(n, func(i int) string { return fmt.Sprintf(format, i) })
}

func createApp(classes ...*ct.Class) []ct.File { return []ct.File{ct.NewJar("app.jar", classes...)} }

// createClassChains returns n classes, which form inheritance chains of chainLength.
func createClassChains(n, chainLength int, addMembers func(c *ct.Class, i int)) []*ct.Class {
	return generate(n, func(i int) *ct.Class {
		c := ct.New(fmt.Sprint("C", i))
		if (i+1)%chainLength != 0 {
			c.SetSuperclass(fmt.Sprint("C", i+1))
		}
		addMembers(c, i)
		return c
	})
}

// createLookupClass returns a class with n methods, each of which looks up a missing class.
func createLookupClass(n int) *ct.Class {
	c := ct.New("C")
	for i := range n {
		name := c.AddConstant(cf.TagString, c.AddUTF8(fmt.Sprint("java.lang.Gone", i)))
		c.AddMethod(
			publicStatic,
			fmt.Sprintf("m%d()V", i),
			cf.LdcW,
			name,
			c.EncodeMemberInstruction(cf.InvokeStatic, "java/lang/Class.forName(Ljava/lang/String;)Ljava/lang/Class;"),
		)
	}
	return c
}

// worstCases has inputs that could take superlinear time. Each grows
// in proportion to n, which is at most 4. The files under lib/ are the class path.
var worstCases = map[string]func(n int) []ct.File{
	"chain over the limit": func(n int) []ct.File {
		return createApp(createClassChains(50_000*n, 50_000*n, func(*ct.Class, int) {})...)
	},
	"long chains": func(n int) []ct.File {
		return createApp(createClassChains(9600, 240*n, func(c *ct.Class, i int) {
			c.AddMethod(cf.Public|cf.Final, fmt.Sprintf("m%d()V", i)).AddCalls(c.Name+".gone()V", missingMethod)
		})...)
	},
	"interface lattice": func(n int) []ct.File {
		const width = 30
		classes := generate(8*n*width, func(i int) *ct.Class {
			layer := i / width
			c := ct.NewInterface(fmt.Sprintf("I%d_%d", layer, i%width)).
				AddMethod(cf.Public, "shared()V").
				AddMethod(cf.Public, fmt.Sprintf("m%d()V", i))
			if layer > 0 {
				c.SetInterfaces(formatNumbered(fmt.Sprint("I", layer-1, "_%d"), width)...)
			}
			return c
		})
		return createApp(append(classes, generate(200, func(i int) *ct.Class {
			c := ct.New(fmt.Sprint("C", i)).SetInterfaces(formatNumbered(fmt.Sprint("I", 8*n-1, "_%d"), width)...)
			return c.AddMethod(
				publicStatic,
				"run()V",
				cf.AConstNull,
				c.EncodeMemberInstruction(cf.InvokeVirtual, c.Name+".shared()V"),
				c.EncodeMemberInstruction(cf.GetStatic, c.Name+".gone:I"),
			)
		})...)...)
	},
	"wide class": func(n int) []ct.File {
		names := formatNumbered("I%d", 240*n)
		classes := generate(
			len(names),
			func(i int) *ct.Class { return ct.NewInterface(names[i]).AddMethod(cf.Public, "shared()V") },
		)
		return createApp(append(classes, ct.New("C").SetInterfaces(names...))...)
	},
	"copies in one jar": func(n int) []ct.File {
		return createApp(
			generate(5000*n, func(i int) *ct.Class { return ct.New("C").AddMember(0, fmt.Sprintf("f%d:I", i)) })...)
	},
	"copies in many jars": func(n int) []ct.File {
		return generate(2000*n, func(i int) ct.File {
			return ct.NewJar(
				fmt.Sprintf("%s%d.jar", []string{"", "lib/"}[i%2], i),
				ct.New("C").AddMember(0, fmt.Sprintf("f%d:I", i)),
			)
		})
	},
	"many wars": func(n int) []ct.File {
		return generate(500*n, func(i int) ct.File {
			return ct.NewZip(
				fmt.Sprint(i, ".war"),
				ct.New("C").AddCalls("L.run()V").ToFileIn("WEB-INF/classes/"),
				ct.NewJar("WEB-INF/lib/l.jar", ct.New("L")),
			)
		})
	},
	"manifests that name each other": func(n int) []ct.File {
		line := "Class-Path: " + strings.Join(formatNumbered("%d.jar", 100*n), " ")
		return append(
			createApp(ct.New("C")),
			generate(
				100*n,
				func(i int) ct.File { return ct.NewZip(fmt.Sprintf("lib/%d.jar", i), ct.NewManifest(line)) },
			)...)
	},
	"many entries": func(n int) []ct.File {
		return []ct.File{
			ct.NewZip(
				"app.jar",
				generate(
					250_000*n,
					func(i int) ct.File { return ct.New(fmt.Sprint("C", i)).ToFile().DisableCompression() },
				)...),
		}
	},
	"many handlers": func(n int) []ct.File {
		c, calls := ct.New("C").SetRelease(5), 2500*n
		var code, handlers []byte
		for i := range calls {
			code = append(
				code,
				c.EncodeMemberInstruction(cf.InvokeStatic, fmt.Sprintf("java/lang/Thread.gone%d()V", i))...)
			handlers = append(
				handlers,
				ct.EncodeValues(3*i, 3*calls, 3*calls+1, c.AddClassConstant("java/lang/IllegalStateException"))...)
		}
		return createApp(
			c.AddMember(publicStatic, "run()V", c.EncodeCode(ct.EncodeValues(code, cf.Return, cf.AThrow), handlers)),
		)
	},
	"many findings in a method": func(n int) []ct.File {
		c, lines := ct.New("C"), ct.EncodeValues(5000*n)
		var code []byte
		for i, method := range formatNumbered("java/lang/Thread.gone%d()V", 5000*n) {
			code, lines = append(
				code,
				c.EncodeMemberInstruction(cf.InvokeStatic, method)...), append(
				lines,
				ct.EncodeValues(3*i, i+1)...)
		}
		return createApp(
			c.AddMember(
				cf.Static,
				"<clinit>()V",
				c.EncodeCode(ct.EncodeValues(code, cf.Return), nil, c.EncodeAttribute("LineNumberTable", lines)),
			),
		)
	},
	"many findings in a class": func(n int) []ct.File {
		c := ct.New("C")
		for _, name := range formatNumbered("m%d()V", 15_000*n) {
			c.AddMethod(
				cf.Private|cf.Static|cf.Synthetic,
				name,
				c.EncodeMemberInstruction(cf.InvokeStatic, missingMethod),
			)
		}
		return createApp(c)
	},
	"many lookups": func(n int) []ct.File { return createApp(createLookupClass(5000 * n)) },
	"many callers": func(n int) []ct.File {
		return createApp(generate(2500*n, func(i int) *ct.Class {
			c := ct.New(fmt.Sprint("C", i)).SetFlags(0)
			return c.AddMethod(
				cf.Static,
				"run()V",
				c.EncodeMemberInstruction(cf.InvokeStatic, missingMethod),
				c.EncodeMemberInstruction(cf.InvokeStatic, "C0.run()V"),
				c.EncodeMemberInstruction(cf.InvokeStatic, fmt.Sprintf("C%d.run()V", i/2)),
			)
		})...)
	},
	"long call chain in a library": func(n int) []ct.File {
		return append(
			createApp(ct.New("Main").AddCalls("C0.run()V")),
			ct.NewJar("lib/l.jar", generate(250*n, func(i int) *ct.Class {
				c := ct.New(fmt.Sprint("C", i))
				return c.AddMethod(
					publicStatic,
					"run()V",
					c.EncodeMemberInstruction(cf.InvokeStatic, missingMethod),
					c.EncodeMemberInstruction(cf.InvokeStatic, fmt.Sprintf("C%d.run()V", i+1)),
				)
			})...),
		)
	},
	"many subclasses": func(n int) []ct.File {
		base, main := ct.New("Base").AddMethod(cf.Public, "<init>()V"), ct.New("Main")
		var code []byte
		for _, name := range formatNumbered("m%d()V", 100) {
			base.AddMethod(cf.Public, name)
			code = ct.EncodeValues(code, cf.AConstNull, main.EncodeMemberInstruction(cf.InvokeVirtual, "Base."+name))
		}
		subclasses := generate(2500*n, func(i int) *ct.Class {
			code = append(code, ct.EncodeValues(cf.New, main.AddClassConstant(fmt.Sprint("C", i)), cf.Pop)...)
			c := ct.New(fmt.Sprint("C", i)).SetSuperclass("Base")
			return c.AddMethod(cf.Public, "m0()V", c.EncodeMemberInstruction(cf.InvokeStatic, missingMethod))
		})
		return append(
			createApp(main.AddMethod(publicStatic, "run()V", code)),
			ct.NewJar("lib/l.jar", append(subclasses, base)...),
		)
	},
	"large nest": func(n int) []ct.File {
		names := formatNumbered("Host$%d", 5000*n)
		host := ct.New("Host").SetRelease(17).AddMethod(cf.Private|cf.Static, "run()V")
		host.AddAttribute("NestMembers", host.EncodeClassList(names...)).
			AddAttribute("PermittedSubclasses", host.EncodeClassList(names...))
		return createApp(append(generate(len(names), func(i int) *ct.Class {
			c := ct.New(names[i]).SetRelease(17).SetSuperclass("Host").AddCalls("Host.run()V")
			return c.AddAttribute("NestHost", c.AddClassConstant("Host"))
		}), host)...)
	},
	"many overloads": func(n int) []ct.File {
		owner := ct.New("Owner")
		for _, name := range formatNumbered("m()LT%d;", 2500*n) {
			owner.AddMethod(publicStatic|cf.Native, name)
		}
		return createApp(owner, ct.New("Main").AddCalls(formatNumbered("Owner.m(LT%d;)V", 2500*n)...))
	},
	"many lambdas": func(n int) []ct.File {
		c := ct.New("C")
		factory := c.AddConstant(
			cf.TagMethodHandle,
			byte(6),
			c.AddMemberRef(cf.InvokeStatic, "java/lang/invoke/LambdaMetafactory.metafactory()V"),
		)
		signature := c.AddConstant(cf.TagMethodType, c.AddUTF8("()V"))
		var code []byte
		bootstraps := generate(2000*n, func(i int) []byte {
			name := fmt.Sprintf("lambda$%d()V", i)
			c.AddMethod(
				cf.Private|cf.Static|cf.Synthetic,
				name,
				c.EncodeMemberInstruction(cf.InvokeStatic, missingMethod),
			)
			code = append(
				code,
				ct.EncodeValues(
					cf.InvokeDynamic,
					c.AddConstant(cf.TagInvokeDynamic, i, c.AddNameAndType("run()Ljava/lang/Runnable;")),
					0,
					cf.Pop,
				)...)
			return ct.EncodeValues(
				factory,
				3,
				signature,
				c.AddConstant(cf.TagMethodHandle, byte(6), c.AddMemberRef(cf.InvokeStatic, "C."+name)),
				signature,
			)
		})
		return createApp(
			c.AddMethod(publicStatic, "run()V", code).AddAttribute("BootstrapMethods", ct.EncodeList(bootstraps...)),
		)
	},
	"calls that fan out": func(n int) []ct.File {
		// Each call passes on the arguments that it got, and one constant more.
		c, code := ct.New("C").SetRelease(5), []byte{}
		for i := range 25 * n {
			for parameter := range byte(5) {
				code = ct.EncodeValues(code, cf.ILoad, parameter+1)
			}
			code = ct.EncodeValues(
				code,
				cf.SIPush,
				i,
				c.EncodeMemberInstruction(cf.InvokeStatic, "C.test(IIIIII)Z"),
				cf.IfEq,
				3,
			)
		}
		return createApp(
			c.AddMethod(publicStatic, "test(IIIIII)Z", code, cf.IConst0, cf.IReturn).
				AddMethod(publicStatic, "run(IIIIII)V", code,
					c.EncodeMemberInstruction(cf.InvokeStatic, missingMethod)),
		)
	},
	"many malformed classes": func(n int) []ct.File {
		return []ct.File{ct.NewZip("app.jar", generate(25_000*n, func(i int) ct.File {
			return ct.File{Path: fmt.Sprintf("C%d.class", i), Data: bytes.Repeat([]byte{1}, 9), Stored: true}
		})...)}
	},
}

// BenchmarkWorstCase shows how time and memory grow when an input grows fourfold.
func BenchmarkWorstCase(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(worstCases)) {
		for _, n := range []int{1, 4} {
			b.Run(fmt.Sprintf("%s/x%d", name, n), func(b *testing.B) {
				ct.ChdirToFixture(b, worstCases[name](n)...)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := driver.Check(
						b.Context(),
						createFullJob(&config.Config{Inputs: []string{"*.[jw]ar"}, Classpath: []string{"lib/*"}}),
					); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
