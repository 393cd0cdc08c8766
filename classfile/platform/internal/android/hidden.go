package android

import (
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/platform/internal/timeline"
	"tass/internal/memo"
)

// hiddenSuperclasses describes the package-private superclasses of public classes. From level 29 on,
// api-versions.xml omits them and what is inherited from them, although devices have both.
var hiddenSuperclasses = []struct {
	// subclasses and members are separated by white space.
	packageName, subclasses, superinterface, members string
}{
	{"java/lang", "StringBuffer StringBuilder", "java/lang/CharSequence", `
		append(C)Ljava/lang/AbstractStringBuilder; append(Ljava/lang/CharSequence;)Ljava/lang/AbstractStringBuilder;
		append(Ljava/lang/CharSequence;II)Ljava/lang/AbstractStringBuilder; capacity()I codePointAt(I)I
		codePointBefore(I)I codePointCount(II)I ensureCapacity(I)V getChars(II[CI)V indexOf(Ljava/lang/String;)I
		indexOf(Ljava/lang/String;I)I lastIndexOf(Ljava/lang/String;)I lastIndexOf(Ljava/lang/String;I)I
		offsetByCodePoints(II)I setCharAt(IC)V setLength(I)V substring(I)Ljava/lang/String;
		substring(II)Ljava/lang/String; trimToSize()V`},
	{"java/time/chrono", "HijrahDate JapaneseDate MinguoDate ThaiBuddhistDate", "java/time/chrono/ChronoLocalDate", ""},
	{
		"java/util/concurrent", "ConcurrentHashMap$KeySetView", "java/io/Serializable",
		"getMap()Ljava/util/concurrent/ConcurrentHashMap;",
	},
	{
		"android/nfc/tech", "IsoDep MifareClassic MifareUltralight Ndef NdefFormatable NfcA NfcB NfcBarcode NfcF NfcV",
		"android/nfc/tech/TagTechnology", "",
	},
	{
		"android/webkit", "CookieSyncManager", "java/lang/Runnable",
		"LOGTAG mDataBase mHandler onSyncInit()V resetSync()V startSync()V stopSync()V sync()V",
	},
}

// addHiddenSuperclasses gives each subclass in hiddenSuperclasses what it inherits, on all of its levels.
func addHiddenSuperclasses(classes map[string]*classElement) {
	for _, hidden := range hiddenSuperclasses {
		for name := range strings.FieldsSeq(hidden.subclasses) {
			c := classes[hidden.packageName+"/"+name]
			if c == nil {
				continue
			}
			c.supertypes = slices.DeleteFunc(c.supertypes, func(d declaration) bool {
				return d.name == hidden.superinterface
			})
			c.supertypes = append(c.supertypes,
				declaration{kind: "implements", name: hidden.superinterface, versions: c.versions})
			for member := range strings.FieldsSeq(hidden.members) {
				c.members = append(c.members, declaration{name: member, versions: c.versions})
			}
		}
	}
}

// completedSource adds to the classes of api-versions.xml the members that only android.jar has.
type completedSource struct {
	timeline.Source
	jar     timeline.Source
	classes memo.Map[string, *timeline.Class]
}

// CompleteFromJar returns listed with the members that jar has and listed has on no level. Those are inherited from
// hidden superclasses, also from any that hiddenSuperclasses lacks, and are assumed to be as old as their class.
func CompleteFromJar(listed, jar timeline.Source) timeline.Source {
	return &completedSource{Source: listed, jar: jar}
}

func (s *completedSource) Err() error { return s.jar.Err() }

func (s *completedSource) FindClass(name string) *timeline.Class {
	listed := s.Source.FindClass(name)
	if listed == nil {
		return nil
	}
	return s.classes.Get(name, func() *timeline.Class {
		completed := &timeline.Class{Headers: listed.Headers, Members: slices.Clone(listed.Members)}
		for _, m := range s.listJarMembers(name) {
			if m.Flags.HasAny(timeline.VisibleFlags) && m.Name != classfile.Constructor &&
				timeline.ComputeMemberSpan(s.Source, name, m.Name, m.Descriptor).Versions == 0 {
				m.Versions, m.Flags = listed.GetVersions(), timeline.AssumedFlags
				completed.Members = append(completed.Members, m)
			}
		}
		completed.SortMembers()
		return completed
	})
}

// listJarMembers returns the members of a class of the jar, and those of its superclasses up to the first listed one.
func (s *completedSource) listJarMembers(name string) (members []timeline.Member) {
	for range maxSupertypes { // malformed superclasses may form a cycle
		c := s.jar.FindClass(name)
		if c == nil {
			break
		}
		members = append(members, c.Members...)
		if name = c.Headers[0].Super; s.Source.FindClass(name) != nil {
			break
		}
	}
	return members
}
