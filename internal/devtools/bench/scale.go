package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/sourcegraph/conc/pool"

	"tass/internal/devtools/conformance"
	"tass/internal/devtools/toolchain"
)

const copyCount = 10

func measureScaling(b *bench) *table {
	spark := prepareCorpus(conformance.Spark)
	writeCopies := func(dir string) error { return writeRenamedCopies(spark, dir) }
	copiesDirectory := preloadJars(must(toolchain.BuildOnce("copies-of-"+conformance.Spark.Tool, writeCopies)))
	one, ten := b.measureBoth(
		withoutCache(b.newCheckCommand(conformance.Spark)),
		withoutCache(b.newCheckCommand(conformance.Spark, copiesDirectory)))
	t := newTable("No cache", "Classes")
	t.addRow("Spark 4.1", countClasses(spark), one)
	t.addRow("with nine renamed copies", countClasses(spark)+countClasses(copiesDirectory), ten)
	const tolerance = 1.2
	requireAtMost(t, "Growth in time", computeRatio(ten.wall, one.wall), copyCount*tolerance)
	requireAtMost(t, "Growth in memory", computeRatio(ten.peak, one.peak), copyCount*tolerance)
	return t
}

// writeRenamedCopies writes copies of a corpus into dir. Each has packages of its own,
// since identical copies would be shadowed and not analyzed.
func writeRenamedCopies(corpus, dir string) error {
	jars, err := conformance.ListJars(corpus)
	if err != nil {
		return err
	}
	workers := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(4)
	for n := 1; n < copyCount; n++ {
		rename := newPackageRenamer(n)
		for i, jar := range jars {
			workers.Go(func() error {
				return copyJar(jar, filepath.Join(dir, fmt.Sprint(n), fmt.Sprint(i, "-", filepath.Base(jar))), rename)
			})
		}
	}
	return workers.Wait()
}

// newPackageRenamer renames Spark's packages, except those that the JDK also defines. Names keep their
// length, so a class file needs no other change.
func newPackageRenamer(n int) *strings.Replacer {
	var pairs []string
	for _, keep := range []string{"com/sun/", "org/ietf/", "org/w3c/", "org/xml/"} {
		pairs = append(pairs, keep, keep)
	}
	for _, top := range []string{
		"algebra", "breeze", "cats", "com", "io/fabric8", "io/netty", "io/vertx",
		"jakarta", "org", "scala", "shaded", "spire",
	} {
		pairs = append(pairs, top+"/", fmt.Sprint(top[:len(top)-1], n, "/"))
	}
	return strings.NewReplacer(pairs...)
}

// copyJar copies a jar's manifest and those of its classes that rename moves.
func copyJar(from, to string, rename *strings.Replacer) (err error) {
	defer recoverFailure(&err)
	in := must(zip.OpenReader(from))
	defer func() { abortOnError(in.Close()) }()
	abortOnError(os.MkdirAll(filepath.Dir(to), 0o755))
	file := must(os.Create(to))
	defer file.Close()
	out := zip.NewWriter(file)
	for _, f := range in.File {
		name := rename.Replace(f.Name)
		if f.Name == "META-INF/MANIFEST.MF" || strings.HasSuffix(name, ".class") && name != f.Name {
			entry := must(f.Open())
			must(io.WriteString(must(out.Create(name)), rename.Replace(string(must(io.ReadAll(entry))))))
			abortOnError(entry.Close())
		}
	}
	abortOnError(out.Close())
	return file.Close()
}
