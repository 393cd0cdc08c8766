package entrypoints

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"tass/classfile"
	"tass/classfile/graph"
	"tass/config"
)

// usage is an annotation on a declaration, or one of its meta-annotations, with a rule that matches it.
type usage struct {
	rule config.Discovery
	// annotation is the simple name of the annotation that the declaration itself has.
	annotation string
	// classNames and texts are the class literals and the strings in the elements that rule selects.
	classNames, texts []string
}

func (s *Set) listClassUsages(c *graph.Class) []usage {
	file := c.ReadBody().File
	return s.listUsages(file.Attributes, &file.Pool)
}

func (s *Set) listUsages(attributes classfile.Attributes, pool *classfile.Pool) (usages []usage) {
	for annotation := range attributes.ListAnnotations(pool) {
		usages = append(usages, s.listAnnotationUsages(annotation, pool)...)
	}
	return usages
}

// listAnnotationUsages applies the rules to annotation and its meta-annotations.
func (s *Set) listAnnotationUsages(annotation classfile.Annotation, pool *classfile.Pool) []usage {
	usages := slices.Concat(s.matchRules(annotation, pool), s.listMetaUsages(annotation.Type))
	usages = removeRedundantConditions(usages, annotation.Type)
	for i := range usages {
		usages[i].annotation = strings.Clone(annotation.GetSimpleName())
	}
	return usages
}

func (s *Set) matchRules(annotation classfile.Annotation, pool *classfile.Pool) (usages []usage) {
	for _, rule := range s.rulesByAnnotation[annotation.Type] {
		u := usage{rule: rule}
		element, expected, hasValue := strings.Cut(rule.Element, "=")
		for name, values := range annotation.ListElements(pool) {
			if element == "" || name == element {
				u.addValues(values, pool)
			}
		}
		isExpected := func(value string) bool {
			isMatch, _ := path.Match(expected, classfile.ToBinaryName(value))
			return isMatch
		}
		if !hasValue {
			usages = append(usages, u)
		} else if slices.ContainsFunc(slices.Concat(u.classNames, u.texts), isExpected) {
			return []usage{u} // it is more specific than the other rules
		}
	}
	return usages
}

func (u *usage) addValues(values []classfile.ElementValue, pool *classfile.Pool) {
	for _, v := range values {
		switch {
		case v.EnumConstant != "":
			u.texts = append(u.texts, strings.Clone(v.EnumConstant))
		case v.Descriptor != "":
			name, _ := classfile.ParseElementType(v.Descriptor)
			u.classNames = append(u.classNames, strings.Clone(name))
		case pool.GetTag(v.Constant) == classfile.TagInteger:
			u.texts = append(u.texts, strconv.FormatBool(pool.ReadInteger(v.Constant) != 0))
		default:
			u.texts = append(u.texts, strings.Clone(pool.ReadUTF8(v.Constant)))
		}
	}
}

// listMetaUsages applies the rules to the transitive meta-annotations of annotationType.
func (s *Set) listMetaUsages(annotationType string) []usage {
	c := s.findClass(annotationType)
	if c == nil {
		return nil
	}
	return s.metaUsages.Get(c, func() []usage { return s.collectMetaUsages(c, map[*graph.Class]bool{c: true}) })
}

func (s *Set) collectMetaUsages(c *graph.Class, isVisited map[*graph.Class]bool) (usages []usage) {
	file := c.ReadBody().File
	for annotation := range file.Attributes.ListAnnotations(&file.Pool) {
		found := s.matchRules(annotation, &file.Pool)
		if meta := s.findClass(annotation.Type); meta != nil && !isVisited[meta] {
			isVisited[meta] = true
			found = append(found, s.collectMetaUsages(meta, isVisited)...)
		}
		usages = append(usages, removeRedundantConditions(found, annotation.Type)...)
	}
	return usages
}

// removeRedundantConditions removes the meta-annotations that only implement a condition that has its own rule.
func removeRedundantConditions(usages []usage, annotationType string) []usage {
	isOwn := func(u usage) bool { return toInternalName(u.rule.Annotation) == annotationType }
	if !slices.ContainsFunc(usages, func(u usage) bool { return isOwn(u) && isCondition(u.rule.Role) }) {
		return usages
	}
	return slices.DeleteFunc(usages, func(u usage) bool { return !isOwn(u) && u.rule.Role == config.UnknownCondition })
}
