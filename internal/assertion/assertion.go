// Package assertion is the preprocessor that compiles the //VERIFY comments of Java sources to run-time checks.
//
// [Prepare] validates every source and generates all output in memory, so that an invalid marker leaves the output
// directory unchanged. Each marker becomes a try statement on the same line. It calls a runtime object through a static
// field of a generated table class, so a checked class gains no member and line numbers are preserved.
package assertion

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"tass/config"
	"tass/driver/finding"
	"tass/driver/source"
	"tass/internal/assertion/marker"
	"tass/internal/textutil"
)

// Options configure [Prepare].
type Options struct {
	// Strip removes the markers instead of generating checks.
	Strip bool
	// Panel opens the control panel at the first false statement.
	Panel bool
	// Policy is log, throw or quit.
	Policy string
	// Repository converts source paths to the paths that appear in the log.
	Repository source.Repository

	// predatesGenerics is set for sources that need javac -source 1.4 or lower, which cannot capture an operand.
	predatesGenerics bool
}

// Result is the outcome of [Prepare].
type Result struct {
	// Report holds the diagnostics for the markers.
	Report *finding.Report
	files  []outputFile
}

// outputFile is a generated file.
type outputFile struct {
	// path is slash-separated and relative to the output directory.
	path    string
	content string
	// source is the path of the input file, or "" for a file of the runtime.
	source string
	// isSourceCopy is true for the preprocessed copy of source, which has the same line numbers.
	isSourceCopy bool
}

// processedSource is the result of preprocessing one source file.
type processedSource struct {
	outputs           []outputFile
	findings          []finding.Finding
	statementCount    int
	module            *marker.Module
	usesKeywordAsName bool
}

const analyzerName = "verify"

const ruleDoc = `A VERIFY comment cannot become a check

A //VERIFY or /*VERIFY */ comment holds one boolean expression, and is valid only where a block statement is.` +
	" At any other position, a check would change the program or not compile."

// Prepare preprocesses the directories, .java files and .qis files in paths.
func Prepare(ctx context.Context, paths []string, o Options) (*Result, error) {
	policy, err := parsePolicy(o.Policy)
	if err != nil {
		return nil, err
	}
	o.Policy = policy
	inputs, err := findInputs(ctx, paths)
	if err != nil {
		return nil, err
	}
	sources, err := o.processSources(ctx, inputs)
	if err == nil && slices.ContainsFunc(sources, func(s processedSource) bool { return s.usesKeywordAsName }) {
		o.predatesGenerics = true
		sources, err = o.processSources(ctx, inputs)
	}
	if err != nil {
		return nil, err
	}
	r := &Result{Report: &finding.Report{Rules: []finding.Rule{{Name: analyzerName, Doc: ruleDoc}}}}
	statementCount := 0
	for _, processed := range sources {
		r.files = append(r.files, processed.outputs...)
		r.Report.Findings = append(r.Report.Findings, processed.findings...)
		statementCount += processed.statementCount
	}
	r.Report.Summary.Scope = textutil.Pluralize(statementCount, "VERIFY statement") + " in " +
		textutil.Pluralize(len(sources), "file")
	finding.Finalize(r.Report.Findings)
	r.Report.CountSeverities()
	if !o.Strip {
		if err := r.addRuntime(sources, o.Panel); err != nil {
			return nil, err
		}
	}
	return r, r.checkCollisions()
}

func (o Options) processSources(ctx context.Context, inputs []inputFile) ([]processedSource, error) {
	sources, err := iter.MapErr(inputs, func(in *inputFile) (processedSource, error) {
		if ctx.Err() != nil {
			return processedSource{}, nil //nolint:nilerr // ctx.Err is returned once, below
		}
		return o.processSource(*in)
	})
	return sources, errors.Join(err, ctx.Err())
}

func parsePolicy(name string) (string, error) {
	policies := []string{"log", "throw", "quit"}
	for _, policy := range policies {
		if strings.EqualFold(strings.TrimSpace(name), policy) {
			return policy, nil
		}
	}
	return "", fmt.Errorf("--on-violation: %w", config.NewUnknownNameError("policy", name, policies))
}

func (o Options) processSource(in inputFile) (processed processedSource, _ error) {
	content, err := readSource(in.path)
	if err != nil {
		return processed, err
	}
	path := in.getOutputPath(content)
	if isModuleInfo(path) {
		if module, ok := marker.ReadModule(content); ok {
			processed.module = &module
		}
	}
	file := marker.Scan(content)
	processed.statementCount = len(file.Markers)
	if o.Strip {
		processed.outputs = []outputFile{{path, stripMarkers(content, file.Markers), in.path, true}}
		return processed, nil
	}
	processed.usesKeywordAsName = marker.UsesKeywordAsName(content)
	for i := 0; i < len(file.Markers) && o.predatesGenerics; i++ {
		file.Markers[i].Operands = nil
	}
	name, inRepository := o.Repository.ToRepositoryPath(in.path)
	for _, diagnostic := range file.Diagnostics {
		f := finding.Finding{
			Analyzer: analyzerName, Severity: config.Error, Detail: diagnosticKind.With(diagnostic.Message),
			Advice: diagnostic.Advice,
		}
		f.Location = finding.Location{
			File: name, Entry: name, InRepository: inRepository, Line: diagnostic.Line, Column: diagnostic.Column,
		}
		if diagnostic.IsWarning {
			f.Severity = config.Warning
		}
		processed.findings = append(processed.findings, f)
	}
	checked := outputFile{path, insertChecks(content, path, file.Markers), in.path, true}
	processed.outputs = append([]outputFile{checked}, o.generateTables(file, checked, name)...)
	return processed, nil
}

// maxSourceSize is about sixty times the size of the JDK's largest source file.
const maxSourceSize = 64 << 20

// readSource returns the content of path without a byte order mark, which javac rejects.
func readSource(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxSourceSize {
		return "", fmt.Errorf("%s is larger than the limit of %d MiB", path, maxSourceSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	content := string(data)
	// The lexer would silently miss every marker in UTF-16.
	if strings.Contains(content[:min(len(content), 4)], "\x00") {
		return "", fmt.Errorf("%s is UTF-16, or not text; save it as UTF-8", path)
	}
	return strings.TrimPrefix(content, "\uFEFF"), nil
}

func (r *Result) checkCollisions() error {
	sources := map[string]string{}
	for _, f := range r.files {
		origin := f.source
		if origin == "" {
			origin = "the runtime"
		}
		if other, exists := sources[f.path]; exists {
			return fmt.Errorf("%s and %s would both be written to %s; "+
				"if they are in different packages, pass the parent directory of those packages", other, origin, f.path)
		}
		sources[f.path] = origin
	}
	return nil
}

var diagnosticKind = finding.NewTextKind("verify-diagnostic")
