package platform

import (
	"strings"
	"testing"

	"tass/classfile/platform/internal/index"
	"tass/config"
	"tass/internal/devtools/testenv"
)

// BenchmarkSmallCheck opens a new index, and looks up the classes that a small library uses.
func BenchmarkSmallCheck(b *testing.B) {
	names := strings.Fields(`lang/Object lang/String lang/StringBuilder lang/AbstractStringBuilder lang/Class
		lang/Integer lang/Long lang/Double lang/Character lang/Math lang/System lang/Enum lang/Exception
		lang/Throwable lang/Comparable lang/CharSequence lang/invoke/LambdaMetafactory lang/invoke/MethodHandle
		lang/reflect/Method io/File io/PrintWriter io/Serializable math/BigDecimal math/BigInteger net/URL
		nio/file/Path util/Arrays util/ArrayList util/Collections util/Date util/HashMap util/List util/Map
		util/Objects util/Properties util/function/Function util/stream/Stream text/SimpleDateFormat`)
	for b.Loop() {
		p := &javaPlatform{versionView: newJavaView(8, index.Open(indexData))}
		for _, name := range names {
			p.FindClass("java/" + name)
		}
	}
}

func BenchmarkThirdPartyName(b *testing.B) {
	p := mustOpenJava(b, 17)
	for b.Loop() {
		p.FindClass("org/apache/spark/sql/Dataset")
		p.GetProvider("org/apache/spark/sql/Dataset")
		p.OwnsPackage("org/apache/spark/sql")
	}
}

func BenchmarkOpen(b *testing.B) {
	for name, target := range map[string]func(testing.TB) config.Target{
		"rt.jar": func(b testing.TB) config.Target { return newFileTarget(testenv.RequireJDK(b, 8)) },
		"jimage": func(b testing.TB) config.Target { return newFileTarget(testenv.RequireJDK(b, 25)) },
		"ct.sym": func(b testing.TB) config.Target {
			return config.Target{Platform: []string{testenv.RequireJDK(b, 25)}, Releases: []int{17}}
		},
		"signature": func(b testing.TB) config.Target {
			return newFileTarget(testenv.RequireSharedFile(b, "samples/java17-1.0.signature"))
		},
		"android": func(b testing.TB) config.Target {
			return config.Target{
				Platform: []string{testenv.RequireSharedFile(b, "samples/api-versions.xml.gz")}, MinAPI: 21,
			}
		},
	} {
		b.Run(name, func(b *testing.B) {
			target := target(b)
			for b.Loop() {
				mustOpen(b, target)
			}
		})
	}
}
