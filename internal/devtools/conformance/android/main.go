// Android checks published Android libraries on their minimum API levels, and then removes their version tests.
//
//	go run ./internal/devtools/conformance/android PLATFORM [ARTIFACT...]
//
// PLATFORM is a platform directory of the SDK or an api-versions.xml. An error outside the classes in which a library
// exposes newer APIs is a false positive, and makes the exit status 1. Each mutant replaces one read of SDK_INT with a
// constant above all levels. A mutant survives if its test guards no API, or one that an annotation also guards.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/driver/finding"
	"tass/internal/devtools/conformance"
)

type library struct {
	coordinates string
	// minAPI is the documented level of a jar. An aar declares its own.
	minAPI int
	// unguarded matches the classes that implement public methods for callers that have Java 8's types.
	unguarded string
}

var libraries = []library{
	{coordinates: "com.airbnb.android:lottie:6.6.7:aar"},
	{coordinates: "com.github.bumptech.glide:glide:4.16.0:aar"},
	{coordinates: "com.jakewharton.timber:timber:5.0.1:aar"},
	{coordinates: "com.squareup.leakcanary:leakcanary-android-core:2.14:aar"},
	{coordinates: "com.squareup.okhttp3:okhttp-android:5.1.0:aar"},
	{coordinates: "com.squareup.picasso:picasso:2.8:aar"},
	{coordinates: "io.coil-kt.coil3:coil-core-android:3.3.0:aar"},
	{coordinates: "io.coil-kt:coil-gif:2.7.0:aar"},
	{coordinates: "io.reactivex.rxjava3:rxandroid:3.0.2:aar"},
	{coordinates: "io.sentry:sentry-android-core:8.20.0:aar"},
	{"com.google.code.gson:gson:2.13.1:jar", 21, ""},
	{"com.squareup.okio:okio-jvm:3.16.0:jar", 21, `okio\.(Nio\w+|Okio__JvmOkioKt|-DeprecatedOkio|Path)`},
	{"com.squareup.retrofit2:retrofit:2.11.0:jar", 21, ""},
	{"org.jetbrains.kotlinx:kotlinx-coroutines-android:1.10.2:jar", 21, ""},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: android PLATFORM [ARTIFACT...]")
	}
	err := conformance.RunWithTass(func(tass conformance.Tass, tempDirectory string) (err error) {
		for _, l := range libraries {
			artifact := strings.Split(l.coordinates, ":")[1]
			if len(os.Args) == 2 || slices.Contains(os.Args[2:], artifact) {
				err = errors.Join(err, l.checkLibrary(tass, os.Args[1], filepath.Join(tempDirectory, artifact)))
			}
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}

func (l library) checkLibrary(tass conformance.Tass, platform, directory string) error {
	classFiles, err := l.extractClasses(directory)
	if err != nil {
		return err
	}
	findErrors := func() ([]finding.Finding, error) {
		findings, err := tass.Check("--platform", platform, "--min-api", strconv.Itoa(l.minAPI),
			filepath.Join(directory, "classes"))
		return conformance.FilterErrors(findings), err
	}
	original, err := findErrors()
	if err != nil {
		return err
	}
	mutantCount, killedCount := 0, 0
	for _, path := range classFiles {
		err := forEachMutant(path, func(method string) error {
			mutated, err := findErrors()
			mutantCount++
			if len(mutated) > len(original) {
				killedCount++
			} else {
				fmt.Printf("  survives: %s\n", method)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	fmt.Printf("%s on level %d: %d errors; %d of %d removed tests add one\n",
		l.coordinates, l.minAPI, len(original), killedCount, mutantCount)
	isExpected := regexp.MustCompile("^(" + l.unguarded + ")$").MatchString
	for _, f := range original {
		if !isExpected(f.Class) {
			err = errors.Join(err, fmt.Errorf("%s %s: %s", f.Class, f.Member, f.Message))
		}
	}
	return err
}

// extractClasses writes the library's classes below directory/classes, and sets l.minAPI for an aar.
func (l *library) extractClasses(directory string) (paths []string, err error) {
	if err := conformance.CopyArtifacts(directory, []string{l.coordinates}, false); err != nil {
		return nil, err
	}
	parts := strings.Split(l.coordinates, ":")
	a, err := archive.Open(filepath.Join(directory, parts[1]+"-"+parts[2]+"."+parts[3]))
	if err != nil {
		return nil, err
	}
	defer a.Close()
	l.minAPI = max(l.minAPI, a.MinSDK)
	for _, part := range append(a.NestedInputs, a) {
		for i := range part.Entries {
			path := filepath.Join(directory, "classes", part.Entries[i].Path)
			data, err := part.ReadResource(&part.Entries[i])
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o644))
			if err != nil {
				return nil, err
			}
			paths = append(paths, path)
		}
	}
	return paths, nil
}

// forEachMutant calls check while the class file at path holds each of its mutants, and then restores the file.
func forEachMutant(path string, check func(method string) error) error {
	const futureLevel = 99
	original, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := classfile.Parse(original)
	if err != nil {
		return err
	}
	for i := range file.Methods {
		code, _ := file.ReadCode(&file.Methods[i])
		for pc, in := range code.ListInstructions {
			_, field, _ := file.Pool.ReadMemberRefNames(classfile.Index(in.Operand))
			if in.Op != classfile.GetStatic || field != "SDK_INT" {
				continue
			}
			mutant := slices.Clone(original)
			copy(mutant[file.GetOffset(code.Bytes)+pc:], []byte{byte(classfile.SIPush), 0, futureLevel})
			method := file.GetName() + "." + file.Pool.ReadUTF8(file.Methods[i].Name)
			if err := errors.Join(os.WriteFile(path, mutant, 0o644), check(method)); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(path, original, 0o644)
}
