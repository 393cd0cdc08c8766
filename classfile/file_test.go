package classfile_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	cf "tass/classfile"
	ct "tass/classfile/classtest"
)

func parse(t *testing.T, c *ct.Class) *cf.File {
	t.Helper()
	f, err := cf.Parse(c.Encode())
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// assertPrinted compares the printed form of actual encodeWith expected.
func assertPrinted(t *testing.T, expected string, actual ...any) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprintln(actual...)); text != expected {
		t.Errorf("actual %s, expected %s", text, expected)
	}
}

func TestParseAllConstantTags(t *testing.T) {
	c := ct.New("a/B").SetInterfaces("a/I", "a/J")
	long := c.AddConstant(cf.TagLong, int64(1))
	double := c.AddConstant(cf.TagDouble, 1.5)
	integer := c.AddConstant(cf.TagInteger, int32(-7))
	float := c.AddConstant(cf.TagFloat, float32(1))
	field := c.AddMemberRef(cf.GetField, "a/B.f:I")
	method := c.AddMemberRef(cf.InvokeVirtual, "[I.clone()V")
	onInterface := c.AddMemberRef(cf.InvokeInterface, "a/I.m()V")
	handle := c.AddConstant(cf.TagMethodHandle, byte(8), method)
	dynamic := c.AddConstant(cf.TagDynamic, 3, c.AddNameAndType("d:J"))
	site := c.AddConstant(cf.TagInvokeDynamic, 4, c.AddNameAndType("s()V"))
	named := map[cf.Tag]cf.Index{}
	for _, tag := range []cf.Tag{cf.TagClass, cf.TagString, cf.TagMethodType, cf.TagModule, cf.TagPackage} {
		named[tag] = c.AddConstant(tag, c.AddUTF8(fmt.Sprint("text", tag)))
	}
	f := parse(t, c)
	p := &f.Pool

	assertPrinted(t, "a/B java/lang/Object 2 a/J 52.0", f.GetName(), p.ReadClassName(f.Super), f.Interfaces.Len(),
		p.ReadClassName(f.Interfaces.GetIndex(1)), f.Version)
	assertPrinted(t, "5 0 6 0 4 -7", p.GetTag(long), p.GetTag(long+1), p.GetTag(double), p.GetTag(double+1),
		p.GetTag(float), p.ReadInteger(integer))
	for i, expected := range map[cf.Index]string{
		field: "a/B f I", method: "[I clone ()V", onInterface: "a/I m ()V", integer: "",
	} {
		owner, name, descriptor := p.ReadMemberRefNames(i)
		assertPrinted(t, expected, owner, name, descriptor)
	}
	op, member := p.ReadMethodHandle(handle)
	assertPrinted(t, "true true", op == cf.New, member == method)
	for i, expected := range map[cf.Index]string{dynamic: "3 d J", site: "4 s ()V", handle: "0"} {
		bootstrap, name, descriptor := p.ReadDynamic(i)
		assertPrinted(t, expected, bootstrap, p.ReadUTF8(name), p.ReadUTF8(descriptor))
	}
	for tag, i := range named {
		assertPrinted(t, fmt.Sprint("text", tag), p.ReadNamedConstant(i, tag), p.ReadUTF8(i),
			p.ReadNamedConstant(0, tag), p.ReadNamedConstant(60000, tag))
	}
}

func TestParseRejectsMalformedFiles(t *testing.T) {
	encodeWith := func(add func(c *ct.Class)) []byte {
		c := ct.New("A")
		c.Encode()
		add(c)
		return c.Encode()
	}
	valid := ct.New("A").AddMember(0, "f:I").AddCalls("A.m()V").AddAttribute("SourceFile", 1).Encode()
	lastIsLong := encodeWith(func(c *ct.Class) { c.AddConstant(cf.TagLong, int64(0)) })
	lastIsLong[9]--
	for _, c := range []struct {
		data     []byte
		expected string
	}{
		{[]byte("package a;"), "0xCAFEBABE"},
		{append(slices.Clone(valid), 0), "1 trailing bytes"},
		{ct.New("A").SetRelease(0).Encode(), "invalid class version 44.0"},
		{ct.New("").Encode(), "non-empty name"},
		{lastIsLong, "occupies two indexes"},
		{encodeWith(func(c *ct.Class) { c.AddConstant(2, 0) }), "unknown tag 2"},
		{encodeWith(func(c *ct.Class) { c.AddConstant(cf.TagClass, 0) }), "invalid tag"},
		{encodeWith(func(c *ct.Class) { c.AddConstant(cf.TagString, 999) }), "invalid tag"},
		{encodeWith(func(c *ct.Class) {
			c.AddConstant(cf.TagField, c.AddClassConstant("A"), c.AddClassConstant("A"))
		}), "invalid tag"},
		{encodeWith(func(c *ct.Class) {
			c.AddConstant(cf.TagMethodHandle, byte(0), c.AddMemberRef(cf.GetField, "A.f:I"))
		}), "invalid tag"},
		{encodeWith(func(c *ct.Class) {
			c.AddConstant(cf.TagMethodHandle, byte(5), c.AddMemberRef(cf.GetField, "A.f:I"))
		}), "invalid tag"},
		{encodeWith(func(c *ct.Class) {
			c.AddConstant(cf.TagMethodHandle, byte(10), c.AddMemberRef(cf.GetField, "A.f:I"))
		}), "invalid tag"},
	} {
		_, err := cf.Parse(c.data)
		if _, ok := errors.AsType[*cf.FormatError](err); !ok || !strings.Contains(err.Error(), c.expected) {
			t.Errorf("actual %v, expected %q", err, c.expected)
		}
	}
	for n := 4; n < len(valid); n++ {
		if _, err := cf.Parse(valid[:n]); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("the first %d bytes: actual error %v, expected truncation", n, err)
		}
	}
}

