package graph_test

import (
	"fmt"
	"sync"
	"testing"

	ct "tass/classfile/classtest"
	"tass/classfile/graph"
)

func TestSupertypes(t *testing.T) {
	runAsInputsAndLibraries(t, []*ct.Class{
		ct.New("C").SetSuperclass("B").SetInterfaces("L", "I", "R"), ct.New("B").SetInterfaces("J"),
		ct.NewInterface("L", "I", "J"), ct.NewInterface("R", "K", "I"), ct.NewInterface("I"), ct.NewInterface("J"),
		ct.NewInterface("K"),
		ct.New("Unloadable").SetSuperclass("Sub"), ct.New("Sub").SetInterfaces("I", "Absent"),
	}, func(t *testing.T, g *graph.Graph) {
		var linking sync.WaitGroup
		for _, name := range []string{"C", "R", "Unloadable", "java/util/ArrayList"} {
			linking.Go(func() { g.LoadClass(name).ListAllInterfaces() })
		}
		linking.Wait()
		c := g.LoadClass("C")
		assertPrinted(t, "[J L I R K] false", c.ListAllInterfaces(), c.HasLoadError())
		assertPrinted(t, "true true false", c.IsSubtypeOf(g.LoadClass("K")), c.Extends(g.LoadClass("B")),
			g.LoadClass("B").IsSubtypeOf(c))
		assertPrinted(t, "true Absent", g.LoadClass("Unloadable").HasLoadError(),
			g.LoadClass("Unloadable").UnresolvedType)
	})
}

func TestCyclesAreCutOnce(t *testing.T) {
	runAsInputsAndLibraries(t, []*ct.Class{
		ct.New("Self").SetSuperclass("Self"), ct.New("A").SetSuperclass("B"), ct.New("B").SetSuperclass("A"),
		ct.New("Sub").SetSuperclass("A"),
		ct.NewInterface("I", "J"), ct.NewInterface("J", "java/io/Closeable", "I"), ct.New("User").SetInterfaces("I"),
	}, func(t *testing.T, g *graph.Graph) {
		circularCount := 0
		for _, name := range []string{"Self", "A", "B", "Sub", "I", "J", "User"} {
			c := g.LoadClass(name)
			assertPrinted(t, "true false", c.HasLoadError(), c.ResolveMethod(parseMemberKey("m()V")).Exists())
			if c.IsCircular() {
				circularCount++
			}
		}
		assertPrinted(t, "3", circularCount)
	})
}

func TestSupertypeLimit(t *testing.T) {
	const limit = graph.MaxSupertypes
	var classes []*ct.Class
	var interfaces []string
	for i := range limit + 1 {
		interfaces = append(interfaces, fmt.Sprint("I", i))
		classes = append(classes, ct.NewInterface(interfaces[i]),
			ct.New(fmt.Sprint("C", i+1)).SetSuperclass(fmt.Sprint("C", i)))
	}
	classes = append(classes, ct.New("C0"), ct.New("Wide").SetInterfaces(interfaces[1:]...),
		ct.New("Wider").SetSuperclass("Wide").SetInterfaces("I0"))
	runAsInputsAndLibraries(t, classes, func(t *testing.T, g *graph.Graph) {
		assertPrinted(t, "true false", g.LoadClass(fmt.Sprint("C", limit)).IsCircular(),
			g.LoadClass(fmt.Sprint("C", limit-1)).HasLoadError())
		assertPrinted(t, "true false", g.LoadClass("Wider").IsCircular(), g.LoadClass("Wide").HasLoadError())
	})
}
