package metadata_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/metadata"
	"tass/classfile"
	ct "tass/classfile/classtest"
)

func TestEnumWithoutValues(t *testing.T) {
	const message = "enum p.E has no public static values() in a.jar, which "
	for _, test := range []struct {
		method, call string
		expected     []string
	}{
		{"values", "java/util/EnumSet.allOf(Ljava/lang/Class;)Ljava/util/EnumSet;", nil},
		{"a", "java/util/Objects.hashCode(Ljava/lang/Object;)I", nil},
		{"a", "java/util/EnumSet.allOf(Ljava/lang/Class;)Ljava/util/EnumSet;",
			[]string{"error: " + message + "java.util.EnumSet calls by reflection"}},
	} {
		enum := ct.New("p/E").SetSuperclass("java/lang/Enum").SetFlags(classfile.Public | classfile.Enum)
		enum.AddMethod(classfile.Public|classfile.Static, test.method+"()[Lp/E;")
		main := ct.New("p/Main")
		main.AddMethod(classfile.Static, "run()V", classfile.LdcW, main.AddClassConstant("p/E"),
			main.EncodeMemberInstruction(classfile.InvokeStatic, test.call))
		files := []ct.File{ct.NewJar("a.jar", main, enum)}
		analyzertest.AssertMessages(t, metadata.Analyzer, "inputs = ['a.jar']", files, test.expected...)
	}
}

func TestInconsistentInnerClasses(t *testing.T) {
	inner := ct.New("p/A$B")
	inner.AddAttribute("InnerClasses", 1, inner.AddClassConstant("p/A$B"), inner.AddClassConstant("p/A"),
		inner.AddUTF8("B"), int(classfile.Static))
	inner.AddMethod(classfile.Static, "run()V", classfile.LdcW, inner.AddClassConstant("p/A$B"),
		inner.EncodeMemberInstruction(classfile.InvokeVirtual, "java/lang/Class.getDeclaringClass()Ljava/lang/Class;"))
	files := []ct.File{ct.NewJar("a.jar", inner, ct.New("p/A"))}
	analyzertest.AssertMessages(t, metadata.Analyzer, "inputs = ['a.jar']", files,
		"error: p.A and p.A$B disagree on the InnerClasses attribute, which reflection reads")
}
