package reachability

import (
	"slices"

	"tass/analyzers/facts/constprop"
	"tass/classfile"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// visitRoots visits the references of the inputs. All their code is checked, so the summaries suffice
// although they have no sites.
func (w *walker) visitRoots() {
	for _, b := range w.Graph.Batches {
		edges := w.findRootEdges(b)
		for i := range b.Classes {
			if c := &b.Classes[i]; c.Status == graph.Loaded && c.InvolvesLibrary {
				from := &edge{Position: c.GetPosition()}
				for super := range c.ListDirectSupertypes {
					w.markLoaded(super, from)
				}
				w.assumeInstantiated(c, from)
			}
		}
		for _, e := range edges.links {
			w.visitLink(e.link, e)
		}
		for _, method := range edges.lookups {
			w.visitLookups(method.Class, method.Member, nil)
		}
	}
}

// rootEdges holds the references of a batch that can reach a library: directly, through a service, or by
// reflection.
type rootEdges struct {
	links   []*edge
	lookups []graph.Position
}

func (w *walker) findRootEdges(b *graph.Batch) (found rootEdges) {
	for name := range b.ListClassNames() {
		var owner *graph.Class
		var hasLookupMethods, hasPlatformCall bool
		for id, ref := range b.ListRefsTo(name) {
			if ref.Kind == summary.RefDeclaration {
				continue
			}
			if owner == nil {
				owner = b.GetClass(name)
				hasLookupMethods = constprop.HasLookupMethods(owner)
			}
			// One static call per platform class suffices for recordServiceUse.
			isFirstPlatformCall := ref.Kind == summary.InvokeStatic && owner.Origin == graph.Platform &&
				!hasPlatformCall
			hasPlatformCall = hasPlatformCall || isFirstPlatformCall
			mayNameService := ref.Kind == summary.RefClassConstant && !owner.HasAnyKnownFlag(classfile.Final)
			loadsOperand := ref.Kind == summary.RefLambdaAdaptation ||
				ref.Kind == summary.RefAssignability && !owner.IsInterface()
			if isFirstPlatformCall || owner.InvolvesLibrary || hasLookupMethods || mayNameService ||
				loadsOperand && b.GetClass(ref.OperandType).InvolvesLibrary {
				w.addRootEdge(&found, b, id)
			}
		}
	}
	return found
}

func (w *walker) addRootEdge(found *rootEdges, b *graph.Batch, ref summary.RefID) {
	link := b.ResolveLink(ref)
	isLookup := constprop.IsLookup(&link)
	isAdded := false
	for _, c := range b.ListReferrers(ref) {
		if c.Status != graph.Loaded {
			continue
		}
		if !isAdded {
			found.links = append(found.links, &edge{Position: c.GetPosition(), link: &link})
			isAdded = true
		}
		if !isLookup {
			return
		}
		for site := range w.ListLookupSites(c) {
			if site.Link == link &&
				slices.ContainsFunc(w.evaluator.ListLookups(c, site.Place.Member), mayInvolveLibrary) {
				found.lookups = append(found.lookups, site.Place)
			}
		}
	}
}

func mayInvolveLibrary(l constprop.Lookup) bool {
	return l.Class != nil && l.Class.InvolvesLibrary || isNonConstantClassLookup(l)
}
