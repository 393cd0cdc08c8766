package guard_test

import (
	"fmt"
	"testing"

	"tass/analyzers"
	cf "tass/classfile"
	ct "tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

// Each class of a deep chain has a failure, and one class in the middle catches those below it, which also skips its
// own.
func TestDeepChainKeepsGuardsAndCallers(t *testing.T) {
	const depth, catchingDepth = 150, 100
	var library []*ct.Class
	for i := range depth {
		c := ct.New(fmt.Sprint("C", i))
		call := c.EncodeMemberInstruction(cf.InvokeStatic, fmt.Sprintf("C%d.run()V", min(i+1, depth-1)))
		code := ct.EncodeValues(call, c.EncodeMemberInstruction(cf.InvokeStatic, "java/lang/Thread.onSpinWait()V"),
			cf.Return)
		var handlers []byte
		if i == catchingDepth {
			handlers = ct.EncodeValues(0, len(call), len(code), c.AddClassConstant("java/lang/NoSuchMethodError"))
			code = ct.EncodeValues(code, cf.Return)
		}
		library = append(
			library,
			c.SetRelease(5).AddMember(cf.Public|cf.Static, "run()V", c.EncodeCode(code, handlers)),
		)
	}
	ct.ChdirToFixture(t, ct.NewJar("lib.jar", library...), ct.NewJar("app.jar", ct.New("Main").AddCalls("C0.run()V")))
	cfg := &config.Config{Inputs: []string{"app.jar"}, Classpath: []string{"lib.jar"}}
	cfg.Target.Releases = []int{8}
	r, err := driver.Check(t.Context(), driver.Job{Config: cfg, Registry: analyzers.Registry})
	if err != nil || len(r.Findings) != depth {
		t.Fatalf("error %v, expected %d findings in %+v", err, depth, r)
	}
	for _, f := range r.Findings {
		var i int
		if _, err := fmt.Sscanf(f.Class, "C%d", &i); err != nil {
			t.Fatal(err)
		}
		if (f.Severity == config.Error) != (i < catchingDepth) || f.Chain[0].Class != "Main" {
			t.Errorf("%s: severity %v, chain from %s", f.Class, f.Severity, f.Chain[0].Class)
		}
	}
}
