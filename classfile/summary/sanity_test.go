package summary

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tass/classfile"
	ct "tass/classfile/classtest"
)

// AssertInvariants fails the test, with a dump of b, if the tables of b are inconsistent.
func AssertInvariants(t *testing.T, b *Batch) {
	t.Helper()
	if err := checkInvariants(b); err != nil {
		t.Fatalf("%v\n%s", err, dumpBatch(b))
	}
}

// checkInvariants checks the properties on which the iterators and searches rely.
func checkInvariants(b *Batch) error {
	var errs []error
	require := func(condition bool, format string, arguments ...any) {
		if !condition {
			errs = append(errs, fmt.Errorf(format, arguments...))
		}
	}
	for name := range b.ListClassNames() {
		require(b.GetNameHash(name) == HashName(b.GetName(name)), "class name %d has a wrong hash", name)
	}
	for id, ref := range b.ListRefs() {
		owner := int(ref.Owner)
		require(b.classNames[owner].firstRef <= uint32(id) && uint32(id) < b.classNames[owner+1].firstRef,
			"ref %d is outside the range of its owner %d", id, owner)
		require(int(ref.OperandType) <= b.CountClassNames(), "ref %d has invalid operand type %d", id, ref.OperandType)
		previous := -1
		for index := range b.ListReferrerIndexes(id) {
			// A batch from ScanMemberSites has the referrer 0, but no Classes.
			require(previous < index && index < max(1, len(b.Classes)), "ref %d has invalid referrer %d", id, index)
			previous = index
		}
	}
	for i, site := range b.sites {
		require(int(site.Ref) < b.CountRefs(), "site %d has invalid ref %d", i, site.Ref)
		require(i == 0 || b.sites[i-1].Member <= site.Member, "site %d is not sorted by member", i)
	}
	for i := range b.Classes {
		members := slices.Collect(b.GetMembers(&b.Classes[i]).ListAll())
		for j, m := range members {
			require(j == 0 || members[j-1].Key <= m.Key, "member %d of class %d is not sorted by key", j, i)
			require(0 < m.Index && int(m.Index) <= len(members), "class %d has invalid member index %d", i, m.Index)
		}
	}
	return errors.Join(errs...)
}

// dumpBatch formats the tables of b, one row per line.
func dumpBatch(b *Batch) string {
	var out strings.Builder
	for name := range b.ListClassNames() {
		fmt.Fprintf(&out, "name %d: %s\n", name, b.GetName(name))
	}
	for i, c := range b.Classes {
		fmt.Fprintf(&out, "class %d: name=%d super=%d interfaces=%v\n", i, c.Name, c.Super, b.ListInterfaces(&c))
		for m := range b.GetMembers(&c).ListAll() {
			fmt.Fprintf(&out, "\tmember %d: key=%x flags=%#x\n", m.Index, m.Key, m.Flags)
		}
	}
	for id, ref := range b.ListRefs() {
		fmt.Fprintf(&out, "ref %d: kind=%d owner=%d operand=%d key=%x flags=%#x referrers=%v\n",
			id, ref.Kind, ref.Owner, ref.OperandType, ref.Key, ref.Flags, b.getReferrers(id))
	}
	for site := range b.ListSites() {
		fmt.Fprintf(&out, "site %+v\n", site)
	}
	return out.String()
}

func TestCheckInvariantsDetectsCorruption(t *testing.T) {
	file, err := classfile.Parse(ct.New("A").AddCalls("B.m()V").Encode())
	if err != nil {
		t.Fatal(err)
	}
	for expected, corrupt := range map[string]func(*Batch){
		"wrong hash":           func(b *Batch) { b.classNames[1].hash++ },
		"outside the range":    func(b *Batch) { b.refs[0].Owner = 0 },
		"invalid referrer":     func(b *Batch) { b.referrers[0] = 1 },
		"invalid ref 99":       func(b *Batch) { b.sites[0].Ref = 99 },
		"not sorted by member": func(b *Batch) { b.sites[0].Member = 99 },
	} {
		b := ScanClassSites(0, file)
		AssertInvariants(t, b)
		corrupt(b)
		if err := checkInvariants(b); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("actual error %v, expected %q in the batch\n%s", err, expected, dumpBatch(b))
		}
	}
}
