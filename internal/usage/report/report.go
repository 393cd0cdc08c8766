// Package report aggregates a survey by package, class and member, and writes the counts as text, CSV or JSON.
package report

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"tass/classfile/platform"
	"tass/internal/usage"
)

// Report is the tree of usage counts of a survey.
type Report struct {
	// Platform is the name of the platform, if one was given.
	Platform     string
	Applications []usage.Application
	Packages     []*Node
	// Warning says why the statuses may be misleading, or is empty.
	Warning string
}

// Node is a package, class or member.
type Node struct {
	Kind usage.Kind
	// Name is the simple name of a class or member, or the qualified name of a package.
	Name     string
	Parent   *Node
	Children []*Node

	// DirectUsers holds the applications that refer to the node or a descendant. Users also holds those that refer to a
	// member through a subclass that inherits it.
	DirectUsers, Users usage.Set
	// Count is the number of Users.
	Count int
	// IsVirtual is true for an instance method of the platform. A call to one of SupertypeMethods may dispatch to it.
	IsVirtual        bool
	SupertypeMethods []*Node
	// supertypes is set for a class.
	supertypes []*Node

	Status Status
	// Note qualifies the status: "removed in Java 11", "inherited from a.B".
	Note       string
	Deprecated bool
}

// Status is the availability of a node in the platform.
type Status string

// The statuses.
const (
	// Unchecked is the status of every node if no platform is given.
	Unchecked Status = ""
	Present   Status = "present"
	Missing   Status = "missing"
	// Unknown means that the platform description is incomplete for the node.
	Unknown Status = "unknown"
)

// Build aggregates a sorted survey. If p is not nil, it adds the unused API of p and sets the status of each node.
func Build(survey *usage.Survey, p platform.Platform) *Report {
	t := &tree{packages: map[string]*Node{}, nodes: map[usage.Symbol]*Node{}}
	r := &Report{Applications: survey.Applications}
	if p == nil {
		for symbol, users := range survey.Users {
			t.getOrCreateNode(usage.Symbol{Class: symbol.Class, Member: symbol.Member}).addDirectUsers(users)
		}
	} else {
		r.Platform = p.GetInfo().Name
		newReportBuilder(t, p).build(survey)
	}
	r.Packages = slices.Collect(maps.Values(t.packages))
	aggregateUsers(&Node{Children: r.Packages})
	return r
}

// tree creates nodes on demand.
type tree struct {
	packages map[string]*Node
	nodes    map[usage.Symbol]*Node
}

func (t *tree) getOrCreateNode(symbol usage.Symbol) *Node {
	n := t.nodes[symbol]
	if n != nil {
		return n
	}
	n = &Node{Kind: symbol.GetKind(), Name: symbol.Member}
	if n.Kind == usage.Class {
		pkg := symbol.GetPackage()
		if t.packages[pkg] == nil {
			t.packages[pkg] = &Node{Kind: usage.Package, Name: pkg}
		}
		n.Name = symbol.Class[strings.LastIndexByte(symbol.Class, '.')+1:]
		n.Parent = t.packages[pkg]
	} else {
		n.Parent = t.getOrCreateNode(usage.Symbol{Class: symbol.Class})
	}
	n.Parent.Children = append(n.Parent.Children, n)
	t.nodes[symbol] = n
	return n
}

// addDirectUsers adds applications that refer to n.
func (n *Node) addDirectUsers(users usage.Set) {
	n.DirectUsers = n.DirectUsers.Union(users)
	n.Users = n.Users.Union(users)
}

// aggregateUsers recursively sorts the children of n and adds their users to n.
func aggregateUsers(n *Node) {
	slices.SortFunc(n.Children, compareNames)
	for _, child := range n.Children {
		aggregateUsers(child)
		n.DirectUsers = n.DirectUsers.Union(child.DirectUsers)
		n.Users = n.Users.Union(child.Users)
	}
	n.Count = n.Users.Len()
}

func compareNames(a, b *Node) int { return strings.Compare(a.Name, b.Name) }

// GetPossibleCallers returns the users of method n, and the applications that call it on a supertype. Their number is
// the (sN) of a text report.
func (n *Node) GetPossibleCallers() usage.Set {
	possibleCallers := n.Users
	for _, method := range n.SupertypeMethods {
		possibleCallers = possibleCallers.Union(method.DirectUsers)
	}
	return possibleCallers
}

// GetFullName returns a name such as java.util.Set.add(java.lang.Object).
func (n *Node) GetFullName() string {
	if n.Parent == nil || n.Parent.Name == "" {
		return n.Name
	}
	return n.Parent.GetFullName() + "." + n.Name
}

// GetShortName is GetFullName without java.lang in parameter types, and with a placeholder for the unnamed package.
func (n *Node) GetShortName() string {
	name := cmp.Or(n.GetFullName(), "(unnamed package)")
	if n.Kind != usage.Method {
		return name
	}
	open := strings.LastIndexByte(name, '(') + 1
	parameters := strings.Split(name[open:], ", ")
	for i, parameter := range parameters {
		if simple, ok := strings.CutPrefix(parameter, "java.lang."); ok && !strings.Contains(simple, ".") {
			parameters[i] = simple
		}
	}
	return name[:open] + strings.Join(parameters, ", ")
}

// All yields the nodes in preorder.
func (r *Report) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walkNodes(r.Packages, yield) }
}

func walkNodes(nodes []*Node, yield func(*Node) bool) bool {
	for _, n := range nodes {
		if !yield(n) || !walkNodes(n.Children, yield) {
			return false
		}
	}
	return true
}

// CountMissingDescendants counts the descendants of n whose status is Missing.
func (n *Node) CountMissingDescendants() (count int) {
	walkNodes(n.Children, func(descendant *Node) bool {
		if descendant.Status == Missing {
			count++
		}
		return true
	})
	return count
}
