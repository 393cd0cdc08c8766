package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tass/classfile"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/internal/contract/plan"
	"tass/internal/contract/spec"
	"tass/internal/contract/weave"
	"tass/internal/jvmruntime"
)

// bindToJDK binds contracts to the JDK's own classes, which needs no compiler.
func bindToJDK(t testing.TB, text string) (*plan.Plan, error) {
	path := filepath.Join(t.TempDir(), "c.toml")
	java, err := platform.OpenJava(17)
	if err != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
		t.Fatal("cannot create the fixture:", err)
	}
	file, err := spec.Load(path)
	if err != nil {
		return nil, err
	}
	return plan.New(file, graph.New(new(classpath.ClassPath), java)), nil
}

const polygonContract = "[[contract]]\nclass = 'java.awt.Polygon'\n"

func listInvalidContracts() [][2]string {
	clause := func(key, text string) string {
		return polygonContract + fmt.Sprintf("[contract.method.'addPoint(int x, int)']\n%s = '''%s'''", key, text)
	}
	formula := func(key, text string) string {
		return clause(key, text) + "\n[contract.events]\ncleared = 'call reset()'\nmoved = 'return translate(..)'"
	}
	parametric := func(triggerParameter string) string {
		return polygonContract + fmt.Sprintf("parameters = ['a', 'b']\nevents.cleared = 'call reset() bind a = this'\n"+
			"events.moved = 'call translate(..) bind b = this'\n"+
			"method.translate = { bind = '%s = this', requires-past = '!O cleared' }", triggerParameter)
	}
	return [][2]string{
		{"", "has no [[contract]]"},
		{"[[contracts]]", `:1: unknown key "contracts"; did you mean "contract"?`},
		{"on-violation = 'trow'", `did you mean "throw"?`},
		{polygonContract, ":1: this contract has no clause"},
		{polygonContract + "requires = 'true'", ":3: requires belongs to a method"},
		{polygonContract + "invariant = 'true'\nevents.a = 'call reset()'",
			"no requires-past or ensures-future that would use them"},
		{polygonContract + "events.a = 'reset()'", "starts with call, return or throw"},
		{polygonContract + "events.X = 'call reset()'", "cannot name an event"},
		{polygonContract + "method.'reset('.requires = 'true'", "is not a method pattern"},
		{"[[contract]]\nclass = 'Polygon'\ninvariant = 'true'",
			`:2: unknown class "Polygon"; did you mean "java.awt.Polygon"?`},
		{"[[contract]]\nclass = 'java.awt.Polygin'\ninvariant = 'true'", `did you mean "java.awt.Polygon"?`},
		{"[[contract]]\nclass = 'com.acme.**'\ninvariant = 'true'", "matches no class"},
		{polygonContract + "in = 'com.acme.**'\ninvariant = 'true'", "com.acme.** matches no class"},
		{polygonContract + "method.'addPont(..)'.requires = 'true'", `did you mean "addPoint"?`},
		{polygonContract + "method.'addPoint(long x)'.requires = 'true'", "which has addPoint(int, int)"},
		{polygonContract + "method.'synchronized *(..)'.requires = 'true'", "matches no method"},
		{polygonContract + "method.'public synchronized void reset()'.requires = '1'", "expected boolean"},
		{polygonContract + "method.'native *(..)'.requires = 'true'", "matches no method of"},
		{"[[contract]]\nclass = 'java.lang.Runnable'\nmethod.'default *()'.requires = 'true'", "matches no method"},
		{polygonContract + "method.'!void *(..)'.requires = 'true'", "is not a method pattern"},
		{polygonContract + "method.'new()'.requires = 'npoints > 0'", "before a constructor has run"},
		{polygonContract + "invariant = [\n'true',\n'npoint > 0',\n]",
			`:5: invariant "npoint > 0": unknown name "npoint"; did you mean "npoints"?`},
		{clause("requires", "y > 0"), "a parameter gets its name in the method's pattern"},
		{clause("requires", "x"), "x has type int, expected boolean"},
		{clause("requires", "x = 1"), "did you mean ==?"},
		{clause("requires", "x > 0 and x < 9"), "did you mean && for and?"},
		{clause("requires", "x > 0 => x < 9"), "did you mean ==> or >= for =>?"},
		{clause("requires", "x ≥ 0"), "did you mean >= for ≥?"},
		{clause("requires", "toString().equals(“a”)"), `did you mean " for “?`},
		{clause("requires", "x > 0;"), "one expression, with no ;"},
		{clause("requires", "x /* a */ > 0 // b\n && z /* c */"), `unknown name "z"`},
		{clause("requires", "getBounds() instanceof Cloneable c"), "as in ((Cloneable) getBounds())"},
		{clause("requires", "BigDecimal.ONE != null"), "did you mean java.math.BigDecimal?"},
		{polygonContract + "on-violation = 'log'", ":3: on-violation applies to the whole file"},
		{polygonContract + "method.'contains(*, * y)'.requires = '(y & 1) == 0'", "contains(double, double)"},
		{clause("requires", "0 < x < 9"), "0 < x has type boolean, expected a numeric type"},
		{clause("requires", `x == "1"`), "compares int with java.lang.String"},
		{clause("requires", "x < 3000000000"), "a long ends in L"},
		{clause("requires", "xpoints.size() > 0"), "its size is length"},
		{clause("requires", "getBounds != null"), "did you mean getBounds()?"},
		{clause("requires", "contains(this)"), "no overload matches contains(java.awt.Polygon);"},
		{clause("requires", "Arrays.asList(1).get(0) > 0"), "type arguments are erased"},
		{clause("requires", "this instanceof String"), "never an instance"},
		{clause("requires", "old(x) > 0"), "is allowed only in ensures"},
		{clause("ensures", "result > 0"), "result is not in scope"},
		{clause("ensures", "all(int i : xpoints)"), "a quantifier has the form"},
		{clause("ensures", "all(i in 0 ..< npoints : xpoints[i] == old(xpoints[i]))"), "old(items.clone())[i]"},
		{formula("requires-past", "O cleard"),
			`:4: requires-past "O cleard": unknown event "cleard"; did you mean "cleared"?`},
		{formula("requires-past", "F cleared"), "F is a future-time operator"},
		{formula("requires-past", "cleared"), "can never hold"},
		{formula("requires-past", "O(cleared & moved)"), "can never hold"},
		{formula("requires-past", "!cleared"), "can never fail"},
		{formula("requires-past", "O {npoint > 0}"), `did you mean "npoints"?`},
		{formula("ensures-future", "O cleared"), "O is a past-time operator"},
		{formula("ensures-future", "G F cleared & G F moved"), "can never hold"},
		{formula("ensures-future", "F cleared | G !cleared"), "can never fail"},
		{formula("ensures-future", strings.Repeat("X ", 25)+"cleared"), "too large"},
		{polygonContract + "events.a = 'call java.lang.System.gc()'\nmethod.reset.requires-past = 'O a'",
			"is in another class"},
		{parametric("x"), `unknown parameter "x"`},
		{parametric("a"), "same bindings"},
		{parametric("b"), "events of (a) and of (b) that no event has related"},
		{polygonContract + "parameters = 'a'\nmethod.reset.requires-past = 'Y true'", "binds no parameter"},
		{polygonContract + "parameters = 'int a'\nmethod.reset.requires-past = 'Y true'", "only an object has a trace"},
		{polygonContract + "parameters = 'a b c'", "is not a declaration"},
		{polygonContract + "method.reset = { bind = 'this', requires-past = 'Y true' }", "is not a list of bindings"},
		{polygonContract + "variables = 'int n'\nevents.a = 'call reset() set n = this'\n" +
			"method.invalidate.requires-past = 'Y a'", "expected int"},
		{"[[contract]]\nclass = 'java.lang.System'\ninvariant = 'out != null'",
			`:3: invariant "out != null" uses no instance state`},
		{"[[contract]]\nclass = 'java.lang.System'\nmethod.gc.requires-past = 'Y true'", "matches a static method"},
	}
}

