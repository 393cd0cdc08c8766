package main

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tass/classfile"
	"tass/classfile/edit"
	"tass/internal/devtools/conformance"
	"tass/internal/devtools/conformance/othertools"
)

// measureEditLoop checks the class directory of Spark SQL, with the rest of Spark as its class path.
func measureEditLoop(b *bench) *table {
	spark := prepareCorpus(conformance.Spark)
	ownJar := filepath.Join(spark, "spark-sql_2.13-4.1.2.jar")
	libraries := slices.DeleteFunc(must(conformance.ListJars(spark)), func(jar string) bool { return jar == ownJar })
	classes, classpath := b.createTempDir(), conformance.JoinClasspath(libraries...)
	jar := must(zip.OpenReader(ownJar))
	defer jar.Close()
	abortOnError(os.CopyFS(classes, jar))

	jdeps := must(othertools.NewJdepsCommand(conformance.Spark.Release, []string{classes}, libraries)).Args
	missinglink := must(othertools.NewMissinglinkCommand(
		b.createTempDir(), []string{conformance.JoinClasspath(classes, classpath)}, nil))
	newCheck := func() command {
		return b.newTassCommand("check", "--release", "17", "--classpath", classpath, classes)
	}
	edited := b.withWarmCache(newCheck())
	edited.setUp = func() { addCallingMethod(filepath.Join(classes, "org/apache/spark/sql/execution/SortExec.class")) }
	runs := b.measureInterleaved(command{args: slices.Insert(jdeps, 1, "-R")}, command{args: missinglink.Args},
		withEmptyCache(newCheck()), edited)

	fastest := min(runs[0].wall, runs[1].wall)
	t := newTable("Tool")
	t.header = append(t.header, "Speedup")
	t.addRow("`jdeps -R`", runs[0], "")
	t.addRow("missinglink", runs[1], "")
	t.addRow("tass, empty cache", runs[2], computeRatio(fastest, runs[2].wall))
	t.addRow("tass, after an edit", runs[3], computeRatio(fastest, runs[3].wall))
	requireAtLeast(t, "After an edit", computeRatio(fastest, runs[3].wall), 20)
	return t
}

// addCallingMethod adds a method with a new name, which calls a library, to the class file at path.
func addCallingMethod(path string) {
	f := must(classfile.Parse(must(os.ReadFile(path))))
	editor := edit.NewEditor(f)
	code := editor.NewAssembler()
	code.EmitInvokeStatic("org/apache/spark/util/Utils", "isTesting", "()Z")
	code.EmitReturn("Z")
	editor.AddMethod(classfile.Public|classfile.Static, fmt.Sprint("edit", len(f.Methods)), "()Z", code.FinishCode())
	writeFile(path, must(editor.EncodeClass()))
}
