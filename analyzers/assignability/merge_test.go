package assignability_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/assignability"
	cf "tass/classfile"
	"tass/classfile/bytecode"
	"tass/classfile/classtest"
	"tass/config"
	"tass/driver"
)

// createMergingClass returns code as scalac writes it: two branches merge as a Base, and Named is invoked on that.
func createMergingClass(firstBranch, secondBranch string) *classtest.Class {
	c := classtest.New("Main")
	code := classtest.EncodeValues(
		cf.ILoad0, cf.IfEq, 7, cf.ALoad1, cf.Goto, 4, cf.ALoad2,
		c.EncodeMemberInstruction(cf.InvokeInterface, "Named.run()V"),
		cf.New, c.AddClassConstant("Plain"), cf.Return)
	frames := c.EncodeAttribute("StackMapTable", 2,
		byte(8), byte(64), byte(bytecode.ItemObject), c.AddClassConstant("Base"))
	method := "select(ZL" + firstBranch + ";L" + secondBranch + ";)V"
	return c.AddMember(cf.Public|cf.Static, method, c.EncodeCode(code, nil, frames))
}

func TestMergedBranchesMustImplementInterface(t *testing.T) {
	for branches, expectedCount := range map[[2]string]int{
		{"First", "Second"}: 0, {"Plain", "Second"}: 1, {"First", "Plain"}: 1,
	} {
		classtest.ChdirToFixture(t, classtest.NewJar("app.jar",
			createMergingClass(branches[0], branches[1]),
			classtest.NewInterface("Named").AddMember(cf.Public|cf.Abstract, "run()V"),
			classtest.New("Base"), classtest.New("Plain").SetSuperclass("Base"),
			classtest.New("First").SetSuperclass("Base").SetInterfaces("Named"),
			classtest.New("Second").SetSuperclass("Base").SetInterfaces("Named")))
		report, err := driver.Check(t.Context(), driver.Job{
			Config:    &config.Config{Inputs: []string{"app.jar"}},
			Analyzers: []*analysis.Analyzer{assignability.Analyzer},
		})
		if err != nil {
			t.Fatal(err)
		}
		if len(report.Findings) != expectedCount {
			t.Errorf("%v: got %v, expected %d findings", branches, report.Findings, expectedCount)
		}
	}
}
