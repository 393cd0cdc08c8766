package summary_test

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	cf "tass/classfile"
	"tass/classfile/bytecode"
	ct "tass/classfile/classtest"
	"tass/internal/devtools/testenv"
)

// sampleSet maps a description to a class file.
type sampleSet map[string][]byte

func (s sampleSet) addClasses(group string, classes []*ct.Class) {
	for i, c := range classes {
		s[fmt.Sprintf("%s %d, version %s", group, i, c.Version)] = c.Encode()
	}
}

// generateFlagCombinations returns classes with each pair of flags on each kind of declaration.
func generateFlagCombinations() (classes []*ct.Class) {
	for _, release := range []int{4, 5, 7, 8, 17} {
		for first := range 15 {
			for second := range first + 1 {
				flags := cf.Flags(1<<first | 1<<second)
				classes = append(classes,
					ct.New("A").SetRelease(release).SetFlags(flags), ct.New("A").SetRelease(release).
						SetFlags(flags|cf.Interface),
					ct.New("A").SetRelease(release).AddMember(flags, "f:I"), ct.NewInterface("A").SetRelease(release).
						AddMember(flags|static, "f:I"),
					ct.New("A").SetRelease(release).AddMethod(flags, "m()V"), ct.New("A").SetRelease(release).
						AddMethod(flags, "<init>()V"),
					ct.NewInterface("A").SetRelease(release).AddMethod(flags, "m()V"), ct.NewInterface("A").
						SetRelease(release).AddMethod(flags|cf.Abstract, "m()V"))
			}
		}
	}
	return classes
}

// encodeAttributeBodies returns a valid body for each attribute of a class that has an int field and a method.
func encodeAttributeBodies(c *ct.Class) map[string][]byte {
	text, class := c.AddUTF8("I"), c.AddClassConstant("B")
	bodies := map[string][]byte{
		"ConstantValue": ct.EncodeValues(c.AddConstant(cf.TagInteger, int32(1))),
		"Signature":     ct.EncodeValues(text), "SourceFile": ct.EncodeValues(text), "NestHost": ct.EncodeValues(class),
		"EnclosingMethod":  ct.EncodeValues(class, 0),
		"InnerClasses":     ct.EncodeValues(1, class, 0, text, 0),
		"MethodParameters": ct.EncodeValues(byte(1), text, 0),
		"LineNumberTable":  ct.EncodeValues(1, 0, 1),
		"Synthetic":        nil, "Deprecated": nil, "SourceDebugExtension": nil,
	}
	for _, name := range []string{"Exceptions", "NestMembers", "PermittedSubclasses"} {
		bodies[name] = ct.EncodeValues(1, class)
	}
	for _, name := range []string{"LocalVariableTable", "LocalVariableTypeTable"} {
		bodies[name] = ct.EncodeValues(1, 0, 1, text, text, 0)
	}
	for _, name := range []string{"StackMapTable", "BootstrapMethods", "Record", "AnnotationDefault"} {
		bodies[name] = ct.EncodeValues(0)
	}
	for _, kind := range []string{"Annotations", "TypeAnnotations", "ParameterAnnotations"} {
		bodies["RuntimeVisible"+kind], bodies["RuntimeInvisible"+kind] = ct.EncodeValues(0), ct.EncodeValues(0)
	}
	return bodies
}

// attributeDefects each return the attributes that replace a valid one.
var attributeDefects = map[string]func(attribute []byte) [][]byte{
	"duplicate":      func(a []byte) [][]byte { return [][]byte{a, a} },
	"trailing bytes": func(a []byte) [][]byte { return [][]byte{addToLength(append(a, 0, 0), 2)} },
	"long length":    func(a []byte) [][]byte { return [][]byte{addToLength(a, 3)} },
	"zero length":    func(a []byte) [][]byte { return [][]byte{addToLength(a, 6-len(a))} },
	"no body":        func(a []byte) [][]byte { return [][]byte{addToLength(a, 6-len(a))[:6]} },
	"zero body":      func(a []byte) [][]byte { return [][]byte{append(a[:6], make([]byte, len(a)-6)...)} },
}

