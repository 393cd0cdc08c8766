package summary_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	cf "tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/bytecode"
	ct "tass/classfile/classtest"
	"tass/classfile/summary"
)

func loadArchive(t *testing.T, path string) *summary.Archive {
	t.Helper()
	a, err := archive.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	loaded, err := summary.Loader{}.Load(t.Context(), []*archive.Archive{a})
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range loaded[0].Batches {
		summary.AssertInvariants(t, b)
	}
	return loaded[0]
}

func summarizeClasses(t *testing.T, classes ...*ct.Class) *summary.Archive {
	t.Helper()
	var classFiles [][]byte
	for _, c := range classes {
		classFiles = append(classFiles, c.Encode())
	}
	return summarizeClassFiles(t, classFiles...)
}

// summarizeClassFiles writes classFiles to a.jar in a new working directory.
func summarizeClassFiles(t *testing.T, classFiles ...[]byte) *summary.Archive {
	t.Helper()
	files := make([]ct.File, len(classFiles))
	for i, data := range classFiles {
		files[i] = ct.File{Path: fmt.Sprint(i, ".class"), Data: data, Stored: true}
	}
	ct.ChdirToFixture(t, ct.NewZip("a.jar", files...))
	return loadArchive(t, "a.jar")
}

func listClassErrors(t *testing.T, classes ...*ct.Class) []string {
	t.Helper()
	return listErrorsOnRelease(summarizeClasses(t, classes...), 25)
}

// listErrorsOnRelease returns, for each entry of a, why the JVM of a release rejects it, or "".
func listErrorsOnRelease(a *summary.Archive, release int) []string {
	reasons := make([]string, len(a.Entries))
	for _, b := range a.Batches {
		for _, d := range b.Invalid {
			reasons[d.Entry] = d.Reason
		}
		for i := range b.Classes {
			if r, found := b.FindRejection(&b.Classes[i], release); found {
				reasons[b.Classes[i].Entry] = r.Reason
			}
		}
	}
	return reasons
}

// listReferences lists what one class of a batch refers to.
func listReferences(b *summary.Batch, class uint16) (refs []string) {
	names := map[summary.RefKind]string{
		summary.RefSuperclass: "extends", summary.RefInterface: "implements", summary.RefDeclaration: "declares",
		summary.RefCatchType:     "catches",
		summary.RefAssignability: "assigns", summary.RefLambdaAdaptation: "converts",
		summary.RefClassConstant: "resolves", summary.RefInstantiation: "instantiates",
		summary.RefLambda: "lambda", summary.GetField: "gets", summary.InvokeStatic: "calls",
		summary.InvokeSpecial: "constructs",
	}
	for i, r := range b.ListRefs() {
		if slices.Contains(slices.Collect(b.ListReferrerIndexes(i)), int(class)) {
			refs = append(refs, strings.TrimSuffix(names[r.Kind]+" "+b.GetName(r.Owner)+"<"+b.GetName(r.OperandType),
				"<"))
		}
	}
	slices.Sort(refs)
	return slices.Compact(refs)
}

// assertMemberSitesMatch compares the result of ScanMemberSites for each member with the sites in classBatch.
func assertMemberSitesMatch(t *testing.T, file *cf.File, classBatch *summary.Batch) {
	t.Helper()
	listSites := func(b *summary.Batch, member summary.MemberIndex) (sites []string) {
		summary.AssertInvariants(t, b)
		for site := range b.ListSites() {
			if r := b.GetRef(site.Ref); site.Member == member {
				sites = append(sites, fmt.Sprintln(site.PC, site.Constant, r.Key, b.GetName(r.Owner),
					b.GetName(r.OperandType), r.Kind, r.Flags))
			}
		}
		return sites
	}
	for member := summary.MemberIndex(1); member.GetDeclaration(file) != nil; member++ {
		if actual, expected := listSites(summary.ScanMemberSites(file, member), member),
			listSites(classBatch, member); !slices.Equal(actual, expected) {
			t.Errorf("member %d: actual %q, expected %q", member, actual, expected)
		}
	}
}

