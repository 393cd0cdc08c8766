package format

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tass/config"
	"tass/driver/finding"
)

// WriteArgumentFile writes the JVM options that remove the findings of r, as a java @argfile. A comment before each
// gives its most severe finding.
func WriteArgumentFile(w io.Writer, r *finding.Report) error {
	findingsByOption := map[string][]*finding.Finding{}
	for i := range r.Findings {
		if option := r.Findings[i].GetJVMOption(); option != "" {
			findingsByOption[option] = append(findingsByOption[option], &r.Findings[i])
		}
	}
	var text strings.Builder
	writeComment := func(comment string) {
		quoted := strconv.QuoteToGraphic(comment) // a line break in a class name would end the comment
		text.WriteString("# " + quoted[1:len(quoted)-1] + "\n")
	}
	writeComment("JVM options for " + strings.Join(r.Summary.Targets, ", ") + ". Use them with java @FILE.")
	if r.Summary.Inferred {
		writeComment("The release is that of the class files. Pass --release for a later one.")
	}
	if r.Summary.UnknownClassCount > 0 {
		writeComment("Dependencies were not checked. Pass them with --classpath.")
	}
	for _, option := range slices.Sorted(maps.Keys(findingsByOption)) {
		findings := findingsByOption[option]
		f := slices.MaxFunc(findings, func(a, b *finding.Finding) int { return cmp.Compare(a.Severity, b.Severity) })
		text.WriteString("\n")
		writeComment(f.Message)
		location := "at " + f.FormatName() + " in " + f.Archive
		if len(findings) > 1 {
			location += fmt.Sprintf(", and %d more", len(findings)-1)
		}
		writeComment(location)
		if f.Severity == config.Note {
			writeComment("Optional: the code handles the failure, but may then be slower or lack a feature.")
		}
		text.WriteString(option + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}
