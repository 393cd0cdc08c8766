package finding

// Reach is the strongest evidence that the code of a finding runs.
type Reach uint8

// The values of Reach, in ascending order of evidence.
const (
	// InLibrary is library code among the inputs, for which no caller in the user's code is known.
	InLibrary Reach = iota
	// FromUserCode is library code that the user's code reaches.
	FromUserCode
	// InUserCode is the user's own code.
	InUserCode
	// FromEntryPoint is any code that a main method, a container or a configured entry point reaches.
	FromEntryPoint
)

// String returns a phrase such as "reached from your code".
func (r Reach) String() string {
	return [...]string{"in a library", "reached from your code", "in your code", "reached from an entry point"}[r]
}
