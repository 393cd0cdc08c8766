package contract

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/internal/contract/plan"
	"tass/internal/contract/spec"
)

// A built-in pattern that matches nothing is not an error, since the method may be in another release.
func TestBuiltinPatternsMatchInSomeRelease(t *testing.T) {
	file, err := spec.Load("", spec.ListBuiltins()...)
	if err != nil {
		t.Fatal(err)
	}
	isMatched := map[string]bool{}
	for _, release := range []int{8, 11, 17, 21, platform.Newest} {
		java, err := platform.OpenJava(release)
		if err != nil {
			t.Fatal(err)
		}
		p := plan.NewForAgent(file, graph.New(new(classpath.ClassPath), java))
		if len(p.Diagnostics) > 0 {
			t.Errorf("Java %d: %v", release, p.Diagnostics)
		}
		for _, targets := range p.TargetsByName {
			for _, target := range targets {
				for _, line := range target.Lines {
					isMatched[fmt.Sprint(target.Contract.Builtin, line)] = true
				}
			}
		}
	}
	for _, c := range file.Contracts {
		var lines []int
		for _, m := range c.Methods {
			lines = append(lines, m.Line)
		}
		for _, e := range c.Events {
			lines = append(lines, e.Line)
		}
		for _, line := range lines {
			if !isMatched[fmt.Sprint(c.Builtin, line)] {
				t.Errorf("%s.toml:%d: the pattern matches no method", c.Builtin, line)
			}
		}
	}
}

func TestBuiltinProtocols(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"collections", "streams"} {
		t.Run(name, func(t *testing.T) {
			w := newTestFixture(t)
			w.copyDirectory("testdata/" + name)
			w.compileSources(8)
			w.runTass(0, "weave", "--builtin", "collections,streams", "--output", "woven.jar", "classes")
			w.runTass(0, "agent", "--builtin", "collections,streams", "--output", "agent.jar")
			w.assertMarkedViolations(25, "Rules", launchModes[1]...)
			output := w.assertMarkedViolations(8, "Rules", launchModes[0]...)
			file, err := spec.Load("", name)
			w.requireNoError(err)
			for _, c := range file.Contracts {
				if !strings.Contains(output, c.Description) {
					t.Errorf("no program violates the rule at %s.toml:%d", name, c.Line)
				}
			}
		})
	}
}

// startLoopbackServers returns a TCP and a UDP port, and a function that stops their servers and returns the number
// of connections and datagrams that they received.
func (w testFixture) startLoopbackServers() (ports []string, stop func() int64) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	w.requireNoError(err)
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	w.requireNoError(err)
	var count atomic.Int64
	var servers sync.WaitGroup
	servers.Go(func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			count.Add(1)
			_ = connection.Close() // the client fails either way
		}
	})
	servers.Go(func() {
		for _, err := socket.Read(make([]byte, 1)); err == nil; _, err = socket.Read(make([]byte, 1)) {
			count.Add(1)
		}
	})
	stop = sync.OnceValue(func() int64 {
		_, _ = listener.Close(), socket.Close() // nothing was written
		servers.Wait()
		return count.Load()
	})
	w.Cleanup(func() { stop() })
	return []string{
		fmt.Sprint(listener.Addr().(*net.TCPAddr).Port), fmt.Sprint(socket.LocalAddr().(*net.UDPAddr).Port),
	}, stop
}

func TestNoExecAndNoNetwork(t *testing.T) {
	w := newTestFixture(t)
	w.copyDirectory("testdata/forbidden")
	w.compileSources(8)
	w.writeFile("hosts", "127.0.0.1 localhost\n")
	w.runTass(0, "agent", "--builtin", "no-exec,no-network", "--output", "agent.jar")
	ports, stopServers := w.startLoopbackServers()
	for _, release := range []int{8, 11, 25} {
		output := w.runJava(release, 0, slices.Concat([]string{
			"-Djdk.net.hosts.file=hosts", "-Djava.rmi.server.hostname=127.0.0.1", "-Djava.net.preferIPv4Stack=true",
		}, launchModes[1], []string{"Routes"}, ports)...)
		w.assertContains(output, "stopped 50 routes")
		for line := range strings.Lines(output) {
			if strings.HasPrefix(line, "not stopped") {
				t.Errorf("Java %d: %s", release, line)
			}
		}
	}
	if count := stopServers(); count > 0 {
		t.Errorf("the servers received %d connections and datagrams", count)
	}
	w.assertContains(w.runTass(0, "weave", "--builtin", "no-exec", "--output", "woven.jar", "classes"),
		"warning: no-exec checks only the direct calls")
}
