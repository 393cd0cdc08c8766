package platform

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	"tass/config"
)

func TestDesugaring(t *testing.T) {
	const never = 99
	for symbol, first := range map[string]int{
		"java/lang/invoke/LambdaMetafactory.metafactory()":                 1,
		"java/lang/Record.<init>()V":                                       1,
		"java/lang/invoke/SerializedLambda":                                1,
		"java/lang/Enum$EnumDesc.of()":                                     1,
		"java/lang/constant/ClassDesc.arrayType()":                         never,
		"java/lang/MatchException":                                         1,
		"java/io/IOException.addSuppressed(Ljava/lang/Throwable;)V":        1,
		"java/lang/Long.hashCode(J)I":                                      1,
		"java/nio/ByteBuffer.flip()Ljava/nio/ByteBuffer;":                  1,
		"java/util/List.of()Ljava/util/List;":                              1,
		"java/util/Optional.isEmpty()Z":                                    24,
		"java/lang/ThreadLocal.withInitial(Ljava/util/function/Supplier;)": 24,
		"java/math/BigInteger.intValueExact()I":                            1,
		"java/lang/IO.println()V":                                          1,
		"java/time/Duration.isPositive()Z":                                 26,
		"java/util/function/Predicate.not(Ljava/util/function/Predicate;)": 24,
		"java/util/List":                                                   never,
		"java/util/List.removeLast()Ljava/lang/Object;":                    never,
		"java/lang/String.stripIndent()Ljava/lang/String;":                 never,
		"java/lang/Math.fma(DDD)D":                                         never,
		"java/util/Arrays.mismatch([B[B)I":                                 never,
	} {
		for _, level := range []int{15, 23, 24, 26} {
			if actual := openTestAndroid(t, level).IsDesugared(parseSymbol(symbol)); actual != (level >= first) {
				t.Errorf("level %d: IsDesugared(%s) = %v", level, symbol, actual)
			}
		}
	}
}

// isUnlistedRewrite reports whether D8 rewrites a method in another pass than those that its backport lists cover.
func isUnlistedRewrite(p Platform, class, name string) bool {
	return strings.HasPrefix(class, "java/nio/") || name == "addSuppressed" || name == "getSuppressed" ||
		p.IsDesugared(class, "", "")
}

func TestDesugaringAgreesWithD8(t *testing.T) {
	java := mustOpenJava(t, 25)
	for _, level := range []int{21, 24, 26} {
		p := openSampleAndroid(t, level)
		listed := readSampleList(t, fmt.Sprintf("d8-9.4.17-backports-min-api-%d.txt", level))
		for _, symbol := range listed {
			class, name, descriptor := parseSymbol(symbol)
			if !p.IsDesugared(class, name, descriptor) {
				t.Errorf("level %d: D8 rewrites %s", level, symbol)
			}
		}
		for class := range java.ListClasses() {
			if !strings.HasPrefix(class, "java/") {
				continue
			}
			for _, m := range java.FindClass(class).Members {
				symbol := class + "." + m.Name + m.Descriptor
				if m.Flags.HasAny(classfile.Public) && p.IsDesugared(class, m.Name, m.Descriptor) &&
					!slices.Contains(listed, symbol) && !canResolve(p, symbol) && !isUnlistedRewrite(p, class, m.Name) {
					t.Errorf("level %d: D8 does not rewrite %s", level, symbol)
				}
			}
		}
	}
}

