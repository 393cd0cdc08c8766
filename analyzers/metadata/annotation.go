package metadata

import (
	"fmt"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/driver/finding"
)

type annotationElement struct{ Annotation, Element, Target string }

var (
	missingElementValue = finding.NewKind(
		"missing-annotation-value",
		func(a annotationElement, c finding.Context) string {
			return fmt.Sprintf("%s, which element %s of @%s on %s names, does not exist",
				c.Symbol, a.Element, a.Annotation, a.Target)
		},
	)
	incompleteAnnotation = finding.NewKind(
		"incomplete-annotation",
		func(a annotationElement, _ finding.Context) string {
			return fmt.Sprintf(
				"@%s on %s has no value for element %s, which has no default",
				a.Annotation,
				a.Target,
				a.Element,
			)
		},
	)
)

const typeNotPresent = "java/lang/TypeNotPresentException"

// checkAnnotation checks the elements that the method of call reads from its result. The annotation parser
// defers each failure until then.
func (k checker) checkAnnotation(call *constprop.Operation) {
	annotationType := k.loadConstantClass(call.GetOperand(1))
	target, targetName := k.findAnnotatedElement(call)
	if annotationType == nil || target.Class == nil {
		return
	}
	file := target.Class.ReadBody().File
	attributes := file.Attributes
	if target.Member != 0 {
		attributes = target.Member.GetDeclaration(file).Attributes
	}
	elements, isPresent := attributes.FindVisibleAnnotation(&file.Pool, annotationType.Name)
	if !isPresent {
		return
	}
	for _, read := range constprop.Of(k.pass).ListOperations(call.Position) {
		if read.Op.IsInvoke() && read.Owner == annotationType.Name && read.GetOperand(0).Source == call {
			k.checkElement(
				read,
				annotationType,
				elements,
				annotationElement{annotationType.String(), read.Name, targetName},
			)
		}
	}
}

// findAnnotatedElement returns the declaration that is the receiver of call, or the zero Position.
func (k checker) findAnnotatedElement(call *constprop.Operation) (_ graph.Position, name string) {
	receiver := call.GetOperand(0)
	if c := k.loadConstantClass(receiver); c != nil && call.Owner == classClass {
		return c.GetPosition(), c.String()
	}
	if receiver.Source != nil && receiver.Source.Lookup != nil && receiver.Source.Lookup.Result == constprop.Found {
		if m := receiver.Source.Lookup.Member; m.Exists() && m.Class.HasClassFile() {
			return m.GetPosition(), m.String()
		}
	}
	return graph.Position{}, ""
}

func (k checker) checkElement(
	read *constprop.Operation, annotationType *graph.Class, elements map[string][]classfile.ElementValue,
	arguments annotationElement,
) {
	method := annotationType.FindDeclared(summary.SigOf(read.Name, read.Descriptor))
	if !method.Exists() {
		return
	}
	references, hasValue := elements[read.Name]
	file := annotationType.ReadBody().File
	if !hasValue && method.Index.GetDeclaration(file).Attributes.Find(&file.Pool, "AnnotationDefault") == nil {
		classes.Report(k.pass, newProblem(read, method.String(), "java/lang/annotation/IncompleteAnnotationException",
			incompleteAnnotation.With(arguments)))
	}
	for _, reference := range references {
		name, _ := classfile.ParseElementType(reference.Descriptor)
		if name == "" {
			continue
		}
		switch c := k.loader.LoadClass(name); {
		case k.graph.IsCertainlyMissing(c):
			classes.Report(k.pass, newProblem(read, c.String(), typeNotPresent, missingElementValue.With(arguments)))
		case reference.EnumConstant != "" && k.lacksEnumConstant(c, reference):
			classes.Report(k.pass, newProblem(read, c.String()+"."+reference.EnumConstant,
				"java/lang/EnumConstantNotPresentException", missingElementValue.With(arguments)))
		}
	}
}

// lacksEnumConstant reports whether Enum.valueOf fails. It searches the names that the static initializer
// passes to the constructors, which an obfuscator leaves when it renames the fields.
func (k checker) lacksEnumConstant(enum *graph.Class, reference classfile.ElementValue) bool {
	if !enum.Exists() || enum.FindDeclared(summary.SigOf(reference.EnumConstant, reference.Descriptor)).Exists() {
		return false
	}
	if !enum.HasClassFile() {
		return true
	}
	pool := &enum.ReadBody().File.Pool
	for i := range classfile.Index(pool.Len()) {
		if pool.ReadNamedConstant(i, classfile.TagString) == reference.EnumConstant {
			return false
		}
	}
	return true
}
