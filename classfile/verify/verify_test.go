package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	cf "tass/classfile"
	ct "tass/classfile/classtest"
	"tass/classfile/verify"
)

// recorder is a Consumer that formats each event. Package summary compares the rejected classes with a JVM.
type recorder struct {
	verifier    verify.Verifier
	names       []string
	descriptors []cf.Index
	events      []string
}

func intern[T comparable](list *[]T, element T) int {
	if !slices.Contains(*list, element) {
		*list = append(*list, element)
	}
	return slices.Index(*list, element)
}

func (r *recorder) InternClassName(name string) verify.ClassID {
	return verify.ClassID(intern(&r.names, name))
}

func (r *recorder) InternDescriptor(index cf.Index) uint32 {
	return uint32(intern(&r.descriptors, index))
}

func (r *recorder) recordEvent(kind string, classes ...verify.ClassID) {
	words := []string{fmt.Sprint(r.verifier.Position.PC), kind}
	for _, class := range classes {
		words = append(words, r.names[class])
	}
	r.events = append(r.events, strings.Join(words, " "))
}

func (r *recorder) AddSubtypeConstraint(from, to verify.ClassID) { r.recordEvent("subtype", from, to) }
func (r *recorder) AddCatchType(class verify.ClassID)            { r.recordEvent("catch", class) }
func (r *recorder) AddClassRef(op cf.Op, class verify.ClassID) {
	r.recordEvent(op.GetMnemonic(), class)
}
func (r *recorder) AddConstantRef(cf.Index) { r.recordEvent("constant") }
func (r *recorder) AddCallSite(cf.Index)    { r.recordEvent("call site") }

func (r *recorder) AddMemberRef(ref *verify.MemberRef) {
	r.recordEvent(ref.Op.GetMnemonic(), ref.Owner.GetClass(), ref.Receiver)
}

func TestConsumerReceivesConstraintsAndReferences(t *testing.T) {
	c := ct.New("A")
	c.AddMember(cf.Static, "m()LResult;", c.EncodeCode(ct.EncodeValues(
		cf.New, c.AddClassConstant("Sub"), cf.Dup, c.EncodeMemberInstruction(cf.InvokeSpecial, "Sub.<init>()V"),
		cf.LdcW, c.AddConstant(cf.TagInteger, int32(1)),
		c.EncodeMemberInstruction(cf.InvokeVirtual, "Base.get(I)LValue;"), cf.AReturn), nil))
	f, err := cf.Parse(c.Encode())
	if err != nil {
		t.Fatal(err)
	}
	r := &recorder{names: []string{""}}
	v, method := &r.verifier, &f.Methods[0]
	v.Reset(r)
	v.BeginClass(f)
	v.CheckFormat()
	v.VerifyMethod(method, v.ReadDescriptor(method.Descriptor), method.Attributes.Find(&f.Pool, "Code"))

	expected := []string{
		"0 new Sub", "4 invokespecial Sub Sub", "7 constant",
		"10 subtype Sub Base", "10 invokevirtual Base Sub", "13 subtype Value Result",
	}
	if v.Err() != nil || !slices.Equal(r.events, expected) {
		t.Errorf("actual events %q and error %v, expected events %q", r.events, v.Err(), expected)
	}
}
