package report

import (
	"fmt"
	"maps"
	"slices"

	"tass/classfile"
	"tass/classfile/platform"
	"tass/internal/usage"
)

// reportBuilder populates a tree from a survey and a platform.
type reportBuilder struct {
	*tree
	platformAPI
	// inherited maps the node of an inherited member to the symbol of its declaration.
	inherited map[*Node]usage.Symbol
}

const desugaredNote = "rewritten by the build"

func newReportBuilder(t *tree, p platform.Platform) *reportBuilder {
	return &reportBuilder{t, platformAPI{p, map[string]*class{}}, map[*Node]usage.Symbol{}}
}

func (b *reportBuilder) build(survey *usage.Survey) {
	// A class outside the surveyed prefixes is not known to be unused.
	surveyed := listSurveyedPrefixes(survey.Applications)
	packages := map[string]bool{}
	for internalName := range b.ListClasses() {
		name := classfile.ToBinaryName(internalName)
		packages[usage.Symbol{Class: name}.GetPackage()] = true
		if usage.HasAnyPrefix(surveyed, name) {
			b.addClassAPI(b.findClass(name))
		}
	}
	for _, symbol := range slices.SortedFunc(maps.Keys(survey.Users), usage.Symbol.Compare) {
		b.addSymbol(symbol).addDirectUsers(survey.Users[symbol])
	}
	for symbol, n := range b.nodes {
		if n.IsVirtual || n.Kind == usage.Class && b.findClass(symbol.Class) != nil {
			b.linkSupertypes(symbol, n)
		}
	}
	b.propagateInheritedUsers()
	for name, n := range b.packages {
		n.Status = Present
		if !packages[name] {
			first := slices.MinFunc(n.Children, compareNames)
			n.Status, n.Note = first.Status, first.Note
		}
	}
}

// listSurveyedPrefixes returns the sorted union of the prefixes of apps.
func listSurveyedPrefixes(apps []usage.Application) []string {
	prefixes := map[string]bool{}
	for _, app := range apps {
		for _, prefix := range app.Prefixes {
			prefixes[prefix] = true
		}
	}
	return slices.Sorted(maps.Keys(prefixes))
}

// addClassAPI adds c and its API members, including those inherited from non-API classes, such as
// StringBuilder.length().
func (b *reportBuilder) addClassAPI(c *class) {
	if c == nil || !c.isAPI() {
		return
	}
	b.addSymbol(usage.Symbol{Class: c.name})
	for _, super := range c.lookupOrder {
		if super != c && super.isAPI() {
			continue
		}
		for key, members := range super.members {
			symbol := usage.Symbol{Class: c.name, Member: key}
			if !slices.ContainsFunc(members, isAPIMember) {
				continue
			}
			if owner, m := c.resolveMember(symbol); owner != nil && isVisible(m) && c.getDisplayedOwner(owner) == c {
				b.addSymbol(symbol)
			}
		}
	}
}

func isAPIMember(m platform.Member) bool { return isVisible(m) && !m.Flags.HasAny(classfile.Synthetic) }

// getDisplayedOwner returns the class under which a member that c inherits from owner is listed: owner itself, or its
// nearest API subtype if owner is not API.
func (c *class) getDisplayedOwner(owner *class) *class {
	if owner.isAPI() {
		return owner
	}
	for _, subtype := range slices.Backward(c.lookupOrder) {
		if subtype.isAPI() && slices.Contains(subtype.lookupOrder, owner) {
			return subtype
		}
	}
	return c
}

// addSymbol returns the node for symbol, with its status set.
func (b *reportBuilder) addSymbol(symbol usage.Symbol) *Node {
	c := b.findClass(symbol.Class)
	classNode := b.getOrCreateNode(usage.Symbol{Class: symbol.Class})
	if classNode.Status == Unchecked {
		b.setClassStatus(classNode, symbol, c)
	}
	if symbol.Member == "" {
		return classNode
	}
	if classNode.Status != Present || c == nil {
		n := b.getMemberNode(symbol)
		n.Status, n.Note = classNode.Status, classNode.Note
		return n
	}
	symbol = c.normalizePolymorphicSymbol(symbol)
	owner, m := c.resolveMember(symbol)
	if owner == nil {
		return b.addUnresolvedMember(symbol, c)
	}
	n := b.getMemberNode(symbol)
	if !isVisible(m) {
		n.Status, n.Note = Missing, "not public"
	} else if n.Status != Present {
		n.Status, n.Note = Present, ""
		n.IsVirtual = isVirtual(m)
		n.Deprecated = m.Flags.HasAny(classfile.Deprecated)
		if owner = c.getDisplayedOwner(owner); owner != c {
			n.Note = "inherited from " + owner.name
			b.inherited[n] = usage.Symbol{Class: owner.name, Member: symbol.Member}
		}
	}
	return n
}

