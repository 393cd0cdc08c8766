package services

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"tass/analyzers/classes"
	"tass/analyzers/facts/constprop"
	"tass/analyzers/facts/reachability"
	"tass/analyzers/facts/refindex"
	"tass/analyzers/internal/operations"
	"tass/classfile/graph"
	"tass/classfile/summary"
	"tass/config"
)

// checkIndirectlyLoadedList checks a list for which no call of ServiceLoader.load has the class literal.
func checkIndirectlyLoadedList(pass *analysis.Pass, file reachability.ServiceFile) {
	defects := findDefects(pass, file)
	if len(defects) == 0 {
		return
	}
	g := classes.Of(pass).Graph
	query := refindex.Query{Class: g.LoadClass(serviceLoader), MatchKind: summary.RefKind.IsCall}
	var helpers []graph.Member
	for c := range refindex.Of(pass).FindReferrers(query) {
		for load := range operations.Find(pass, c, loadMethods.MatchOperation) {
			name, isConstant := load.GetOperand(0).GetClassName()
			if name == file.Interface {
				return // checkLoad reports it
			}
			if !isConstant {
				helpers = append(helpers, c.GetMember(load.Member))
			}
		}
	}
	service := g.LoadClass(file.Interface)
	passesService := func(helper graph.Member) bool { return isCalledWith(pass, helper, service) }
	for _, d := range defects {
		// Other frameworks read these files with rules of their own, but all need the class.
		if d.isMissing || service.Origin == graph.Platform || slices.ContainsFunc(helpers, passesService) {
			d.problem.File = classes.File{Archive: file.Archive.Name, Entry: file.Path}
			d.problem.Severity = config.Warning
			classes.Report(pass, d.problem)
		}
	}
}

// isCalledWith reports whether checked code passes the class literal of service to helper.
func isCalledWith(pass *analysis.Pass, helper graph.Member, service *graph.Class) bool {
	isService := func(operand constprop.Operand) bool {
		name, isConstant := operand.GetClassName()
		return isConstant && name == service.Name
	}
	query := refindex.Query{Class: helper.Class, Key: helper.Key, MatchKind: summary.RefKind.IsCall}
	helperName, _ := helper.GetNames()
	helperMethods := operations.NewMethods([]string{helper.Class.Name}, helperName)
	for c := range refindex.Of(pass).FindReferrers(query) {
		for call := range operations.Find(pass, c, helperMethods.MatchOperation) {
			if slices.ContainsFunc(call.Operands, isService) {
				return true
			}
		}
	}
	return false
}
