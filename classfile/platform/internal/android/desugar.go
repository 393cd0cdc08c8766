package android

import (
	"slices"
	"strings"
)

// IsDesugared reports whether D8 9.4 replaces references to a class or, given a name and descriptor, to a member.
// The facts are those of R8's BackportedMethodRewriter and related classes.
func IsDesugared(level int, library DesugaredLibrary, class, name, descriptor string) bool {
	switch class {
	case "java/lang/MatchException", "java/lang/Record", "java/lang/invoke/LambdaMetafactory",
		"java/lang/invoke/StringConcatFactory", "java/lang/runtime/ObjectMethods",
		"java/lang/runtime/SwitchBootstraps", "android/os/Build$VERSION_CODES_FULL":
		return true
	case "java/lang/invoke/SerializedLambda":
		return true // D8 drops $deserializeLambda$, where javac uses it
	case "java/lang/Enum$EnumDesc", "java/lang/constant/ClassDesc", "java/lang/invoke/ConstantBootstraps":
		return name == "" || name == "of" || name == "invoke" // as javac writes an enum label in a pattern switch
	}
	switch name + descriptor {
	case "addSuppressed(Ljava/lang/Throwable;)V", "getSuppressed()[Ljava/lang/Throwable;":
		return true // of Throwable, whichever subclass the reference names
	case "keySet()Ljava/util/concurrent/ConcurrentHashMap$KeySetView;", "getEra()Ljava/time/chrono/IsoEra;":
		return library[class].isComplete // the return types of Java SE, which the SDK does not list
	}
	if prerequisite, since := findPrerequisite(class, descriptor); level < since {
		if _, isSupplied := library[prerequisite]; !isSupplied {
			return false
		}
	}
	return slices.ContainsFunc(strings.Fields(listBackportedMembers(class)), func(method string) bool {
		return method == name || strings.Contains(method, "(") && strings.HasPrefix(name+descriptor, method)
	})
}

// findPrerequisite returns the class without which D8 does not backport a member, and the level that adds it.
func findPrerequisite(class, descriptor string) (prerequisite string, since int) {
	switch {
	case class == "java/time/Duration":
		return class, 26
	case strings.HasPrefix(class, "java/util/Optional"), class == "java/util/stream/Stream",
		class == "java/util/function/Predicate":
		return class, 24
	case strings.Contains(descriptor, "Ljava/util/function/Supplier;"):
		return "java/util/function/Supplier", 24
	}
	return "", 0
}

// listBackportedMembers lists the members of a class that D8 supplies: by name or, where
// it supplies only some overloads, by a prefix of name and descriptor.
func listBackportedMembers(class string) string {
	const integral = ` compare hashCode max min sum compareUnsigned divideUnsigned remainderUnsigned
		toUnsignedString compress expand `
	switch class {
	case "java/lang/Boolean":
		return "compare hashCode logicalAnd logicalOr logicalXor"
	case "java/lang/Byte", "java/lang/Short":
		return "compare compareUnsigned hashCode toUnsignedInt toUnsignedLong"
	case "java/lang/Character":
		return "compare hashCode toString"
	case "java/lang/Integer":
		return integral + "parseInt parseUnsignedInt toUnsignedLong"
	case "java/lang/Long":
		return integral + "parseLong parseUnsignedLong"
	case "java/lang/Float", "java/lang/Double":
		return "hashCode isFinite max min sum float16ToFloat floatToFloat16"
	case "java/lang/Math", "java/lang/StrictMath":
		return `absExact addExact ceilDiv ceilDivExact ceilMod clamp decrementExact divideExact floorDiv
			floorDivExact floorMod incrementExact multiplyExact multiplyFull multiplyHigh negateExact nextDown
			powExact subtractExact toIntExact unsignedMultiplyExact unsignedMultiplyHigh unsignedPowExact`
	case "java/io/Reader":
		return "of"
	case "java/lang/IO":
		return "print println readln"
	case "java/math/BigDecimal":
		return "stripTrailingZeros"
	case "java/math/BigInteger":
		return "byteValueExact intValueExact longValueExact shortValueExact"
	case "java/time/Duration":
		return "isPositive"
	case "java/time/Instant":
		return "until(Ljava/time/Instant;)"
	case "java/util/concurrent/atomic/AtomicReference", "java/util/concurrent/atomic/AtomicReferenceArray",
		"java/util/concurrent/atomic/AtomicReferenceFieldUpdater":
		return "compareAndSet"
	case "sun/misc/Unsafe":
		return "compareAndSwapObject"
	case "java/lang/CharSequence":
		return "compare"
	case "java/lang/String":
		return "isBlank join repeat strip stripLeading stripTrailing"
	case "java/lang/ThreadLocal":
		return "withInitial"
	case "java/lang/reflect/Method":
		return "getParameterCount"
	case "java/nio/ByteBuffer", "java/nio/CharBuffer", "java/nio/DoubleBuffer", "java/nio/FloatBuffer",
		"java/nio/IntBuffer", "java/nio/LongBuffer", "java/nio/MappedByteBuffer", "java/nio/ShortBuffer":
		return "clear() flip() limit(I) mark() position(I) reset() rewind()" // the return types of Java 9
	case "java/util/Arrays":
		return `equals([BII equals([CII equals([DII equals([FII equals([III equals([JII equals([SII equals([ZII
			equals([I)` // D8 lists the last, although no JDK declares it
	case "java/util/Collections":
		return "emptyEnumeration emptyIterator emptyListIterator"
	case "java/util/List", "java/util/Set":
		return "copyOf of"
	case "java/util/Map":
		return "copyOf entry of ofEntries"
	case "java/util/Objects":
		return `checkFromIndexSize checkFromToIndex checkIndex compare deepEquals equals hash hashCode isNull
			nonNull requireNonNull requireNonNullElse requireNonNullElseGet toIdentityString toString`
	case "java/util/Optional", "java/util/OptionalDouble", "java/util/OptionalInt", "java/util/OptionalLong":
		return "ifPresentOrElse isEmpty or orElseThrow() stream"
	case "java/util/function/Predicate":
		return "not"
	case "java/util/stream/Stream":
		return "ofNullable"
	case "java/lang/AutoCloseable", "java/util/concurrent/ExecutorService", "java/util/concurrent/ForkJoinPool",
		"android/content/ContentProviderClient", "android/content/res/TypedArray", "android/drm/DrmManagerClient",
		"android/media/MediaDrm", "android/media/MediaMetadataRetriever":
		return "close"
	case "android/os/Build":
		return "getMajorSdkVersion getMinorSdkVersion"
	case "android/os/Build$VERSION":
		return "SDK_INT_FULL"
	case "android/util/SparseArray":
		return "set"
	}
	return ""
}
