package predicate

import (
	"slices"
	"strings"

	"tass/classfile"
)

// candidate is a method with its parameter types, after any variable-arity expansion.
type candidate struct {
	member
	types []string
}

// resolveOverload selects one of methods (JLS 15.12.2), and converts arguments to its parameter types.
func (s *Scope) resolveOverload(methods []member, arguments []value) (member, []value) {
	var argumentTypes []string
	for _, argument := range arguments {
		argumentTypes = append(argumentTypes, argument.typ)
	}
	for _, phase := range []struct {
		isApplicable func(from, to string) bool
		isVarargs    bool
	}{{s.isSubtype, false}, {s.isAssignable, false}, {s.isAssignable, true}} {
		var applicable []candidate
		for _, m := range methods {
			types, ok := m.expandParameters(len(argumentTypes), phase.isVarargs)
			if ok && slices.EqualFunc(argumentTypes, types, phase.isApplicable) {
				applicable = append(applicable, candidate{m, types})
			}
		}
		if len(applicable) > 0 {
			best := s.findMostSpecific(applicable)
			return best.member, best.convertArguments(arguments, phase.isVarargs)
		}
	}
	var choices []string
	for _, m := range methods {
		choices = append(choices, classfile.FormatMember(m.name, m.descriptor))
	}
	failf("no overload matches %s; the candidates are %s%s",
		classfile.FormatMember(methods[0].name, "("+strings.Join(argumentTypes, "")+")V"),
		strings.Join(slices.Compact(slices.Sorted(slices.Values(choices))), " and "), getCastHint(argumentTypes...))
	return member{}, nil
}

func (m member) expandParameters(count int, isVarargs bool) (types []string, ok bool) {
	types = slices.Collect(classfile.ListParameterTypes(m.descriptor))
	if !isVarargs {
		return types, true
	}
	last := len(types) - 1
	if !m.HasAnyKnownFlag(classfile.Varargs) || last < 0 || count < last || types[last][0] != '[' {
		return nil, false
	}
	return append(types[:last], slices.Repeat([]string{types[last][1:]}, count-last)...), true
}

func (s *Scope) findMostSpecific(candidates []candidate) candidate {
	for _, c := range candidates {
		isIncomparable := func(other candidate) bool { return !slices.EqualFunc(c.types, other.types, s.isSubtype) }
		if !slices.ContainsFunc(candidates, isIncomparable) {
			return c
		}
	}
	failf("the call is ambiguous between %s and %s; cast an argument", candidates[0].Member, candidates[1].Member)
	return candidate{}
}

func (c candidate) convertArguments(arguments []value, isVarargs bool) (converted []value) {
	for i, argument := range arguments {
		converted = append(converted, argument.convertTo(c.types[i]))
	}
	if !isVarargs {
		return converted
	}
	declared := slices.Collect(classfile.ListParameterTypes(c.descriptor))
	last := len(declared) - 1
	array, elements := declared[last], converted[last:]
	return append(converted[:last:last], value{typ: array, emit: func(g *Generator) {
		g.EmitInt(len(elements))
		g.EmitNewArray(array[1:])
		for i, element := range elements {
			g.EmitDup()
			g.EmitInt(i)
			element.emitPush(g)
			g.Emit(classfile.IAStore.SelectForType(array[1:]), 3)
		}
	}})
}
