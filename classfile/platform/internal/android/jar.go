package android

import (
	"tass/classfile"
	"tass/classfile/platform/apilevel"
	"tass/classfile/platform/internal/timeline"
)

// IsJar reports whether classes are those of an android.jar.
func IsJar(classes *timeline.Files) bool {
	return classes.HasClass(classfile.Object) && classes.HasClass(versionCodes)
}

const versionCodes = "android/os/Build$VERSION_CODES"

// FindSignatureLevel returns the API level of an Animal Sniffer signature, or zero if it is not one of Android.
// A signature has the names of the version constants, but not their values.
func FindSignatureLevel(classes timeline.Source) (level int) {
	if c := classes.FindClass(versionCodes); c != nil && classes.FindClass(classfile.Object) != nil {
		for _, m := range c.Members {
			level = max(level, apilevel.FindByCodename(m.Name).GetMajor())
		}
	}
	return level
}

// ReadAPILevel returns the API level of an android.jar: the highest that it has a constant for.
func ReadAPILevel(classes *timeline.Files) (level int, err error) {
	f, err := classes.Parse(versionCodes)
	if err != nil {
		return 0, err
	}
	level = 1
	for _, field := range f.Fields {
		code := f.Pool.ReadInteger(field.Attributes.ReadConstantIndex(&f.Pool, "ConstantValue"))
		if code < timeline.MaxVersion {
			level = max(level, code)
		}
	}
	return level, nil
}
