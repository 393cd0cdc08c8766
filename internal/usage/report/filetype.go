package report

import (
	"context"
	"slices"
	"strings"

	"tass/classfile/archive"
	"tass/internal/overwrite"
	"tass/internal/terminal"
	"tass/internal/textfile"
	"tass/internal/usage/store"
)

var structuredType = overwrite.NewTextType("usage report",
	`\A([0-9a-f]{12}|- {11}) +\d+  `, // list as text
	`\A *\d+ +(\(s\d+\))?:  `,        // report as text
	`\A(name,digest,symbols|kind,symbol,applications|application,digest,kind),`, // csv
	`\A\{"count":\d+,"(applications|symbols)":`,                                 // list as json
	`\A\{"applications":\d+,"level":`,                                           // report as json
	`\A\{"application":".*","digest":`,                                          // export as jsonl
	// The viewer. Earlier releases wrote no generator element.
	`\A<!doctype html>(?s:.*)("utf-8"|"tass db")>\n<meta [^>]*"default-src 'none'; img-src data:; base-uri 'none'; `,
)

// NewFileType recognises a list, report or export of a database in any format.
func NewFileType(ctx context.Context, database string) overwrite.Type {
	return overwrite.Type{Name: structuredType.Name, Matches: func(path string) bool {
		return structuredType.Matches(path) || isApplicationList(ctx, path, database)
	}}
}

// isApplicationList recognises the text of WriteUsers, which has no syntax:
// each line names an application of the database, or an archive.
func isApplicationList(ctx context.Context, path, database string) bool {
	text, err := textfile.Read(path)
	if err != nil {
		return false
	}
	survey, err := store.Read(ctx, database)
	if err != nil {
		return false
	}
	known := map[string]bool{}
	for _, application := range survey.Applications {
		known[terminal.Escape(application.Label)] = true
		known[terminal.Escape(application.Name)] = true
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return !slices.ContainsFunc(lines, func(line string) bool {
		name, _, _ := strings.Cut(line, "@")
		return !known[line] && !known[name] && (!archive.IsArchiveName(name) || strings.ContainsAny(name, " :;"))
	})
}
