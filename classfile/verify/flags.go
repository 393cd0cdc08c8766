package verify

import (
	"math/bits"

	"tass/classfile"
)

// The ACC_ flags of JVMS 4.1, 4.5 and 4.6.
const (
	accPublic       = classfile.Public
	accPrivate      = classfile.Private
	accStatic       = classfile.Static
	accFinal        = classfile.Final
	accSynchronized = classfile.Synchronized
	accBridge       = classfile.Bridge
	accNative       = classfile.Native
	accInterface    = classfile.Interface
	accAbstract     = classfile.Abstract
	accEnum         = classfile.Enum
	accSuper        = 0x0020
	accVolatile     = 0x0040
	accTransient    = 0x0080
	accStrict       = 0x0800
	accAnnotation   = 0x2000

	visibilityFlags = accPublic | accPrivate | classfile.Protected
)

func hasConflictingVisibility(flags classfile.Flags) bool {
	return bits.OnesCount32(uint32(flags&visibilityFlags)) > 1
}

func areValidClassFlags(flags classfile.Flags, release int) bool {
	if flags.HasAny(accInterface) {
		return !flags.HasAny(accFinal) && (flags.HasAny(accAbstract) || release < 6) &&
			(!flags.HasAny(accSuper|accEnum) || release < 5)
	}
	return flags&(accAbstract|accFinal) != accAbstract|accFinal && (!flags.HasAny(accAnnotation) || release < 5)
}

func areValidFieldFlags(flags, classFlags classfile.Flags, release int) bool {
	if classFlags.HasAny(accInterface) {
		return flags&(visibilityFlags|accStatic|accFinal|accVolatile|accTransient) == accPublic|accStatic|accFinal &&
			(!flags.HasAny(accEnum) || release < 5)
	}
	return !hasConflictingVisibility(flags) && flags&(accFinal|accVolatile) != accFinal|accVolatile
}

func areValidConstructorFlags(flags, classFlags classfile.Flags, release int) bool {
	return !classFlags.HasAny(accInterface) && !hasConflictingVisibility(flags) &&
		!flags.HasAny(accStatic|accFinal|accSynchronized|accNative|accAbstract) &&
		(!flags.HasAny(accBridge) || release < 5)
}

func areValidMethodFlags(flags, classFlags classfile.Flags, release int) bool {
	illegalIfAbstract := accPrivate | accStatic | accFinal | accNative
	if release >= 5 {
		illegalIfAbstract |= accSynchronized
	}
	if 5 <= release && release < 17 {
		illegalIfAbstract |= accStrict
	}
	switch {
	case classFlags.HasAny(accInterface) && release < 5:
		return flags&(accPublic|accAbstract|accStatic|accFinal|accNative) == accPublic|accAbstract
	case hasConflictingVisibility(flags), flags.HasAny(accAbstract) && flags.HasAny(illegalIfAbstract):
		return false
	case !classFlags.HasAny(accInterface):
		return true
	case release < 8:
		return flags&(accPublic|accAbstract) == accPublic|accAbstract
	}
	return flags.HasAny(accPublic|accPrivate) && !flags.HasAny(accFinal|accNative|accSynchronized)
}