func addToLength(attribute []byte, delta int) []byte {
	binary.BigEndian.PutUint32(attribute[2:], binary.BigEndian.Uint32(attribute[2:])+uint32(delta))
	return attribute
}

// addAttributeDefects adds each defect of each attribute at each location.
func (s sampleSet) addAttributeDefects(release int) {
	for name := range encodeAttributeBodies(ct.New("A")) {
		for defect, apply := range attributeDefects {
			for _, location := range []string{"class", "field", "method", "code"} {
				c := ct.New("A").SetRelease(release)
				attributes := map[string][][]byte{
					location: apply(c.EncodeAttribute(name, encodeAttributeBodies(c)[name])),
				}
				code := c.EncodeCode(ct.EncodeValues(cf.Return), nil, attributes["code"]...)
				data := c.AddMember(static, "f:I", attributes["field"]...).
					AddMember(static, "m()V", append(attributes["method"], code)...).Encode()
				data = append(data[:len(data)-2], ct.EncodeList(attributes["class"]...)...)
				s[fmt.Sprintf("%s: %s in %s, version %s", name, defect, location, c.Version)] = data
			}
		}
	}
}

// generateRandomFrames returns classes with an arbitrary StackMapTable. In version 50, the first defect of the table
// decides whether the JVM falls back to type inference.
func generateRandomFrames(release, count int) (classes []*ct.Class) {
	random := rand.New(rand.NewPCG(1, 1))
	alphabet := []byte{0, 0, 0, 0, 0, 1, 1, 2, 7, 8, 9, 64, 65, 200, 250, 252, bytecode.FullFrame, bytecode.FullFrame}
	for range count {
		table := make([]byte, random.IntN(12))
		for i := range table {
			table[i] = alphabet[random.IntN(len(alphabet))]
		}
		classes = append(classes, newClassWithCode(release, func(c *ct.Class) []byte {
			code := ct.EncodeValues(cf.Nop, cf.BIPush, byte(0), cf.Return)
			return c.EncodeAttribute("Code", 1, 1, ct.U4(len(code)), code, 0, 1,
				c.EncodeAttribute("StackMapTable", random.IntN(4), table))
		}))
	}
	return classes
}

func TestValidityMatchesJVM(t *testing.T) {
	samples := sampleSet{}
	samples.addClasses("case", listClasses(listValidityCases()))
	samples.addClasses("flags", generateFlagCombinations())
	samples.addClasses("frames", slices.Concat(generateRandomFrames(6, 2000), generateRandomFrames(7, 200)))
	for _, release := range []int{4, 5, 17} {
		samples.addAttributeDefects(release)
	}
	oracle := t.TempDir()
	javac := filepath.Join(testenv.RequireJDK(t, 8), "bin", "javac")
	if out, err := exec.Command(javac, "-d", oracle, "testdata/Load.java").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	names := slices.Sorted(maps.Keys(samples))
	var classFiles [][]byte
	for _, name := range names {
		classFiles = append(classFiles, samples[name])
	}
	summarized := summarizeClassFiles(t, classFiles...)
	for _, release := range []int{8, 17, 25} {
		java := filepath.Join(testenv.RequireJDK(t, release), "bin", "java")
		out, err := exec.Command(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", oracle, "Load", "a.jar").
			Output()
		outcomes := strings.Fields(string(out))
		if err != nil || len(outcomes) != len(names) {
			t.Fatalf("Java %d: %d lines for %d classes: %v", release, len(outcomes), len(names), err)
		}
		for i, reason := range listErrorsOnRelease(summarized, release) {
			if outcomes[i] != "UnsupportedClassVersionError" && (outcomes[i] == "ok") != (reason == "") {
				t.Errorf("%s: Java %d result %s, tass error %q", names[i], release, outcomes[i], reason)
			}
		}
	}
}
