package weave

import (
	"slices"

	"tass/classfile"
)

// variables is an insertion-ordered map from keys to locals.
type variables struct {
	keys   []any
	locals []classfile.Local
}

func (v *variables) hasKey(key any) bool { return slices.Contains(v.keys, key) }

func (v *variables) getLocal(key any) classfile.Local { return v.locals[slices.Index(v.keys, key)] }

func (v *variables) addLocal(key any, local classfile.Local) {
	v.keys = append(v.keys, key)
	v.locals = append(v.locals, local)
}
