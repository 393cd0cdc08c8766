package runtimeimage

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/resolve"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
)

// Lookup is an instruction that needs a provider from a module of the JDK other than java.base.
type Lookup struct {
	Position graph.Position
	Module   string
	// Subject describes the provider, as in "charset IBM1047". It is empty if the name is not a constant, and
	// Module is then only the likeliest supplier.
	Subject string
	// Throws is empty if the code may run without the provider.
	Throws string
	// Service is the interface through which a library can supply the provider instead.
	Service string
}

// ListLookups yields the lookups in the unit of a pass that requires resolve and constprop.
func ListLookups(pass *analysis.Pass, modules *platform.Modules) iter.Seq[Lookup] {
	return func(yield func(Lookup) bool) {
		for site := range resolve.Of(pass).Sites(mayBeLookup) {
			c := classifier{modules, site, constprop.Of(pass)}
			lookup := c.classifySite()
			lookup.Position = site.Place
			if lookup.Module != "" && !yield(lookup) {
				return
			}
		}
	}
}

// charsetMethods lists the methods whose last parameter, if it is a String, names a charset.
var charsetMethods = map[string]string{
	"java/nio/charset/Charset":      "forName",
	"java/io/ByteArrayOutputStream": "toString",
	"java/net/URLDecoder":           "decode",
	"java/net/URLEncoder":           "encode",
	"java/lang/String":              "getBytes",
	"java/io/InputStreamReader":     "",
	"java/io/OutputStreamWriter":    "",
	"java/io/PrintStream":           "",
	"java/io/PrintWriter":           "",
	"java/util/Scanner":             "",
}

var tlsClasses = []string{
	"java/net/http/HttpClient", "javax/net/ssl/HttpsURLConnection", "javax/net/ssl/SSLContext",
	"javax/net/ssl/SSLServerSocketFactory", "javax/net/ssl/SSLSocketFactory",
}

const (
	localeClass = "java/util/Locale"
	fileSystems = "java/nio/file/FileSystems"
	randomAPI   = "java/util/random/"
)

func mayBeLookup(l *graph.Link) bool {
	if !l.Use.IsMember() || l.Member.Class == nil || l.Member.Class.Origin != graph.Platform {
		return false
	}
	owner := l.Owner.Name
	name, descriptor := l.Member.GetNames()
	return name == "getInstance" && l.Use.IsStatic() || isCharsetMethod(owner, name, descriptor) ||
		owner == localeClass || owner == fileSystems || slices.Contains(tlsClasses, owner) ||
		strings.HasPrefix(owner, randomAPI) && l.Use.IsStatic()
}

// isCharsetMethod also accepts the constructors of those classes, if the String follows another parameter.
func isCharsetMethod(owner, name, descriptor string) bool {
	method, isListed := charsetMethods[owner]
	isUnary := strings.HasPrefix(descriptor, "(Ljava/lang/String;)")
	return isListed && strings.Contains(descriptor, "Ljava/lang/String;)") &&
		(name == method || name == classfile.Constructor) &&
		(!isUnary || name != classfile.Constructor && !strings.HasPrefix(owner, "java/net/"))
}

// classifier describes the lookup at one site.
type classifier struct {
	modules   *platform.Modules
	site      *reachability.Site
	evaluator *constprop.Evaluator
}

// listOperands returns nil for a method reference.
func (c classifier) listOperands() []constprop.Operand {
	call := c.evaluator.FindOperation(c.site.Place)
	if call == nil {
		return nil
	}
	if c.site.Use.IsStatic() {
		return call.Operands
	}
	return call.Operands[min(1, len(call.Operands)):]
}

// getString returns the argument at index, counted from the end if it is negative, if it is a constant.
func (c classifier) getString(index int) (text string, isConstant bool) {
	operands := c.listOperands()
	if index < 0 {
		index += len(operands)
	}
	if index < 0 || index >= len(operands) {
		return "", false
	}
	return operands[index].GetString()
}

func (c classifier) classifySite() Lookup {
	switch owner := c.site.Owner.Name; {
	case owner == localeClass:
		return c.classifyLocale()
	case owner == fileSystems:
		return c.classifyFileSystem()
	case slices.Contains(tlsClasses, owner):
		return Lookup{Module: c.modules.FindProviderModule("KeyAgreement", "ECDH"), Subject: "ECDH for TLS handshakes"}
	case strings.HasPrefix(owner, randomAPI):
		return c.classifyRandomGenerator()
	case c.site.Name == "getInstance":
		return c.classifyAlgorithm()
	}
	return c.classifyCharset()
}

