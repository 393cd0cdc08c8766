package maven

import (
	"strings"
	"testing"
)

func FuzzPOM(f *testing.F) {
	f.Add("<project><properties><a>${b}${a}</a><b>${project.name}</b></properties><name>&oslash; ${c</name></project>")
	f.Fuzz(func(t *testing.T, text string) {
		project, err := parsePOM(text)
		if err != nil {
			return
		}
		m := &model{project: project, layers: []layer{{element: project}}}
		for _, property := range project.findAll("properties/*") {
			expanded := new(reader).interpolate(m, property.Text)
			if !strings.Contains(property.Text, "${") && expanded != strings.TrimSpace(property.Text) {
				t.Errorf("%q became %q", property.Text, expanded)
			}
		}
	})
}
