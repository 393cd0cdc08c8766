package finding

import "testing"

type sampleArguments struct {
	Names  [2]string
	Nested struct {
		Release int
		Level   uint8
		IsFinal bool
	}
	Reason string `identity:"-"`
}

var sampleKind = NewKind("sample", func(a sampleArguments, c Context) string { return a.Reason + c.Target })

func FuzzDetailRoundTrip(f *testing.F) {
	f.Add("\xff\x00 \n", "", -8, uint8(200), true)
	f.Add("\x06sample\x7f", "é", 0, uint8(0), false)
	f.Fuzz(func(t *testing.T, first, second string, release int, level uint8, isFinal bool) {
		arguments := sampleArguments{Names: [2]string{first, second}, Reason: first}
		arguments.Nested.Release = release
		arguments.Nested.Level = level
		arguments.Nested.IsFinal = isFinal
		for _, expected := range []Detail{{}, Text.With(first), sampleKind.With(arguments)} {
			var actual Detail
			data, _ := expected.MarshalBinary()
			if err := actual.UnmarshalBinary(data); err != nil || actual != expected {
				t.Errorf("%v decodes as %v, %v", expected, actual, err)
			}
		}
		_ = new(Detail).UnmarshalBinary([]byte(first)) // must not panic
	})
}

func TestIdentityHasKindAndArguments(t *testing.T) {
	f := Finding{
		Detail:   sampleKind.With(sampleArguments{Names: [2]string{"a", "b$1"}, Reason: "omitted"}),
		Location: Location{Archive: "lib/core-1.2.jar"},
	}
	expected := Identity{Location: "core", Subject: "sample(a, b$*, 0, 0, false)"}
	if actual := f.GetIdentity(); actual != expected {
		t.Errorf("identity %+v, expected %+v", actual, expected)
	}
	if usage := f.Detail.GetUsage(); usage != (Usage{Target: true}) {
		t.Errorf("usage %+v, expected only the target", usage)
	}
}

func TestNewKindRejectsUnexportedField(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("NewKind did not panic")
		}
	}()
	NewKind("invalid", func(a struct{ name string }, _ Context) string { return a.name })
}
