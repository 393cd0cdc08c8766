package finding

// Comparison describes the old state in the summary of tass diff.
type Comparison struct {
	OldTargets []string `json:"oldTargets"`
	// Changes has the label of each changed archive, and of each change of a target.
	Changes []string `json:"changes"`
	// UnchangedCount counts the errors and warnings of both states, and FixedCount those of only the old one.
	UnchangedCount int `json:"unchanged"`
	FixedCount     int `json:"fixed"`
}
