package graph_test

import (
	"fmt"
	"strings"
	"testing"

	cf "tass/classfile"
	ct "tass/classfile/classtest"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

const (
	abstract = cf.Public | cf.Abstract
	constant = cf.Public | cf.Static | cf.Final
)

func parseMemberKey(member string) summary.MemberKey { return summary.SigOf(ct.SplitMember(member)) }

func getOwnerName(m graph.Member) string {
	if !m.Exists() {
		return "none"
	}
	return m.Class.Name
}

// assertOwners resolves each "Class.member" and compares the declaring class.
func assertOwners(t *testing.T, classes []*ct.Class, ownerByReference map[string]string) {
	runAsInputsAndLibraries(t, classes, func(t *testing.T, g *graph.Graph) {
		for reference, expected := range ownerByReference {
			class, member, _ := strings.Cut(reference, ".")
			resolve := g.LoadClass(class).ResolveField
			if parseMemberKey(member).IsMethod() {
				resolve = g.LoadClass(class).ResolveMethod
			}
			if actual := getOwnerName(resolve(parseMemberKey(member))); actual != expected {
				t.Errorf("%s resolves in %s, expected %s", reference, actual, expected)
			}
		}
	})
}

func TestFieldsResolveInInterfacesFirst(t *testing.T) {
	assertOwners(t, []*ct.Class{
		ct.New("C").SetSuperclass("B").SetInterfaces("I", "J").AddMember(cf.Private, "own:I"),
		ct.New("B").SetInterfaces("K").AddMember(0, "own:I").AddMember(0, "both:I").AddMember(cf.Private, "hidden:I"),
		ct.NewInterface("I", "Deep"), ct.NewInterface("Deep").AddMember(constant, "deep:I"),
		ct.NewInterface("J").AddMember(constant, "both:I").AddMember(constant, "deep:I"),
		ct.NewInterface("K").AddMember(constant, "deep:I").AddMember(constant, "far:I"),
	}, map[string]string{"C.own:I": "C", "C.both:I": "J", "C.deep:I": "Deep", "C.far:I": "K", "C.hidden:I": "B",
		"C.own:J": "none"})
}

func TestMethodsResolveInClassesFirst(t *testing.T) {
	assertOwners(t, []*ct.Class{
		ct.New("C").SetSuperclass("B").SetInterfaces("Top", "Left", "Right"),
		ct.New("B").AddMethod(cf.Private, "both()V"),
		ct.NewInterface("Top").AddMethod(cf.Public, "both()V").AddMethod(cf.Public, "overridden()V").
			AddMethod(abstract, "implemented()V").AddMethod(abstract, "abstract()V").
			AddMethod(cf.Public|cf.Static, "static()V").AddMethod(cf.Private, "private()V"),
		ct.NewInterface("Left", "Top").AddMethod(cf.Public, "overridden()V"),
		ct.NewInterface("Right", "Top").AddMethod(cf.Public, "implemented()V"),
	}, map[string]string{
		"C.both()V": "B", "C.overridden()V": "Left", "C.implemented()V": "Right", "C.abstract()V": "Top",
		"C.abstract()I": "none",
		"C.static()V":   "none", "Left.static()V": "none", "Top.static()V": "Top", "C.private()V": "none",
		"Left.hashCode()I": cf.Object, "Left.clone()Ljava/lang/Object;": "none",
		"C.clone()Ljava/lang/Object;":                           cf.Object,
		"java/lang/invoke/MethodHandle.invokeExact(J)I":         "java/lang/invoke/MethodHandle",
		"java/lang/invoke/VarHandle.compareAndSet(LC;II)Z":      "java/lang/invoke/VarHandle",
		"java/lang/invoke/MethodHandle.invokeWithArguments(J)I": "none",
	})
}

func TestMaximallySpecificMethods(t *testing.T) {
	for _, length := range []int{1, 20} {
		classes := []*ct.Class{ct.NewInterface("I0").AddMethod(cf.Public, "m()V")}
		for i := range length {
			classes = append(classes, ct.NewInterface(fmt.Sprint("I", i+1), fmt.Sprint("I", i)).
				AddMethod(cf.Public, "m()V"))
		}
		last := fmt.Sprint("I", length)
		classes = append(classes,
			ct.NewInterface("Conflicting", "I0").AddMethod(cf.Public, "m()V"),
			ct.NewInterface("Reabstracted", last).AddMethod(abstract, "m()V"),
			ct.NewInterface("Unrelated").AddMethod(abstract, "m()V"),
			ct.New("One").SetInterfaces("I0", last, "Unrelated"), ct.New("Two").SetInterfaces(last, "Conflicting"),
			ct.New("None").SetInterfaces("I0", "Reabstracted"))
		runAsInputsAndLibraries(t, classes, func(t *testing.T, g *graph.Graph) {
			resolved := g.LoadClass("I0").ResolveMethod(parseMemberKey("m()V"))
			for class, expected := range map[string]string{"One": "1 " + last, "Two": "2 none", "None": "0 none"} {
				c := g.LoadClass(class)
				assertPrinted(t, expected+" true", len(c.FindMaximallySpecificMethods(resolved.Key)),
					getOwnerName(c.SelectMethod(resolved)), c.ResolveMethod(resolved.Key).Exists())
			}
		})
	}
}

func TestOverriding(t *testing.T) {
	runAsInputsAndLibraries(t, []*ct.Class{
		ct.New("p/Base").AddMethod(0, "local()V").AddMethod(0, "widened()V").AddMethod(cf.Private, "private()V").
			AddMethod(cf.Protected, "hidden()V"),
		ct.New("p/Middle").SetSuperclass("p/Base").AddMethod(cf.Protected, "widened()V"),
		ct.New("q/Sub").SetSuperclass("p/Middle").AddMethod(cf.Public, "local()V").AddMethod(cf.Public, "widened()V").
			AddMethod(cf.Public, "private()V").AddMethod(cf.Private, "hidden()V"),
		ct.New("p/Back").SetSuperclass("q/Sub").AddMethod(0, "local()V").AddMethod(cf.Static, "hidden()V"),
	}, func(t *testing.T, g *graph.Graph) {
		for method, expected := range map[string]string{
			"local()V": "p/Base p/Back", "widened()V": "q/Sub q/Sub", "private()V": "p/Base p/Base",
			"hidden()V": "p/Base p/Base",
		} {
			resolved := g.LoadClass("p/Base").ResolveMethod(parseMemberKey(method))
			assertPrinted(t, expected, getOwnerName(g.LoadClass("q/Sub").SelectMethod(resolved)),
				getOwnerName(g.LoadClass("p/Back").SelectMethod(resolved)))
		}
	})
}

func TestAccess(t *testing.T) {
	newNestMember := func(name string, release int) *ct.Class {
		c := ct.New(name).SetRelease(release)
		return c.AddAttribute("NestHost", c.AddClassConstant("p/Owner"))
	}
	host := ct.New("p/Owner").SetRelease(11).AddMember(cf.Private, "private:I").AddMember(0, "local:I").
		AddMember(cf.Protected, "protected:I").AddMember(cf.Protected|cf.Static, "static:I")
	runAsInputsAndLibraries(t, []*ct.Class{
		host.AddAttribute("NestMembers", host.EncodeClassList("p/Nestmate", "p/Old", "q/OtherPackage")),
		newNestMember("p/Nestmate", 11), newNestMember("p/Old", 10), newNestMember("p/Unlisted", 11),
		newNestMember("q/OtherPackage", 11),
		ct.New("q/Sub").SetSuperclass("p/Owner"), ct.New("q/SubSub").SetSuperclass("q/Sub"),
		ct.New("q/Sibling").SetSuperclass("p/Owner"), ct.New("p/Hidden").SetFlags(0),
	}, func(t *testing.T, g *graph.Graph) {
		for use, expected := range map[string]graph.FailureKind{ // accessor, owner, field, receiver
			"p/Nestmate p/Owner private": graph.NoFailure, "p/Old p/Owner private": graph.PrivateMember,
			"p/Unlisted p/Owner private": graph.PrivateMember, "q/OtherPackage p/Owner private": graph.PrivateMember,
			"p/Old q/Sub local": graph.NoFailure, "q/Sub q/Sub local": graph.PackagePrivateMember,
			"p/Old p/Owner protected": graph.NoFailure, "q/OtherPackage p/Owner protected": graph.ProtectedMember,
			"q/Sub q/SubSub protected": graph.NoFailure, "q/Sub q/Sibling protected": graph.ProtectedMember,
			"q/Sub q/Sibling static":            graph.NoFailure,
			"q/Sub p/Owner protected q/SubSub":  graph.NoFailure,
			"q/Sub p/Owner protected q/Sibling": graph.InvalidReceiver,
		} {
			words := strings.Fields(use)
			l := graph.Link{Owner: g.LoadClass(words[1]), Sig: parseMemberKey(words[2] + ":I"), Use: summary.GetField}
			l.Member = l.Owner.ResolveField(l.Sig)
			if len(words) > 3 {
				l.OperandType = g.LoadClass(words[3])
			}
			if l.Member.HasAnyKnownFlag(cf.Static) {
				l.Use = summary.GetStatic
			}
			if actual := g.CheckLink(g.LoadClass(words[0]), &l).Kind; actual != expected {
				t.Errorf("%s: got failure kind %d, expected %d", use, actual, expected)
			}
		}
		for class, expected := range map[string]graph.FailureKind{
			"p/Owner": graph.NoFailure, "p/Hidden": graph.PackagePrivateClass,
			"sun/security/x509/X500Name": graph.UnexportedClass,
		} {
			link := graph.Link{Owner: g.LoadClass(class), Use: summary.RefClassConstant}
			assertPrinted(t, fmt.Sprint(expected), g.CheckLink(g.LoadClass("q/Sub"), &link).Kind)
		}
	})
}

func TestSealedClasses(t *testing.T) {
	newSealedClass := func(name string, release int) *ct.Class {
		c := ct.New(name).SetRelease(release)
		return c.AddAttribute("PermittedSubclasses", c.EncodeClassList("p/Listed", "q/Hidden"))
	}
	runAsInputsAndLibraries(t, []*ct.Class{newSealedClass("p/Sealed", 17), newSealedClass("p/Old", 14),
		ct.New("p/Listed"), ct.New("p/Other"), ct.New("q/Hidden").SetFlags(0)},
		func(t *testing.T, g *graph.Graph) {
			isPermitted := func(super, sub string) bool {
				link := graph.Link{Owner: g.LoadClass(super), Use: summary.RefSuperclass}
				return g.CheckLink(g.LoadClass(sub), &link).Kind != graph.SealedSupertype
			}
			assertPrinted(t, "true false false true", isPermitted("p/Sealed", "p/Listed"), isPermitted("p/Sealed",
				"p/Other"), isPermitted("p/Sealed", "q/Hidden"), isPermitted("p/Old", "p/Other"))
		})
}
