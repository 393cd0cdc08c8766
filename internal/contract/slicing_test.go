package contract

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tass/internal/contract/ltl"
)

func TestPropertiesOverSeveralObjects(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/parametric")
	w.compileSources(8)
	w.weaveClasses()
	w.assertMarkedViolations(17, "Properties", "-Xmx32m", "-cp", "woven.jar")
}

const (
	parameterCount = 3
	// slotCount is the number of objects that are reachable at a time.
	slotCount = 3
	// triggerEvent is the index of the method that has the formula. The others raise the events of eventNames.
	triggerEvent = 3
)

var eventNames = []string{"a", "b", "c", "trigger"}

// slicingCase is a random contract with three parameters, and a program for it.
type slicingCase struct {
	formula  string
	isFuture bool
	// domains has a bit for each parameter that an event binds.
	domains [4]int
	calls   []slicingCall
}

type slicingCall struct {
	event int
	// objects identifies the object of each parameter, and slots has the array element that holds it.
	objects, slots [parameterCount]int
	// replacedSlot gets a new object after the call, so that its old one is collected. It may be -1.
	replacedSlot int
}

func generateSlicingCase(random *rand.Rand) (c slicingCase) {
	formulas := []string{
		"!O(b & O a)", "!(!c S (b & O a))", "!O(c & O(b & O a))", "!Y(!c S (b & (!c S a)))", "O a", "!O a | (!c S b)",
		"!(!b S a)", "O a -> !Y b", "F a", "X(!b U a)", "G !a", "!a W b", "G(a -> F b)", "G(a -> X(!b W c))",
	}
	c.formula = formulas[random.IntN(len(formulas))]
	c.isFuture = strings.ContainsAny(c.formula, "FXGW")
	for i := range c.domains {
		c.domains[i] = 1 + random.IntN(1<<parameterCount-1)
	}
	objects := []int{0, 1, 2}
	for nextObject := slotCount; len(c.calls) < 40; {
		call := slicingCall{event: random.IntN(len(eventNames)), replacedSlot: -1}
		for i := range call.slots {
			call.slots[i] = random.IntN(slotCount) * random.IntN(2) // a bias, so that bindings recur
			call.objects[i] = objects[call.slots[i]]
		}
		if random.IntN(8) == 0 {
			call.replacedSlot = random.IntN(slotCount)
			objects[call.replacedSlot] = nextObject
			nextObject++
		}
		c.calls = append(c.calls, call)
	}
	return c
}

func (c slicingCase) generateContract(n int) string {
	phase, key := "call", "requires-past"
	if c.isFuture {
		phase, key = "return", "ensures-future"
	}
	var text strings.Builder
	text.WriteString("[[contract]]\nclass = 'Slices'\nparameters = ['p0', 'p1', 'p2']\n")
	for event, name := range eventNames {
		var bindings []string
		for i := range parameterCount {
			if c.domains[event]>>i&1 != 0 {
				bindings = append(bindings, fmt.Sprintf("p%d = x%[1]d", i))
			}
		}
		pattern, list := fmt.Sprintf("%s%d(* x0, * x1, * x2)", name, n), strings.Join(bindings, ", ")
		if event == triggerEvent {
			fmt.Fprintf(&text, "method.'%s' = { bind = '%s', %s = '%s' }\n", pattern, list, key, c.formula)
		} else {
			fmt.Fprintf(&text, "events.%s = '%s %s bind %s'\n", name, phase, pattern, list)
		}
	}
	return text.String()
}

// generateSource puts each call on a line of its own, after one line of declarations.
func (c slicingCase) generateSource(n int) (text string) {
	for _, name := range eventNames {
		text += fmt.Sprintf("static void %s%d(Object x0, Object x1, Object x2) {} ", name, n)
	}
	text += fmt.Sprintf("static void run%d() { Object[] o = {new Object(), new Object(), new Object()};", n)
	for _, call := range c.calls {
		text += fmt.Sprintf("\n%s%d(o[%d], o[%d], o[%d]);", eventNames[call.event], n,
			call.slots[0], call.slots[1], call.slots[2])
		if call.replacedSlot >= 0 {
			text += fmt.Sprintf(" o[%d] = new Object(); System.gc();", call.replacedSlot)
		}
	}
	return text + " }\n"
}