func TestParseSetsVersionOnError(t *testing.T) {
	c := ct.New("A").SetRelease(99)
	c.AddConstant(77, 0)
	f, err := cf.Parse(c.Encode())
	assertPrinted(t, "99 true", f.Version.GetRelease(), err != nil)
}

func TestAttributes(t *testing.T) {
	c := ct.New("a/B$C")
	encodeAnnotation := func(name string, elements ...[]byte) []byte {
		return ct.EncodeValues(c.AddUTF8("L"+name+";"), ct.EncodeList(elements...))
	}
	nested := ct.EncodeValues(c.AddUTF8("value"), "[",
		ct.EncodeList(ct.EncodeValues("@", encodeAnnotation("Inner")), ct.EncodeValues("e", 1, 1),
			ct.EncodeValues("c", 1)))
	c.AddAttribute("SourceFile", c.AddUTF8("B.java")).AddAttribute("Deprecated").
		AddAttribute("InnerClasses", 2, c.AddClassConstant("a/X"), c.AddClassConstant("a/Y"), 0, 0,
			c.AddClassConstant("a/B$C"), c.AddClassConstant("a/B"), 0, 0).
		AddAttribute("RuntimeInvisibleAnnotations", ct.EncodeList(encodeAnnotation("a/Outer$Mark", nested))).
		AddAttribute("RuntimeVisibleAnnotations", 2,
			encodeAnnotation("java/lang/Deprecated",
				ct.EncodeValues(c.AddUTF8("forRemoval"), "Z", c.AddConstant(cf.TagInteger, int32(1))))).
		AddAttribute("BootstrapMethods", 2, 7, 2, 8, 9, 10, 0)
	f := parse(t, c)
	var names []string
	for a := range f.Attributes.ListAnnotations(&f.Pool) {
		names = append(names, a.GetSimpleName())
	}
	outer, _, _ := f.ReadEnclosing()
	assertPrinted(t, "B.java a/B [Mark Deprecated] true", f.ReadSourceFile(), outer, names,
		f.Attributes.ReadDeprecationFlags(&f.Pool) == cf.Deprecated|cf.ForRemoval)
	assertPrinted(t, "[{7 [0 8 0 9]} {10 []}]", f.AppendBootstraps(nil))

	outer, name, descriptor := parse(t, c.AddAttribute("EnclosingMethod", c.AddClassConstant("a/D"),
		c.AddNameAndType("m()V"))).ReadEnclosing()
	assertPrinted(t, "a/D m ()V", outer, name, descriptor)
}

func TestDeeplyNestedAnnotationIsSkipped(t *testing.T) {
	c := ct.New("A")
	f := parse(t, c.AddAttribute("RuntimeVisibleAnnotations", 1, c.AddUTF8("LA;"), 1, 1,
		strings.Repeat("[\x00\x01", 5_000_000)))
	assertPrinted(t, "[]", slices.Collect(f.Attributes.ListAnnotations(&f.Pool)))
}

func TestModule(t *testing.T) {
	c := ct.New("module-info").SetRelease(9)
	module := func(name string) cf.Index { return c.AddConstant(cf.TagModule, c.AddUTF8(name)) }
	pkg := func(name string) cf.Index { return c.AddConstant(cf.TagPackage, c.AddUTF8(name)) }
	c.AddAttribute("Module", module("m"), 0, 0,
		ct.EncodeList(ct.EncodeValues(module("java.base"), 0, 0), ct.EncodeValues(module("optional"), 0x40, 0)),
		ct.EncodeList(ct.EncodeValues(pkg("a/friends"), 0, 1, module("n")), ct.EncodeValues(pkg("a/api"), 0, 0)),
		ct.EncodeList(ct.EncodeValues(pkg("a/open"), 0, 0)), c.EncodeClassList("a/Used"), 1,
		c.AddClassConstant("a/Offered"), c.EncodeClassList("a/Provider"))
	m, ok := parse(t, c).ReadModule()
	assertPrinted(t, "{m false [{java.base false false} {optional false true}] [{a/friends [n]} {a/api []}] "+
		"[{a/open []}] [a/Used] [{a/Offered [a/Provider]}] []  false} true", m, ok)
	if _, ok := parse(t, ct.New("A")).ReadModule(); ok {
		t.Error("ReadModule succeeded for a class without a Module attribute")
	}
}