func TestReferences(t *testing.T) {
	for expected, addMembers := range map[string]func(c *ct.Class){
		"": func(c *ct.Class) {
			c.AddClassConstant("Unused")
			c.AddMemberRef(cf.InvokeStatic, "Unused.m()V")
		},
		"declares E, declares F, declares P, declares R, implements I": func(c *ct.Class) {
			c.SetInterfaces("I").AddMember(0, "f:[LF;").
				AddMember(cf.Native, "m(JLP;)LR;", c.EncodeAttribute("Exceptions", c.EncodeClassList("E")))
		},
		"resolves C, resolves L, resolves M": func(c *ct.Class) {
			c.AddMethod(static, "m()V", cf.LdcW, c.AddClassConstant("L"), cf.CheckCast, c.AddClassConstant("[[LC;"),
				cf.IConst0, cf.MultiANewArray, c.AddClassConstant("[[LM;"), byte(1))
		},
		"assigns To<From, calls B, declares From": func(c *ct.Class) {
			c.AddMethod(static, "m(D[LFrom;)V", cf.ALoad, byte(2), cf.IConst0, cf.AALoad, cf.DLoad, byte(0),
				c.EncodeMemberInstruction(cf.InvokeStatic, "B.take(LTo;D)V"))
		},
		"assigns Base<Sub, constructs Sub<Sub, gets Base<Sub, instantiates Sub": func(c *ct.Class) {
			c.AddMethod(static, "m()V", cf.New, c.AddClassConstant("Sub"), cf.Dup,
				c.EncodeMemberInstruction(cf.InvokeSpecial, "Sub.<init>()V"),
				c.EncodeMemberInstruction(cf.GetField, "Base.f:I"))
		},
		"assigns Joined<From, declares From": func(c *ct.Class) {
			c.AddMember(static, "m(LFrom;)V", c.EncodeCode(ct.EncodeValues(cf.Goto, 3, cf.Return), nil,
				c.EncodeAttribute("StackMapTable", 1, byte(255), 3, 1, bytecode.ItemObject,
					c.AddClassConstant("Joined"), 0)))
		},
		"catches E": func(c *ct.Class) {
			c.SetRelease(5).AddMember(static, "m()V",
				c.EncodeCode(ct.EncodeValues(cf.Return, cf.Return), ct.EncodeValues(0, 1, 1, c.AddClassConstant("E"))))
		},
		"calls B, calls java/lang/invoke/LambdaMetafactory, converts To<From, " +
			"lambda I, resolves From, resolves I, resolves To": func(c *ct.Class) {
			handle := func(method string) cf.Index {
				return c.AddConstant(cf.TagMethodHandle, byte(6), c.AddMemberRef(cf.InvokeStatic, method))
			}
			signature := c.AddConstant(cf.TagMethodType, c.AddUTF8("(LFrom;)V"))
			c.AddMethod(static, "m()V", cf.InvokeDynamic,
				c.AddConstant(cf.TagInvokeDynamic, 0, c.AddNameAndType("run()LI;")), 0).
				AddAttribute("BootstrapMethods", 1, handle("java/lang/invoke/LambdaMetafactory.metafactory()V"), 3,
					signature, handle("B.take(LTo;)V"), signature)
		},
	} {
		c := ct.New("A")
		addMembers(c)
		// The references of the preceding invalid class must be discarded.
		a := summarizeClasses(t, ct.New("Invalid").AddCalls("Lost.m()V").AddMember(0, "m()V"), c)
		file, err := summary.ReadClassFile(a.Archive, 1)
		if err != nil {
			t.Fatal(err)
		}
		batchWithSites := summary.ScanClassSites(1, file)
		assertMemberSitesMatch(t, file, batchWithSites)
		for _, b := range []*summary.Batch{a.Batches[0], batchWithSites} {
			refs := slices.DeleteFunc(listReferences(b, 0), func(r string) bool {
				return r == "extends java/lang/Object"
			})
			if actual := strings.Join(refs, ", "); actual != expected {
				t.Errorf("actual %s %v, expected %s", actual, b.Invalid, expected)
			}
		}
	}
}

