package finding

import (
	"tass/config"
)

// Skipped is an input, or an archive in one, that a run did not check.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func (s Skipped) String() string { return s.Path + " is not checked: " + s.Reason }

// ListUnbuilt returns the inputs that allow-unbuilt removed, and the modules that cfg omits.
func ListUnbuilt(cfg *config.Config) (skipped []Skipped) {
	for _, path := range cfg.Unbuilt {
		skipped = append(skipped, Skipped{path, "not built"})
	}
	for _, path := range cfg.Unlisted {
		skipped = append(skipped, Skipped{path, "no [[module]] lists it"})
	}
	return skipped
}
