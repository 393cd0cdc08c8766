package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"tass/internal/textfile"
)

// buildModelVersion is the version of the format that docs/plugins.md describes.
const buildModelVersion = 1

// maxBuildModelSize is in bytes. A module with a thousand dependencies needs less than 1 MB.
const maxBuildModelSize = 256 << 20

// buildModel is what a build plugin has resolved.
type buildModel struct {
	Version int `json:"version"`
	// Tool selects the syntax of advice.
	Tool    BuildTool     `json:"tool"`
	Modules []buildModule `json:"modules"`
}

// buildModule is one set of classes with one class path: a Maven module, a source set or an Android variant.
type buildModule struct {
	Name      string   `json:"name"`
	Classes   []string `json:"classes"`
	Resources []string `json:"resources"`
	Sources   []string `json:"sources"`
	// Archive is the jar or war, if the build has packaged one.
	Archive string `json:"archive"`
	// IsApplication is true if no consumer or container adds to the class path.
	IsApplication bool `json:"application"`
	Release       int  `json:"release"`
	Android       struct {
		Platform      string `json:"platform"`
		MinAPI        int    `json:"minApi"`
		DesugarConfig string `json:"desugarConfig"`
	} `json:"android"`
	Artifacts []Artifact       `json:"artifacts"`
	Edges     []DependencyEdge `json:"edges"`
}

func readBuildModel(path string) (*buildModel, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxBuildModelSize {
		return nil, fmt.Errorf("%s: the build model exceeds %d MB", path, maxBuildModelSize>>20)
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the build model: %w", err)
	}
	model, err := parseBuildModel(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

func parseBuildModel(text string) (*buildModel, error) {
	// The version is read first, since another version may have other keys.
	var header struct{ Version int }
	if err := json.Unmarshal([]byte(text), &header); err != nil {
		return nil, fmt.Errorf("not a build model: %w", err)
	}
	if header.Version != buildModelVersion {
		return nil, fmt.Errorf("unsupported build model version %d, expected %d; "+
			"use the same version of tass and of its plugin", header.Version, buildModelVersion)
	}
	model := new(buildModel)
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(model); err != nil {
		return nil, fmt.Errorf("invalid build model: %w", err)
	}
	if !slices.Contains([]BuildTool{"", Maven, Gradle}, model.Tool) {
		return nil, fmt.Errorf("unknown tool %q, expected %q or %q", model.Tool, Maven, Gradle)
	}
	for i := range model.Modules {
		if err := model.Modules[i].validate(); err != nil {
			return nil, fmt.Errorf("modules[%d]: %w", i, err)
		}
	}
	return model, nil
}

func (m *buildModule) validate() error {
	if m.Name == "" {
		return errors.New("the name is empty")
	}
	for _, a := range m.Artifacts {
		if !slices.Contains([]Scope{Runtime, Provided, CompileOnly}, a.Scope) {
			return fmt.Errorf("%s has the scope %q, expected %q, %q or %q",
				a.File, a.Scope, Runtime, Provided, CompileOnly)
		}
	}
	return nil
}