func TestReferencesAreAttributedToTheirClass(t *testing.T) {
	classes := make([]*ct.Class, 1500)
	for i := range classes {
		classes[i] = ct.New(fmt.Sprint("C", i)).AddCalls("Shared.m()V", fmt.Sprintf("Own%d.m()V", i))
	}
	seen := 0
	for _, b := range summarizeClasses(t, classes...).Batches {
		for i, c := range b.Classes {
			expected := fmt.Sprintf(
				"C%d [calls Own%[1]d calls Shared declares java/lang/String extends java/lang/Object]", seen)
			if actual := fmt.Sprint(b.GetName(c.Name), " ", listReferences(b, uint16(i))); actual != expected ||
				int(c.Entry) != seen {
				t.Fatalf("entry %d is %s, expected %s", c.Entry, actual, expected)
			}
			seen++
		}
	}
	if seen != len(classes) {
		t.Errorf("%d classes, expected %d", seen, len(classes))
	}
}

func TestClassNamesAreIndependentOfEntryPaths(t *testing.T) {
	ct.ChdirToFixture(t, ct.NewZip("a.jar", ct.NewManifest("Multi-Release: true"), ct.New("A").AddCalls("Wrong.m()V").
		ToFile(),
		ct.File{Path: "Wrong.class", Data: ct.New("Right").Encode()}, ct.New("A").ToFileIn("META-INF/versions/11/"),
		ct.New("B").ToFile()))
	var actual []string
	b := loadArchive(t, "a.jar").Batches[0]
	for _, c := range b.Classes {
		actual = append(actual, b.GetName(c.Name))
	}
	if expected := []string{"A", "Right", "A", "B"}; !slices.Equal(actual, expected) ||
		!slices.Contains(listReferences(b, 0), "calls Wrong") {
		t.Errorf("actual %v with %v, expected %v", actual, listReferences(b, 0), expected)
	}
}

func TestFindMemberByKey(t *testing.T) {
	c := ct.New("A")
	var keys []summary.MemberKey
	for i := range 600 {
		member := []string{"f%d:I", "m%d()V", "overloaded(LT%d;)V"}[i%3]
		c.AddMember(cf.Native, fmt.Sprintf(member, i))
		keys = append(keys, summary.SigOf(ct.SplitMember(fmt.Sprintf(member, i))))
	}
	b := summarizeClasses(t, c).Batches[0]
	members := b.GetMembers(&b.Classes[0])
	for i, key := range keys {
		if m, found := members.Find(key); !found || m.Key != key || key.IsMethod() != (i%3 != 0) {
			t.Errorf("member %d is not found", i)
		}
	}
}

// The loader and ScanClassSites must agree on validity, or else a class appears to be modified during a run.
func FuzzClass(f *testing.F) {
	for _, v := range listValidityCases() {
		if data := v.class.Encode(); len(data) < 1000 {
			f.Add(data)
		}
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		ct.WriteFiles(t, dir, ct.File{Path: "A.class", Data: data})
		a := loadArchive(t, dir+"/A.class")
		file, err := summary.ReadClassFile(a.Archive, 0)
		isValid := err == nil && len(summary.ScanClassSites(0, file).Invalid) == 0
		if isValid != (len(a.Batches[0].Invalid) == 0) {
			t.Fatalf("the loader reports the errors %v, but ScanClassSites disagrees", a.Batches[0].Invalid)
		}
		if isValid {
			assertMemberSitesMatch(t, file, summary.ScanClassSites(0, file))
			file.ReadModule()
			file.ReadEnclosing()
		}
	})
}
