package config

import (
	_ "embed" // for the schema
	"strings"
)

//go:embed tass.schema.json
var jsonSchema string

// analyzerNameConstraint is the constraint in the published schema that GetJSONSchema replaces with
// the analyzer names of the binary.
const analyzerNameConstraint = `"pattern": "^[A-Za-z_][A-Za-z0-9_]*$"`

// GetJSONSchema returns the schema of the configuration file, for a program with
// the known analyzers.
func GetJSONSchema(known []string) string {
	return strings.Replace(jsonSchema, analyzerNameConstraint, `"enum": ["`+strings.Join(known, `", "`)+`"]`, 1)
}
