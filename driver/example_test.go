package driver_test

import (
	"context"
	"fmt"
	"log"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/resolve"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver"
)

// A program of your own can run an analyzer of your own.
func Example() {
	console := &analysis.Analyzer{
		Name:     "console",
		Doc:      "report uses of the standard streams",
		Requires: resolve.Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			links := resolve.Of(pass)
			isStream := func(l *graph.Link) bool {
				return l.Use == summary.GetStatic && l.Owner.Name == "java/lang/System"
			}
			for site := range links.Sites(isStream) {
				pass.Reportf(links.Pos(site.Place), "use a logger, not System.%s", site.Name)
			}
			return nil, nil
		},
	}
	report, err := driver.Check(context.Background(), driver.Job{
		Config:    &config.Config{Inputs: []string{"../testdata/example/app.jar"}},
		Analyzers: []*analysis.Analyzer{console},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s, line %d: %s: %s\n", f.Class, f.Line, f.Severity, f.Message)
	}
	// Output:
	// demo.Main, line 15: error: use a logger, not System.out
	// demo.Main, line 16: error: use a logger, not System.out
}
