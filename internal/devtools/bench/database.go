package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tass/classfile"
	"tass/classfile/platform"
	"tass/internal/devtools/conformance"
	surveys "tass/internal/usage"
	"tass/internal/usage/store"
	"tass/internal/usage/usagetest"
)

const applicationCount = 10_000

func measureDatabase(b *bench) *table {
	t := newTable("Applications", "Command", "Size")
	sizeOf := func(path string) byteSize { return byteSize(must(os.Stat(path)).Size()) }

	jars := filepath.Join(b.tempRoot, "spark.tdb")
	add := b.newTassCommand("db", "add", jars, "--each", "--release", "17", prepareCorpus(conformance.Spark))
	add.setUp = func() { abortOnError(os.RemoveAll(jars)) }
	added, checked := b.measureBoth(add, withoutCache(b.newCheckCommand(conformance.Spark)))
	t.addRow("Spark's jars", "`add --each`", sizeOf(jars), added)

	large := b.buildLargeDatabase()
	merged := b.newTempPath("merged.tdb")
	one := b.newTassCommand("db", "add", merged, prepareCorpus(conformance.CommonsCLI))
	one.setUp = func() { abortOnError(os.WriteFile(merged, must(os.ReadFile(large)), 0o666)) }
	t.addRow(applicationCount, "`add` one more", "", b.measureCommand(one))
	merge := b.newTassCommand("db", "merge", merged, large)
	merge.setUp = func() { abortOnError(os.RemoveAll(merged)) }
	whole := b.measureCommand(merge)
	t.addRow(applicationCount, "`merge` into a new database", sizeOf(merged), whole)
	var report measurement
	for _, args := range [][]string{
		{"export", "--html"}, {"report", "--format", "json"}, {"report", "--level", "member"},
	} {
		cmd := b.newTassCommand(append([]string{"db", args[0], large, "--release", "17"}, args[1:]...)...)
		report = b.measureCommand(cmd)
		t.addRow(applicationCount, "`"+strings.Join(args, " ")+"`", sizeOf(report.stdout), report)
	}
	requireAtMost(t, "A full member report", report.wall, 3*time.Second)
	requireAtMost(t, "`add --each` against `check` without a cache", computeRatio(added.wall, checked.wall), 1.5)
	return t
}

// buildLargeDatabase returns a database of synthetic applications derived from Spark's jars.
func (b *bench) buildLargeDatabase() string {
	path := filepath.Join(b.tempRoot, "large.tdb")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	jars := filepath.Join(b.tempRoot, "spark.tdb")
	if _, err := os.Stat(jars); err != nil {
		b.runCommand(b.newTassCommand("db", "add", jars, "--each", "--release", "17", prepareCorpus(conformance.Spark)))
	}
	java := must(platform.OpenJava(17))
	var api []surveys.Symbol
	for _, name := range slices.Sorted(java.ListClasses()) {
		c := java.FindClass(name)
		for _, m := range c.Members {
			isPublic := c.Flags.HasAny(classfile.Public) && m.Flags.HasAny(classfile.Public)
			if c.ExportStatus == platform.Supported && isPublic {
				api = append(api, surveys.NewSymbol(name, m.Name, m.Descriptor))
			}
		}
	}
	ctx := context.Background()
	generated := usagetest.GenerateSurvey(must(store.Read(ctx, jars)), api, applicationCount)
	must(store.Add(ctx, path, generated))
	uses := 0
	for _, users := range generated.Users {
		uses += users.Len()
	}
	log.Printf("generated %s applications with %s uses of %s symbols",
		formatCell(applicationCount), formatCell(uses), formatCell(len(generated.Users)))
	return path
}
