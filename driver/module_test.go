package driver_test

import (
	"slices"
	"testing"

	"tass/classfile/classtest"
)

func TestModuleWithoutReleaseUsesClassVersions(t *testing.T) {
	const in8 = "java/lang/Integer.hashCode(I)I"
	for name, test := range map[string]struct {
		classes  []*classtest.Class
		expected []string
	}{
		"older than Java 8": {
			[]*classtest.Class{classtest.New("Old").SetRelease(7).AddCalls(in8)}, []string{"Old"},
		},
		"a newer class does not raise the release of the others": {
			[]*classtest.Class{
				classtest.New("Old").SetRelease(8).AddCalls(addedIn11),
				classtest.New("New").SetRelease(11).AddCalls(addedIn11),
			},
			[]string{"Old"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			classtest.ChdirToFixture(t, classtest.NewJar("app.jar", test.classes...))
			var actual []string
			for _, f := range runCheck(t, createJob(t, "[[module]]\ninputs = 'app.jar'")).Findings {
				actual = append(actual, f.Class)
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("findings in %q, expected %q", actual, test.expected)
			}
		})
	}
}