func TestInvalidContracts(t *testing.T) {
	for _, c := range listInvalidContracts() {
		p, err := bindToJDK(t, c[0])
		if err == nil && len(p.ListErrors()) == 1 {
			err = fmt.Errorf(":%d: %s", p.ListErrors()[0].Line, p.ListErrors()[0].Message)
		} else if err == nil {
			err = fmt.Errorf("expected exactly one error in %.20v", p.Diagnostics)
		}
		if !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\nactual:   %v\nexpected: %s", c[0], err, c[1])
		}
	}
}

// weaveClassFiles weaves classes, and ignores the result.
func weaveClassFiles(p *plan.Plan, classes ...[]byte) {
	for _, data := range classes {
		if f, err := classfile.Parse(data); err == nil && len(p.ListErrors()) == 0 {
			_, _ = (&weave.Weaver{Plan: p}).InstrumentClass(f) // an error is acceptable, but a panic is not
		}
	}
}

const stringBuilderContracts = `[[contract]]
class = 'java.lang.StringBuilder'
events.made = 'return new(..)'
method.'new(..)'.ensures = 'thrown == null'
method.toString.requires-past = 'Y made'
[[contract]]
class = 'java.lang.Object'
invariant = 'true'
`

func FuzzContractFile(f *testing.F) {
	for _, c := range listInvalidContracts() {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) { _, _ = bindToJDK(t, text) })
}

func FuzzPredicate(f *testing.F) {
	f.Add(`all(c in s.toCharArray() : old(length()) + 0x1p3 > (c == 'a' ? 1L : -2)) ` +
		`==> (Object) "\n" + s instanceof String[]`)
	f.Add(`String.format("%d", 1, null).isEmpty() || result == this && String.class != null`)
	base, err := bindToJDK(f, stringBuilderContracts+
		"[[contract]]\nclass = 'java.lang.StringBuilder'\nmethod.'append(String s)'.ensures = 'true'")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(_ *testing.T, text string) {
		base.File.Contracts[2].Methods[0].Ensures[0].Text = text
		p := plan.New(&spec.File{Contracts: base.File.Contracts[2:]}, base.Graph)
		for _, class := range jvmruntime.Contract.ListClasses()[:3] {
			weaveClassFiles(p, class.Data)
		}
	})
}

func FuzzWeave(f *testing.F) {
	for _, class := range jvmruntime.Contract.ListClasses() {
		f.Add(class.Data)
	}
	p, err := bindToJDK(f, stringBuilderContracts)
	if err != nil || len(p.ListErrors()) > 0 {
		f.Fatal(err, p)
	}
	f.Fuzz(func(_ *testing.T, data []byte) { weaveClassFiles(p, data) })
}
