package contract

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tass/internal/contract/ltl"
	"tass/internal/contract/ltl/ltltest"
)

// expressionGenerator generates random Java expressions from grammar.
type expressionGenerator struct{ *rand.Rand }

func (e expressionGenerator) pickProduction(choices string) string {
	list := strings.Split(choices, " # ")
	return list[e.IntN(len(list))]
}

// grammar has the terminal and the recursive productions of each nonterminal, separated by " # ". Literals
// appear only beside a variable, since javac folds constant expressions into other types.
var grammar = map[string][2]string{
	"int": {
		"b # s # c # i # j # boxedInt # boxedChar # min # ints[1] # text.length() # Integer.MAX_VALUE + i # " +
			"this.i # ints.length",
		"<int> + <int> # <int> - <int> * <int> # (<int> / <int>) # (<int> % 7) # " +
			"(<int> << <int>) # (<int> >> 33L) # (<int> >>> <int>) # (<int> & 0xFFFF_FFF0) # " +
			"(<int> | 017) # (<int> ^ 'a') # - <int> # ~<int> # (+ <int>) # (byte) <number> # " +
			"(char) (<number>) # (short) (<number>) # (int) (<number>) # (long) (<number>) # " +
			"(<bool> ? <int> : <int>) # (<bool> ? <int> : 100) # (<bool> ? -129 : <int>) # " +
			"Math.max(<int>, <int>) # (int) object # (long) boxedInt # absent + -2147483648 # " +
			"sum(i, b, 0b11) # ints[(int) (<int>)]",
	},
	"number": {
		"f # d # nan # (boxedDouble + f) # i # j # c",
		"(<int>) # (<number> + <number>) # (<number> - 1e3) # (<number> * .5f) # (<number> / <number>) # " +
			"(<number> % 0x1.8p1) # (- <number>) # (float) (<number>) # (double) (<number>) # " +
			"(<bool> ? <number> : <number>) # Math.abs(<number>)",
	},
	"bool": {
		"z # boxedBoolean # object instanceof Number # object != null # text.isEmpty() # object == boxedInt",
		"<number> < <number> # <number> <= <number> # <number> > <number> # <number> >= <number> # " +
			"(<number> == 1 * <number>) # (<int> + 0 != <number>) # !(<bool>) # <bool> && <bool> # " +
			"<bool> || <bool> && <bool> # (<bool> ^ <bool>) # <bool> & <bool> | <bool> # " +
			"((<bool>) == !(<bool>)) # (<bool> ? <bool> : <bool>) # Objects.equals(<any>, <any>)",
	},
	"any": {
		"text # object # absent # boxedDouble",
		`<int> # <number> # <bool> # text + (<any>) # (<number>) + "\té\101\"" + (<any>) # ` +
			`(<bool> ? <any> : <any>) # (<bool> ? null : <number>) # (Object) (<any>) # ` +
			`Arrays.asList(<int>, <any>) # show(<any>) # String.valueOf(<number>)`,
	},
}

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func (e expressionGenerator) generateExpression(nonterminal string, depth int) string {
	if depth == 0 {
		return e.pickProduction(grammar[nonterminal][0])
	}
	return placeholder.ReplaceAllStringFunc(e.pickProduction(grammar[nonterminal][1]), func(part string) string {
		return e.generateExpression(strings.Trim(part, "<>"), depth-1-e.IntN(2)*e.IntN(depth))
	})
}

// Each method returns javac's type and value for an expression, or null if it throws. Its postcondition
// requires the same result from the predicate compiler.
func TestPredicatesAgreeWithJavac(t *testing.T) {
	w := newTestFixture(t)
	const count = 500
	e := expressionGenerator{rand.New(rand.NewPCG(2, 3))}
	var source, contracts strings.Builder
	source.WriteString(`import java.util.*; public class P {
		byte b = -7; short s = 300; char c = 'x'; int i = 1, min = Integer.MIN_VALUE; long j = 1L << 40;
		float f = 1.5f; double d = -2.25, nan = Double.NaN; boolean z = true;
		Integer boxedInt = 1000, absent; Character boxedChar = 'y'; Double boxedDouble = 0.0;
		Boolean boxedBoolean = false;
		int[] ints = {4, 0}; String text = "ab"; Object object = boxedInt;
		static long sum(long... all) { return Arrays.stream(all).sum(); }
		public static void main(String[] args) throws Exception {
			for (int n = 0; n < ` + fmt.Sprint(count) + `; n++) P.class.getDeclaredMethod("e" + n).invoke(new P());
		}`)
	for t := range strings.FieldsSeq("byte short char int long float double boolean Object") {
		fmt.Fprintf(&source, "static String show(%s x) { return \"%[1]s \" + x; }\n", t)
	}
	contracts.WriteString("[[contract]]\nclass = 'P'\n")
	for n := range count {
		text := "show(" + e.generateExpression("any", 2+n%4) + ")"
		fmt.Fprintf(&source, "String e%d() { try { return %s; } catch (RuntimeException e) { return null; } }\n", n,
			text)
		fmt.Fprintf(&contracts, "method.e%d.ensures = ['''%s.equals(result)''', 'result != null']\n", n, text)
	}
	w.writeFile("P.java", source.String()+"}")
	w.writeFile("contracts.toml", contracts.String())
	w.compileSources(17)
	w.weaveClasses()
	var threw, javacThrew []string
	for _, v := range w.collectViolations(17, "P") {
		switch {
		case v.Clause == "result != null":
			javacThrew = append(javacThrew, v.Subject)
		case v.Thrown != "":
			threw = append(threw, v.Subject)
		default:
			t.Errorf("%s: %v", v.Message, v.Values)
		}
	}
	if !slices.Equal(threw, javacThrew) || len(threw) == 0 || len(threw) > count/4 {
		t.Errorf("predicates that threw: %v\nexpected, as with javac: %v", threw, javacThrew)
	}
}

