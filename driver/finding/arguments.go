package finding

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// visitScalars calls visit for each scalar in v, in declaration order.
// isIdentity is false below a field that has the tag `identity:"-"`.
func visitScalars(v reflect.Value, isIdentity bool, visit func(scalar reflect.Value, isIdentity bool)) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			visitScalars(v.Field(i), isIdentity && v.Type().Field(i).Tag.Get("identity") != "-", visit)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			visitScalars(v.Index(i), isIdentity, visit)
		}
	default:
		visit(v, isIdentity)
	}
}

func formatScalar(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	}
	return v.String()
}

// parseScalar is the inverse of formatScalar.
func parseScalar(v reflect.Value, text string) error {
	if v.Kind() == reflect.String {
		v.SetString(text)
		return nil
	}
	_, err := fmt.Sscan(text, v.Addr().Interface())
	return err
}

// checkArgumentType panics unless all scalars of t are exported strings, integers or booleans.
func checkArgumentType(t reflect.Type) {
	visitScalars(reflect.New(t).Elem(), true, func(v reflect.Value, _ bool) {
		isSupported := v.CanInt() || v.CanUint() || v.Kind() == reflect.Bool || v.Kind() == reflect.String
		if !isSupported || !v.CanSet() {
			panic(fmt.Sprintf("finding.NewKind: %s has an unexported or unsupported field of type %s", t, v.Type()))
		}
	})
}

// listArguments returns the scalars of the arguments as text. With
// identityOnly, it omits those that are not part of the identity.
func (d Detail) listArguments(identityOnly bool) (arguments []string) {
	if d.IsZero() {
		return nil
	}
	visitScalars(reflect.ValueOf(d.arguments), true, func(v reflect.Value, isIdentity bool) {
		if isIdentity || !identityOnly {
			arguments = append(arguments, formatScalar(v))
		}
	})
	return arguments
}

// HasArgument reports whether one of the arguments of d is value.
func (d Detail) HasArgument(value string) bool { return slices.Contains(d.listArguments(false), value) }

// CompareDetails orders details by the name of their kind, and then by their arguments.
func CompareDetails(a, b Detail) int {
	switch {
	case a == b:
		return 0
	case a.definition != b.definition:
		return strings.Compare(a.GetKind(), b.GetKind())
	}
	return slices.Compare(a.listArguments(false), b.listArguments(false))
}

// MarshalBinary encodes the kind and the arguments as length-prefixed strings.
// Unlike JSON, that preserves a string that is not valid UTF-8.
func (d Detail) MarshalBinary() (data []byte, _ error) {
	for _, field := range append([]string{d.GetKind()}, d.listArguments(false)...) {
		data = binary.AppendUvarint(data, uint64(len(field)))
		data = append(data, field...)
	}
	return data, nil
}

// UnmarshalBinary is the inverse of MarshalBinary.
func (d *Detail) UnmarshalBinary(data []byte) (err error) {
	readField := func() string {
		length, prefixSize := binary.Uvarint(data)
		if prefixSize <= 0 || length > uint64(len(data)-prefixSize) {
			err = errors.New("truncated finding detail")
			return ""
		}
		end := prefixSize + int(length)
		field := string(data[prefixSize:end])
		data = data[end:]
		return field
	}
	kind := readField()
	*d = Detail{definition: definitions[kind]}
	switch {
	case kind == "":
		return err
	case d.IsZero():
		return fmt.Errorf("unknown finding kind %q", kind)
	}
	arguments := reflect.New(d.definition.argumentType).Elem()
	visitScalars(arguments, true, func(v reflect.Value, _ bool) {
		parseErr := parseScalar(v, readField())
		err = cmp.Or(err, parseErr)
	})
	d.arguments = arguments.Interface()
	return err
}