// listSlices returns the indexes of the calls in the slice of each binding. The object -1 is in no call.
func (c slicingCase) listSlices() map[string][]int {
	objectCount := slotCount
	for _, call := range c.calls {
		objectCount = max(objectCount, slices.Max(call.objects[:])+1)
	}
	distinct, base := map[string][]int{}, objectCount+1
	for code := range base * base * base {
		binding := [parameterCount]int{code%base - 1, code/base%base - 1, code/base/base - 1}
		var slice []int
		for index, call := range c.calls {
			agrees := true
			for i, object := range binding {
				agrees = agrees && (c.domains[call.event]>>i&1 == 0 || call.objects[i] == object)
			}
			if agrees {
				slice = append(slice, index)
			}
		}
		distinct[fmt.Sprint(slice)] = slice
	}
	return distinct
}

// computeVerdicts is the reference: it evaluates the formula on every slice separately, and never collects an
// object. It returns the indexes of the calls that fail, and whether an obligation is unmet at the end.
func (c slicingCase) computeVerdicts(t *testing.T) (failingCalls map[int]bool, isUnmet bool) {
	formula, err := ltl.Parse(
		map[bool]string{false: "(trigger", true: "G(trigger"}[c.isFuture] + " -> (" + c.formula + "))",
	)
	if err != nil {
		t.Fatal(err)
	}
	var alphabet []ltl.Letter // each state has one event
	for _, name := range eventNames {
		alphabet = append(alphabet, 0)
		if i := slices.Index(formula.ListAtoms(), name); i >= 0 {
			alphabet[len(alphabet)-1] = 1 << i
		}
	}
	automaton, err := ltl.CompileFuture(formula, alphabet)
	if circuit, pastErr := ltl.CompilePast(formula); pastErr == nil {
		automaton, err = circuit.BuildAutomaton(alphabet)
	}
	if err != nil {
		t.Fatal(err)
	}
	failingCalls = map[int]bool{}
	for _, slice := range c.listSlices() {
		state := 0
		for _, index := range slice {
			state = automaton.States[state].Next[c.calls[index].event]
			if automaton.States[state].Verdict == ltl.Fails {
				failingCalls[index] = true
				if c.isFuture {
					state = 0
				}
			}
		}
		isUnmet = isUnmet || c.isFuture && automaton.States[state].IsViolated()
	}
	return failingCalls, isUnmet
}

func TestParametricMonitorsAgreeWithTraceSlicing(t *testing.T) {
	w := newTestFixture(t)
	random := rand.New(rand.NewPCG(6, 7))
	cases := make([]slicingCase, 250)
	var source, calls, contracts strings.Builder
	for n := range cases {
		cases[n] = generateSlicingCase(random)
		source.WriteString(cases[n].generateSource(n))
		fmt.Fprintf(&calls, "run%d();", n)
		contracts.WriteString(cases[n].generateContract(n))
	}
	w.writeFile("Slices.java", "public class Slices { "+source.String()+
		"public static void main(String[] args) {"+calls.String()+"} }")
	w.compileSources(8)

	// Drop the contracts that are rejected because they relate every pair of objects.
	w.writeFile("contracts.toml", contracts.String())
	rejections := w.runTass(2, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "classes")
	linesPerContract, linesPerCase := strings.Count(cases[0].generateContract(0), "\n"), len(cases[0].calls)+1
	contracts.Reset()
	expected, actual := map[string]bool{}, map[string]bool{}
	for n, c := range cases {
		if strings.Contains(rejections, fmt.Sprintf("toml:%d: error: the formulas depend", n*linesPerContract+2)) {
			continue
		}
		contracts.WriteString(c.generateContract(n))
		failingCalls, isUnmet := c.computeVerdicts(t)
		for index := range failingCalls {
			expected[fmt.Sprintf("case %d, call %d", n, index)] = true
		}
		if isUnmet {
			expected[fmt.Sprintf("case %d, end", n)] = true
		}
	}
	w.writeFile("contracts.toml", contracts.String())
	w.runTass(0, "weave", "--contracts", "contracts.toml", "--output", "woven.jar", "classes")
	for _, r := range w.collectViolations(17, "-Xmx32m", "Slices") {
		n, index := (r.Place.Line-1)/linesPerCase, (r.Place.Line-1)%linesPerCase-1
		if strings.Contains(r.Message, "still unmet") {
			actual[fmt.Sprintf("case %d, end", n)] = true
		} else {
			actual[fmt.Sprintf("case %d, call %d", n, index)] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(expected)) {
		if !actual[key] {
			t.Error("missing violation:", key)
		}
		delete(actual, key)
	}
	contractCount := strings.Count(contracts.String(), "[[contract]]")
	t.Log(contractCount, "contracts,", len(expected), "violations")
	if len(actual) > 0 || contractCount < len(cases)/2 {
		t.Errorf("in %d contracts, unexpected violations: %v", contractCount, actual)
	}
}