// monitorCase is a formula and a trace, with the states in which a JVM must
// report a violation. An unmet obligation is reported where it arose.
type monitorCase struct {
	key, formula  string
	trace         [][]string
	failingStates []int
}

// Each case has methods of its own, and each state has a line of its own.
func (c monitorCase) generateSource(n int) (text string) {
	text = fmt.Sprintf(
		"static void firstState%d(int s) {} static void laterState%[1]d(int s) {} static void run%[1]d() {\n", n)
	for i, atoms := range c.trace {
		state := 0
		for _, atom := range atoms {
			state |= 1 << (atom[0] - 'a')
		}
		text += fmt.Sprintf("%s%d(%d);\n", []string{"firstState", "laterState"}[min(i, 1)], n, state)
	}
	return text + "}\n"
}

func (c monitorCase) generateContract(n int) string {
	phase, method := "return", "firstState"
	if c.key == "requires-past" {
		phase, method = "call", "*State"
	}
	text := fmt.Sprintf("[[contract]]\nclass = 'V'\nscope = 'call'\nmethod.run%d = {}\nmethod.'%s%[1]d'.%[3]s = "+
		"'%[4]s'\n", n, method, c.key, c.formula)
	event := func(atom string, bit int) string {
		return fmt.Sprintf("events.%s = '%s *State%d(int s) if (s & %d) != 0'\n", atom, phase, n, bit)
	}
	return text + event("a", 1) + event("b", 2) + event("c", 4)
}

func generateMonitorCases(t *testing.T) (cases []monitorCase) {
	for _, v := range ltltest.LoadVectors(t) {
		c := monitorCase{key: "ensures-future", formula: v.Formula, trace: v.Trace}
		if i := slices.Index(v.Steps, "false"); i >= 0 {
			c.trace, c.failingStates = c.trace[:i+1], []int{i}
		} else if !v.End {
			c.failingStates = []int{0}
		}
		cases = append(cases, c)
	}
	random := rand.New(rand.NewPCG(4, 5))
	for len(cases) < 800 {
		c := monitorCase{
			key: "requires-past", formula: ltltest.GenerateFormula(random, true), trace: ltltest.GenerateTrace(random),
		}
		f, _ := ltl.Parse(c.formula)
		verdicts, err := ltl.Evaluate(f, c.trace)
		if err != nil || f.FindOperator(ltl.Op.IsPast) == "" {
			continue
		}
		for i, verdict := range verdicts.Steps {
			if verdict == ltl.Fails {
				c.failingStates = append(c.failingStates, i)
			}
		}
		cases = append(cases, c)
	}
	return cases
}

func TestMonitorsInAJVM(t *testing.T) {
	w := newTestFixture(t)
	cases := generateMonitorCases(t)
	source, calls, contracts := "public class V {\n", "", ""
	firstLine := make([]int, len(cases))
	for n, c := range cases {
		firstLine[n] = strings.Count(source, "\n") + 2
		source += c.generateSource(n)
		calls += fmt.Sprintf("run%d();", n)
		contracts += c.generateContract(n)
	}
	w.writeFile("V.java", source+"public static void main(String[] args) {"+calls+"} }")
	w.compileSources(8)

	// Drop the formulas that are rejected because they can never hold or never fail.
	w.writeFile("contracts.toml", contracts)
	rejections := w.runTass(2, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "classes")
	linesPerContract := strings.Count(contracts, "\n") / len(cases)
	contracts = ""
	expected := map[int]bool{}
	for n, c := range cases {
		if strings.Contains(rejections,
			fmt.Sprintf("toml:%d: error: %s %q: the formula can never", n*linesPerContract+5, c.key, c.formula)) {
			continue
		}
		contracts += c.generateContract(n)
		for _, state := range c.failingStates {
			expected[firstLine[n]+state] = true
		}
	}
	w.writeFile("contracts.toml", contracts)
	w.weaveClasses()
	for _, v := range w.collectViolations(17, "V") {
		line := v.Place.Line
		if !expected[line] {
			t.Errorf("unexpected, on line %d: %s after %v", line, v.Message, v.Events)
		}
		delete(expected, line)
	}
	if caseCount := strings.Count(contracts, "[[contract]]"); len(expected) > 0 || caseCount < 600 {
		t.Errorf("of %d cases, expected violations are missing on the lines %v", caseCount, expected)
	}
}
