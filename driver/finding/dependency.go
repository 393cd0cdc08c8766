package finding

import "tass/config"

// Dependency is a component of the build that a finding involves. Only a build model supplies it.
type Dependency struct {
	// Component is GROUP:ARTIFACT:VERSION, or another name such as "project :core".
	Component string       `json:"component"`
	Scope     config.Scope `json:"scope"`
	// Path has the module and then each component through which this one entered the build.
	Path      []string   `json:"path"`
	Evictions []Eviction `json:"evicted,omitempty"`
}

// Eviction is a declared version that the build replaced with another.
type Eviction struct {
	Version string `json:"version"`
	// Path leads from the module to the component that declares Version.
	Path []string `json:"path"`
	// File is empty unless the version is in the local repository. HasSymbol is known only then.
	File      string `json:"file,omitempty"`
	HasSymbol bool   `json:"hasSymbol,omitempty"`
}
