package encapsulation_test

import (
	"testing"

	"tass/analyzers/analyzertest"
	"tass/analyzers/encapsulation"
	"tass/driver"
)

func Test(t *testing.T) {
	analyzertest.RunDescriptors(t, driver.Descriptor{Analyzer: encapsulation.Analyzer, Category: driver.Behavior})
}