func (c classifier) classifyCharset() Lookup {
	name, isConstant := c.getString(-1)
	if !isConstant {
		return Lookup{Module: "jdk.charsets"}
	}
	lookup := Lookup{
		Module: c.modules.FindProviderModule("Charset", name), Subject: "charset " + name,
		Throws: "java/io/UnsupportedEncodingException", Service: "java/nio/charset/spi/CharsetProvider",
	}
	if c.site.Name == "forName" {
		lookup.Throws = "java/nio/charset/UnsupportedCharsetException"
	} else if c.site.Owner.Name == "java/util/Scanner" {
		lookup.Throws = "java/lang/IllegalArgumentException"
	}
	return lookup
}

func (c classifier) classifyAlgorithm() Lookup {
	service := path.Base(c.site.Owner.Name)
	switch parameters := c.site.Descriptor; {
	case !strings.HasPrefix(parameters, "(Ljava/lang/String;"), strings.Contains(parameters, "security/Provider;"):
		return Lookup{}
	case strings.HasPrefix(parameters, "(Ljava/lang/String;Ljava/lang/String;)"):
		name, _ := c.getString(-1)
		return Lookup{
			Module: c.modules.FindProviderModule("Provider", name), Subject: "security provider " + name,
			Throws: "java/security/NoSuchProviderException",
		}
	}
	name, isConstant := c.getString(0)
	if !isConstant {
		return Lookup{Module: cmp.Or(
			c.modules.FindProviderModule(service, "EC"), c.modules.FindProviderModule(service, "ECDH"),
			c.modules.FindProviderModule(service, "SHA256withECDSA"))}
	}
	return Lookup{
		Module: c.modules.FindProviderModule(service, name), Subject: service + " algorithm " + name,
		Throws: "java/security/NoSuchAlgorithmException", Service: "java/security/Provider",
	}
}

func (c classifier) classifyFileSystem() Lookup {
	lookup := Lookup{Module: c.modules.FindProviderModule("FileSystem", "jar"), Subject: "the zip file system"}
	operands := c.listOperands()
	switch {
	case c.site.Name == "getDefault":
		return Lookup{}
	case strings.HasPrefix(c.site.Descriptor, "(Ljava/nio/file/Path;"): // the JDK opens no other kind of file
	case len(operands) == 0 || !operands[0].Source.IsCallOf("java/net/URI", "create"):
		return lookup
	default:
		uri, isConstant := operands[0].Source.GetOperand(0).GetString()
		if !isConstant {
			return lookup
		}
		scheme, _, _ := strings.Cut(uri, ":")
		lookup.Module = c.modules.FindProviderModule("FileSystem", scheme)
	}
	lookup.Throws, lookup.Service = "java/nio/file/ProviderNotFoundException", "java/nio/file/spi/FileSystemProvider"
	return lookup
}

// classifyLocale relies on java.base having the data of only the root locale, en and en-US.
func (c classifier) classifyLocale() Lookup {
	const module = "jdk.localedata"
	tag := c.site.Name
	switch {
	case c.site.Use == summary.GetStatic && c.site.Descriptor == "L"+localeClass+";":
	case tag == "forLanguageTag" || tag == "of" || tag == classfile.Constructor:
		language, isConstant := c.getString(0)
		if !isConstant {
			return Lookup{Module: module}
		}
		country, _ := c.getString(1)
		tag = strings.TrimSuffix(language+"-"+country, "-")
	default:
		return Lookup{}
	}
	if slices.Contains([]string{"", "und", "root", "english", "us", "en", "en-us"}, strings.ToLower(tag)) {
		return Lookup{}
	}
	return Lookup{Module: module, Subject: "the data of locale " + tag}
}

// classifyRandomGenerator covers Java 17 to 22, in which java.base has only the legacy algorithms.
func (c classifier) classifyRandomGenerator() Lookup {
	const module = "jdk.random"
	name, _ := c.getString(0)
	if !c.modules.IsInRelease(module) || strings.HasSuffix(name, "SecureRandom") || name == "Random" ||
		name == "SplittableRandom" {
		return Lookup{}
	}
	return Lookup{Module: module, Subject: "the random generator algorithm"}
}
