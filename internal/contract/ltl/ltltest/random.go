package ltltest

import "math/rand/v2"

// GenerateFormula returns a random past-time or future-time formula over a, b and c.
func GenerateFormula(random *rand.Rand, past bool) string {
	unary := []string{"!", "X", "WX", "F", "G"}
	binary := []string{"&", "|", "->", "<->", "U", "R", "W"}
	if past {
		unary = []string{"!", "Y", "O", "H"}
		binary = []string{"&", "|", "->", "<->", "S", "S"}
	}
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var formula func(size int) string
	formula = func(size int) string {
		switch {
		case size == 1:
			return pick("a", "b", "c", "a", "b", "c", "true", "false")
		case size == 2 || random.IntN(5) < 2:
			return pick(unary...) + " " + formula(size-1)
		}
		left := 1 + random.IntN(size-2)
		return "(" + formula(left) + " " + pick(binary...) + " " + formula(size-1-left) + ")"
	}
	return formula(2 + random.IntN(10))
}

// GenerateTrace returns up to eight random states over a, b and c.
func GenerateTrace(random *rand.Rand) [][]string {
	trace := make([][]string, 1+random.IntN(8))
	for i := range trace {
		for _, atom := range []string{"a", "b", "c"} {
			if random.IntN(2) == 0 {
				trace[i] = append(trace[i], atom)
			}
		}
	}
	return trace
}