// writeDesugarConfig writes a configuration jar that has the given lists.
func writeDesugarConfig(t *testing.T, lists map[string]string) string {
	t.Helper()
	var data bytes.Buffer
	jar := zip.NewWriter(&data)
	for name, text := range lists {
		entry, err := jar.Create("META-INF/desugar/d8/lint/compile_api_level/desugared_apis_" + name + ".txt")
		if err == nil {
			_, err = io.WriteString(entry, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := jar.Close(); err != nil {
		t.Fatal(err)
	}
	return writeTempFile(t, "configuration.jar", data.Bytes())
}

const libraryAPI = `<api version="4"><class name="java/lang/Object"/>
	<class name="java/time/Clock" since="26"><implements name="java/time/Source"/><method name="millis()J"/></class>
	<class name="java/time/Source" since="26"><implements name="java/time/Marker"/><method name="instant()V"/></class>
	<class name="java/time/Marker" since="26"/><class name="java/time/Clock$Marker" since="26"/>
	<class name="java/time/Builder" since="26">
		<method name="&lt;init>()V"/><method name="listed()V"/><method name="unlisted()V"/><field name="FIELD"/>
	</class>
	<class name="java/time/Other" since="26"/>
	<class name="java/util/Collection">
		<method name="stream()V" since="24"/><method name="parallel()V" since="24"/>
	</class>
	<class name="java/util/Date"><method name="&lt;init>(Z)V" since="26"/></class>
	<class name="java/util/ArrayList"><implements name="java/util/Collection"/></class></api>`

func TestCoreLibraryDesugaring(t *testing.T) {
	const list = "\uFEFFjava/time/Clock\r\njava/time/Source\r\n\r\njava/time/Builder#listed()V\n" +
		"java/time/Builder#FIELD \njava/util/Collection#stream()V\n" +
		"java/util/Date#from()V\njava/util/function/Supplier\n"
	target := config.Target{
		Platform: []string{writeTempFile(t, "api-versions.xml", []byte(libraryAPI))},
		DesugarConfig: writeDesugarConfig(t, map[string]string{
			"26_21": "java/time/Other", "30_1": list, "30_21": list + "java/util/Collection#parallel()V",
		}),
	}
	const never = 99
	for _, target.MinAPI = range []int{19, 21} {
		p := mustOpen(t, target)
		for symbol, first := range map[string]int{
			"java/time/Clock.millis()J": 1, "java/time/Clock.instant()V": 1, "java/util/ArrayList.stream()V": 1,
			"java/time/Builder.<init>()V": 1, "java/time/Builder.listed()V": 1, "java/time/Builder.FIELD:I": 1,
			"java/time/Marker": 1, "java/time/Clock$Marker": 1, "java/util/ArrayList.parallel()V": 21,
			"java/time/Builder.unlisted()V": never, "java/time/Other": never, "java/util/Date.<init>(Z)V": never,
		} {
			if expected := target.MinAPI >= first; canResolve(p, symbol) != expected {
				t.Errorf("level %d: %s: expected canResolve = %v", target.MinAPI, symbol, expected)
			}
		}
		if history := p.GetHistory(parseSymbol("java/time/Builder.unlisted()V")); history.Added != 26 {
			t.Errorf("an unlisted method has the history %+v", history)
		}
		if !p.IsDesugared(parseSymbol("java/lang/ThreadLocal.withInitial(Ljava/util/function/Supplier;)")) {
			t.Error("expected the backport of a method whose parameter type the library supplies")
		}
	}
}

func TestInvalidDesugarConfig(t *testing.T) {
	xml := []string{writeTempFile(t, "api-versions.xml", []byte(libraryAPI))}
	valid := writeDesugarConfig(t, map[string]string{"30_21": "java/time/Clock"})
	for expected, target := range map[string]config.Target{
		"absent.jar":                            {Platform: xml, MinAPI: 21, DesugarConfig: "absent.jar"},
		"no desugared_apis_*.txt for API level": {Platform: xml, MinAPI: 19, DesugarConfig: valid},
		"is for Android":                        {Releases: []int{17}, DesugarConfig: valid},
		"desugared_apis_30_1.txt: line 2": {
			Platform: xml, MinAPI: 21, DesugarConfig: writeDesugarConfig(t, map[string]string{"30_1": "a/B\na.C"}),
		},
		"needs the later ones": {
			Platform:      []string{writeStubJar(t, "android.jar", classfile.Object, "android/os/Build$VERSION_CODES")},
			DesugarConfig: valid,
		},
	} {
		if _, err := Open(target); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got the error %v, expected %q", err, expected)
		}
	}
}
