package jpms

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tass/classfile"
	"tass/classfile/archive"
)

// deriveAutomaticModule implements ModuleFinder.of for a jar without a descriptor.
func deriveAutomaticModule(a *archive.Archive, release int) (*Module, error) {
	m := &Module{Archive: a, IsAutomatic: true}
	m.Name = cmp.Or(a.Manifest.AutomaticModuleName, deriveModuleName(filepath.Base(a.Name)))
	var err error
	m.Packages, err = listPackages(a, release, false)
	if !isQualifiedName(m.Name, ".") {
		err = fmt.Errorf("its automatic module name %q is not a sequence of Java identifiers", m.Name)
	}
	for _, service := range a.ReadServices() {
		if !isQualifiedName(service.Interface, "/") || len(service.Providers) == 0 {
			continue
		}
		m.Provides = append(m.Provides,
			classfile.ServiceProvision{Service: service.Interface, Providers: service.Providers})
		if classfile.GetPackage(service.Interface) == "" {
			err = fmt.Errorf("%s is for a service in the unnamed package", service.Path)
		}
		for _, provider := range service.Providers {
			if _, exists := slices.BinarySearch(m.Packages, classfile.GetPackage(provider)); !exists {
				err = fmt.Errorf("%s lists %s, whose package is not in the jar",
					service.Path, classfile.ToBinaryName(provider))
			}
		}
	}
	return m, err
}

// deriveModuleName removes the version from the name of a jar, and joins its alphanumeric parts with dots.
func deriveModuleName(fileName string) string {
	name := regexp.MustCompile(`-\d+(\.|$)`).Split(strings.TrimSuffix(fileName, ".jar"), 2)[0]
	isSeparator := func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.Join(strings.FieldsFunc(name, isSeparator), ".")
}

// isQualifiedName reports whether each part of name is a Java identifier (JLS 3.8).
func isQualifiedName(name, separator string) bool {
	for part := range strings.SplitSeq(name, separator) {
		if part == "" || strings.Contains(reservedWords, " "+part+" ") {
			return false
		}
		for i, c := range part {
			if !unicode.In(c, unicode.Letter, unicode.Nl, unicode.Sc, unicode.Pc) &&
				(i == 0 || !unicode.In(c, unicode.Digit, unicode.Mn, unicode.Mc)) {
				return false
			}
		}
	}
	return true
}

const reservedWords = " _ abstract assert boolean break byte case catch char class const continue default do double" +
	" else enum extends false final finally float for goto if implements import instanceof int interface long native" +
	" new null package private protected public return short static strictfp super switch synchronized this throw" +
	" throws transient true try void volatile while "