// getMemberNode returns the one node for all symbols with this name and parameters.
func (b *reportBuilder) getMemberNode(symbol usage.Symbol) *Node {
	return b.getOrCreateNode(usage.Symbol{Class: symbol.Class, Member: symbol.Member})
}

func (b *reportBuilder) setClassStatus(n *Node, symbol usage.Symbol, c *class) {
	internalName := classfile.ToInternalName(symbol.Class)
	switch {
	case c == nil && b.IsDesugared(internalName, "", ""):
		n.Status, n.Note = Present, desugaredNote
	case c == nil && b.GetProvider(internalName) == platform.UnknownProvider:
		n.Status, n.Note = Unknown, "not in the platform's API"
	case c == nil:
		n.Status, n.Note = Missing, b.formatHistory(internalName, "", "")
	case !c.Flags.HasAny(classfile.Public):
		n.Status, n.Note = Missing, "not public"
	default:
		n.Status = Present
		n.Deprecated = c.Flags.HasAny(classfile.Deprecated)
		if c.ExportStatus != platform.Supported {
			n.Note = "internal"
		}
	}
}

func (b *reportBuilder) addUnresolvedMember(symbol usage.Symbol, c *class) *Node {
	var n *Node
	if owner, _ := c.resolveMember(usage.Symbol{Class: symbol.Class, Member: symbol.Member}); owner == nil {
		n = b.getMemberNode(symbol)
	} else {
		// Only the return or field type differs, as with ByteBuffer.flip() on Java 8. References that resolve keep the
		// name without a type.
		n = b.getOrCreateNode(symbol)
		n.Name = symbol.Member + ":" + classfile.FormatType(classfile.ParseReturnType(symbol.Descriptor))
	}
	name := classfile.EncodeModifiedUTF8(symbol.GetMemberName())
	descriptor := classfile.EncodeModifiedUTF8(symbol.Descriptor)
	switch {
	case descriptor != "" && b.IsDesugared(c.Name, name, descriptor):
		n.Status, n.Note = Present, desugaredNote
	case !c.isHierarchyComplete && symbol.GetMemberName() != classfile.Constructor:
		n.Status, n.Note = Unknown, "a supertype is not known"
	case symbol.Descriptor == "":
		n.Status = Missing
	default:
		n.Status, n.Note = Missing, b.formatHistory(c.Name, name, descriptor)
	}
	return n
}

func (b *reportBuilder) formatHistory(class, name, descriptor string) string {
	family := "Java"
	if b.GetInfo().APILevel != 0 {
		family = "Android"
	}
	switch history := b.GetHistory(class, name, descriptor); {
	case history.Added != 0:
		return fmt.Sprintf("added in %s %d", family, history.Added)
	case history.Removed != 0:
		return fmt.Sprintf("removed in %s %d", family, history.Removed)
	}
	return ""
}

// linkSupertypes links the node of a class or method to the corresponding nodes in its supertypes.
func (b *reportBuilder) linkSupertypes(symbol usage.Symbol, n *Node) {
	for _, super := range b.findClass(symbol.Class).lookupOrder[1:] {
		switch superNode := b.nodes[usage.Symbol{Class: super.name, Member: symbol.Member}]; {
		case superNode == nil:
		case n.Kind == usage.Class:
			n.supertypes = append(n.supertypes, superNode)
		case len(superNode.DirectUsers) > 0:
			n.SupertypeMethods = append(n.SupertypeMethods, superNode)
		}
	}
}

// propagateInheritedUsers adds the users of an inherited member to its declaration: a caller of
// IOException.getMessage() depends on Throwable.getMessage().
func (b *reportBuilder) propagateInheritedUsers() {
	for subtype, declaration := range b.inherited {
		if owner := b.nodes[declaration]; owner != nil {
			owner.Users = owner.Users.Union(subtype.DirectUsers)
		}
	}
}
