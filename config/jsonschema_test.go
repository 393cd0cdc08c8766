package config

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func compileSchema(t *testing.T, text string) *jsonschema.Schema {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("tass.schema.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("tass.schema.json")
}

func TestSchemaKeysMatchLoader(t *testing.T) {
	root := compileSchema(t, jsonSchema)
	item := func(array *jsonschema.Schema) *jsonschema.Schema { return array.Items.(*jsonschema.Schema) }
	s := schema{ParseString, nil}
	for schemaTable, loaderKeys := range map[*jsonschema.Schema]Keys{
		root:                                                  s.createRootKeys(&Config{}),
		root.Properties["analyzers"]:                          s.createSelectionKeys(&Analyzers{}),
		item(root.Properties["module"]):                       s.createModuleKeys(&Module{}),
		item(root.Properties["override"]):                     s.createOverrideKeys(&Override{}),
		item(root.Properties["suppress"]):                     s.createSuppressionKeys(&Suppression{}),
		item(root.Properties["discovery"]):                    createDiscoveryKeys(&Discovery{}),
		root.Properties["api"]:                                s.createAPIKeys(&API{}),
		root.Properties["forbidden"]:                          s.createForbiddenKeys(&Forbidden{}),
		item(root.Properties["forbidden"].Properties["rule"]): createForbiddenRuleKeys(&ForbiddenRule{}),
	} {
		actual := slices.Sorted(maps.Keys(schemaTable.Properties))
		expected := slices.Sorted(maps.Keys(loaderKeys))
		if !slices.Equal(actual, expected) {
			t.Errorf("%s has keys %q, expected %q", schemaTable.Location, actual, expected)
		}
	}
}

func TestSchemaAgreesWithLoader(t *testing.T) {
	compiled := compileSchema(t, GetJSONSchema(testAnalyzers))
	for _, text := range []string{
		allKeysDocument, "", "release = 1.8", "release = 'x'", "relase = 8", "complete = 1",
		"min-api = 0", "max-class-version = 8",
		"add-exports = 'a'", "inputs = ['']", "analyzers.enable = ['typo']",
		"analyzers.disable = ['suppression', 'baseline']",
		"analyzers.typo.severity = 'note'", "analyzers.baseline.severity = 'error'",
		"analyzers.reflection.severity = 'fatal'",
		"[[suppress]]\nreason = 'none'", "[[suppress]]\nanalyzer = 'all'",
		"[[override]]\nrelease = 9", "[[forbidden.rule]]",
	} {
		var values map[string]any
		if _, err := toml.Decode(text, &values); err != nil {
			t.Fatal(err)
		}
		encoded, _ := json.Marshal(values)
		instance, _ := jsonschema.UnmarshalJSON(strings.NewReader(string(encoded)))
		enterTempDir(t, FileName, text)
		_, loadErr := Load(FileName, testAnalyzers)
		if schemaErr := compiled.Validate(instance); (schemaErr == nil) != (loadErr == nil) {
			t.Errorf("%q: schema error is %v, but loader error is %v", text, schemaErr, loadErr)
		}
	}
}
