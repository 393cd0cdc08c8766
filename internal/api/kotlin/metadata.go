// Package kotlin reads the visibility of declarations from the kotlin.Metadata annotation. The field
// numbers are those of the compiler's metadata.proto and jvm_metadata.proto. Whatever cannot be decoded
// is public.
package kotlin

import (
	"slices"
	"strings"

	"tass/classfile"
)

// Metadata describes one class file. It is zero for one that Kotlin did not compile.
type Metadata struct {
	// IsInternal is true for a class that other Kotlin modules cannot use.
	IsInternal bool
	// IsFile is true if the class holds top-level declarations.
	IsFile bool
	// Parts has the classes whose declarations a multi-file facade exposes.
	Parts        []string
	Declarations []Declaration
}

// Declaration is a JVM member that represents a function, a constructor or a property.
type Declaration struct {
	// Descriptor is empty if the compiler omitted it, since it follows from the Kotlin types.
	Name, Descriptor string
	// ParameterCount includes an extension's receiver. It is -1 for a field.
	ParameterCount int
	IsInternal     bool
	// AnnotationHolder is the name of the method that has the annotations of a property.
	AnnotationHolder string
}

// The values of the element k.
const (
	kindClass  = 1
	kindFile   = 2
	kindFacade = 4
	kindPart   = 5
)

// The field numbers, by message.
const (
	classFlags, classConstructor, classFunction, classProperty = 1, 8, 9, 10
	packageFunction, packageProperty                           = 3, 4
	constructorFlags, constructorParameter                     = 1, 2
	functionName, functionParameter, functionFlags             = 2, 6, 9
	functionReceiver, functionReceiverID                       = 5, 8
	propertyName, propertySetterFlags, propertyFlags           = 2, 8, 11
	jvmSignature                                               = 100
	signatureName, signatureDescriptor                         = 1, 2
	jvmField, jvmAnnotationHolder, jvmGetter, jvmSetter        = 1, 2, 3, 4
)

// ReadMetadata decodes the annotation of file.
func ReadMetadata(file *classfile.File) (m Metadata) {
	elements := readElements(file)
	if len(elements["k"]) != 1 {
		return m
	}
	kind := file.Pool.ReadInteger(elements["k"][0])
	data, names := readStrings(file, elements["d1"]), readStrings(file, elements["d2"])
	d := decoder{names: names}
	_, root := decodeBytes(data).cutDelimited() // the first part is needed only for class names
	switch kind {
	case kindClass:
		m.IsInternal = isInternal(root, classFlags)
		d.addConstructors(root)
		d.addFunctions(root, classFunction)
		d.addProperties(root, classProperty)
	case kindFile, kindPart:
		m.IsFile = true
		d.addFunctions(root, packageFunction)
		d.addProperties(root, packageProperty)
	case kindFacade:
		m.IsFile, m.Parts = true, data
	}
	m.Declarations = d.declarations
	return m
}

// FindDeclarations returns the declarations that a JVM member may represent. There are several if
// overloads cannot be distinguished.
func (m *Metadata) FindDeclarations(name, descriptor string) []Declaration {
	parameterCount := -1
	if classfile.IsMethodDescriptor(descriptor) {
		parameterCount = len(slices.Collect(classfile.ListParameterTypes(descriptor)))
	}
	baseName, hasDefaults := strings.CutSuffix(name, "$default")
	var overloads, matches []Declaration
	for _, d := range m.Declarations {
		if d.Name != baseName || d.ParameterCount < 0 != (parameterCount < 0) {
			continue
		}
		overloads = append(overloads, d)
		if !hasDefaults && (d.Descriptor == descriptor || d.Descriptor == "" && d.ParameterCount == parameterCount) {
			matches = append(matches, d)
		}
	}
	if matches == nil { // the member supplies default arguments
		return overloads
	}
	return matches
}

// isInternal tests the visibility in the flags that have the given field number. The default is public.
func isInternal(m message, number uint64) bool {
	const protected, public = 2, 3
	flags, found := m.findField(number)
	visibility := flags.value >> 1 & 7
	return found && visibility != protected && visibility != public
}

type decoder struct {
	names        []string
	declarations []Declaration
}

func (d *decoder) readName(m message, number uint64, defaultName string) string {
	if index, found := m.findField(number); found && index.value < uint64(len(d.names)) {
		return d.names[index.value]
	}
	return defaultName
}

// add completes declaration from its JVM signature.
func (d *decoder) add(declaration Declaration, signature field) {
	declaration.Name = d.readName(signature.content, signatureName, declaration.Name)
	declaration.Descriptor = d.readName(signature.content, signatureDescriptor, "")
	d.declarations = append(d.declarations, declaration)
}

func (d *decoder) addConstructors(class message) {
	for f := range class.listFields(classConstructor) {
		signature, _ := f.content.findField(jvmSignature)
		d.add(Declaration{
			Name: classfile.Constructor, ParameterCount: f.content.countFields(constructorParameter),
			IsInternal: isInternal(f.content, constructorFlags),
		}, signature)
	}
}

func (d *decoder) addFunctions(container message, number uint64) {
	for f := range container.listFields(number) {
		function := f.content
		signature, _ := function.findField(jvmSignature)
		receiverCount := function.countFields(functionReceiver) + function.countFields(functionReceiverID)
		d.add(Declaration{
			Name: d.readName(function, functionName, ""), IsInternal: isInternal(function, functionFlags),
			ParameterCount: receiverCount + function.countFields(functionParameter),
		}, signature)
	}
}

func (d *decoder) addProperties(container message, number uint64) {
	for f := range container.listFields(number) {
		property := f.content
		signatures, _ := property.findField(jvmSignature)
		holder, _ := signatures.content.findField(jvmAnnotationHolder)
		for _, part := range [...]uint64{jvmField, jvmGetter, jvmSetter} {
			declaration := Declaration{
				Name: d.readName(
					property,
					propertyName,
					"",
				),
				AnnotationHolder: d.readName(holder.content, signatureName, ""),
				IsInternal: isInternal(property, propertyFlags) ||
					part == jvmSetter && isInternal(property, propertySetterFlags),
			}
			if part == jvmField {
				declaration.ParameterCount = -1
			}
			if signature, found := signatures.content.findField(part); found {
				d.add(declaration, signature)
			}
		}
	}
}
