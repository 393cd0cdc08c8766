package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	androidManifestPath = "AndroidManifest.xml"
	symbolListPath      = "R.txt"
)

// androidManifest is the AndroidManifest.xml of an aar, which unlike that of an apk is text.
type androidManifest struct {
	Package string `xml:"package,attr"`
	UsesSDK struct {
		MinSDK string `xml:"minSdkVersion,attr"`
	} `xml:"uses-sdk"`
}

// readAAR sets the MinSDK of an aar and of its classes.jar, and adds the R classes that an app's build generates.
func (o opener) readAAR(a *Archive) error {
	var manifest androidManifest
	text, manifestErr := a.readResourceAt(androidManifestPath)
	if manifestErr == nil {
		manifestErr = DecodeXML(text, &manifest)
	}
	a.MinSDK, _ = strconv.Atoi(strings.TrimSpace(manifest.UsesSDK.MinSDK)) // a placeholder or codename is no level
	for _, nested := range a.NestedInputs {
		nested.MinSDK = a.MinSDK
	}

	text, err := a.readResourceAt(symbolListPath)
	var fieldsByType map[string]resourceFields
	if err == nil {
		fieldsByType, err = parseSymbolList(string(text))
	}
	switch {
	case err != nil:
		return a.wrapError(fmt.Errorf("%s: %w", symbolListPath, err))
	case len(fieldsByType) == 0:
		return nil
	case manifestErr != nil:
		return a.wrapError(fmt.Errorf("%s, which names the package of the R classes: %w",
			androidManifestPath, manifestErr))
	}
	return o.addResourceClasses(a, strings.ReplaceAll(manifest.Package, ".", "/")+"/R", fieldsByType)
}

// readResourceAt returns nil if the archive has no such resource.
func (a *Archive) readResourceAt(resourcePath string) ([]byte, error) {
	if e := a.FindResource(resourcePath); e != nil {
		return a.ReadResource(e)
	}
	return nil, nil
}

// addResourceClasses adds a library with the class outerName and a nested class for each resource type.
func (o opener) addResourceClasses(a *Archive, outerName string, fieldsByType map[string]resourceFields) error {
	isOuter := func(e Entry) bool { return e.Path == outerName+classSuffix }
	hasOuter := func(nested *Archive) bool { return slices.ContainsFunc(nested.Entries, isOuter) }
	if outerName == "/R" || slices.ContainsFunc(a.listNested(), hasOuter) {
		return nil
	}
	var jar bytes.Buffer
	writer := zip.NewWriter(&jar)
	addClass := func(name string, fields resourceFields) error {
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: name + classSuffix, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(encodeResourceClass(name, fields))
		}
		return err
	}
	err := addClass(outerName, nil)
	for _, resourceType := range slices.Sorted(maps.Keys(fieldsByType)) {
		err = errors.Join(err, addClass(outerName+"$"+resourceType, fieldsByType[resourceType]))
	}
	library := &Archive{Name: a.getNestedName(symbolListPath), IsGenerated: true}
	if err = errors.Join(err, writer.Close()); err != nil {
		return library.wrapError(err)
	}
	if err := o.listFile(library, io.NewSectionReader(bytes.NewReader(jar.Bytes()), 0, int64(jar.Len()))); err != nil {
		return err
	}
	a.Libraries = append(a.Libraries, library)
	return o.classifyEntries(library)
}
