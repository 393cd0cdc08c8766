package apilevel

import (
	"fmt"
	"strings"
	"testing"
)

func TestFindByCodename(t *testing.T) {
	for codename, expected := range map[string]int{
		"BASE": 1, "KITKAT": 19, "O_MR1": 27, "Sv2": 32, "UpsideDownCake": 34, "Baklava": 36, "REL": 0, "": 0,
	} {
		if actual := FindByCodename(codename); actual != New(expected, 0) {
			t.Errorf("%q: got %v, expected %d", codename, actual, expected)
		}
	}
}

func TestListLackingDevices(t *testing.T) {
	for _, test := range []struct {
		requirement Requirement
		minMajor    int
		expected    string
	}{
		{Requirement{}, 21, ""},
		{Requirement{Level: New(24, 0)}, 21, "23 22 21"},
		{Requirement{Level: New(36, 2)}, 35, "36.1 36 35"},
		{Requirement{Level: New(37, 0)}, 36, "36.3 36.2 36.1 36"},
		{Requirement{New(32, 0), "30:2,31:1"}, 29, "31=30:1,31:0 31=30:0,31:0 30=30:1 30=30:0 29"},
	} {
		var names []string
		for _, device := range test.requirement.ListLackingDevices(test.minMajor) {
			names = append(names, strings.TrimSuffix(fmt.Sprintf("%v=%s", device.Level, device.Extensions), "="))
			if !device.Lacks(test.requirement) {
				t.Errorf("%+v meets %#v", device, test.requirement)
			}
		}
		if actual := strings.Join(names, " "); actual != test.expected {
			t.Errorf("%#v: got %q, expected %q", test.requirement, actual, test.expected)
		}
	}
}
