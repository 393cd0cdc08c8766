package contract

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/classfile/graph"
	"tass/classfile/platform"
	"tass/classfile/summary"
	"tass/config"
	"tass/internal/contract/plan"
	"tass/internal/contract/weave"
	"tass/internal/terminal"
)

// Serve is the server for Agent.java. It binds the contracts to the JVM's class path, and then weaves the
// classes that it receives until in is closed.
func Serve(ctx context.Context, in io.Reader, out io.Writer, cache summary.Cache) error {
	p := &connection{in: bufio.NewReader(in), out: bufio.NewWriter(out)}
	request := p.receiveMessage()
	if len(request) != 4 {
		return errors.New("this command is for the agent, which starts it automatically")
	}
	boundPlan, set, err := bindContracts(ctx, cache, request[0], string(request[1]), string(request[2]),
		string(request[3]))
	if set != nil {
		defer set.Close()
	}
	if err != nil {
		return p.sendMessage([]byte(terminal.EscapeLines(err.Error())))
	}
	s := &server{Weaver: &weave.Weaver{Plan: boundPlan}, isSent: map[string]bool{}}
	platformTypes := strings.Join(boundPlan.ListPlatformTypes(), "\n")
	for err = p.sendMessage(nil, []byte(boundPlan.File.Policy), []byte(platformTypes)); err == nil; {
		request = p.receiveMessage()
		if len(request) < 2 {
			return nil
		}
		err = p.sendMessage(s.buildReply(len(request[0]) > 0, request[1:])...)
	}
	return err
}

// bindContracts also returns the archives that the plan reads, which the caller closes.
func bindContracts(
	ctx context.Context, cache summary.Cache, configJSON []byte, version, classes, modules string,
) (*plan.Plan, *classpath.InputSet, error) {
	var configuration agentConfig
	if err := json.Unmarshal(configJSON, &configuration); err != nil ||
		configuration.Runtime != computeRuntimeDigest() {
		return nil, nil, errors.New("the agent was created by another version of tass; run tass contract agent again")
	}
	release, err := config.ParseRelease(version)
	if err != nil {
		return nil, nil, err
	}
	java, err := platform.OpenJava(min(release, platform.Newest))
	if err != nil {
		return nil, nil, err
	}
	if classes+modules == "" {
		classes = "."
	}
	set, err := openEntries(ctx, filepath.SplitList(classes),
		slices.Concat(filepath.SplitList(modules), configuration.Inputs))
	if err != nil {
		return nil, nil, err
	}
	inputs, err := summary.Loader{Cache: cache}.Load(ctx, listArchives(set))
	if err != nil {
		return nil, set, err
	}
	boundPlan := plan.NewForAgent(configuration.Contracts, graph.New(&classpath.ClassPath{Inputs: inputs}, java))
	var errs []error
	for _, m := range boundPlan.ListErrors() {
		errs = append(errs, errors.New(formatDiagnostic(configuration.Contracts.Path, m.Line, config.Error, m.Message)))
	}
	if err = errors.Join(errs...); err != nil && strings.Contains(err.Error(), "unknown class") {
		err = fmt.Errorf("%w\nIf the program loads the class from outside its class path, name that jar as an INPUT "+
			"of tass contract agent", err)
	}
	return boundPlan, set, err
}

// listArchives returns the archives that the JVM is known to load classes from,
// in search order. Like the JVM, it skips those that it cannot open.
func listArchives(set *classpath.InputSet) (archives []*archive.Archive) {
	var listed archive.Set
	for _, path := range set.ClassPaths {
		entries := path.ListArchives()
		if len(path.Inputs) == 0 { // a class-path directory, whose jars the JVM ignores
			entries = entries[:min(1, len(entries))]
		}
		for _, a := range entries {
			if listed.Add(a) {
				archives = append(archives, a)
			}
		}
	}
	return archives
}

// openEntries opens each entry as a module, since the jars in a directory are
// loadable only if it is one of the inputs.
func openEntries(ctx context.Context, classPath, inputs []string) (*classpath.InputSet, error) {
	var modules []classpath.Module
	for i, path := range slices.Concat(classPath, inputs) {
		path, _ = filepath.Abs(path)
		module := classpath.Module{Inputs: []string{path}, Complete: true, Flatten: true, KeepGoing: true}
		if info, err := os.Stat(path); i < len(classPath) && err == nil && info.IsDir() {
			module = classpath.Module{Libraries: []string{path}}
		}
		modules = append(modules, module)
	}
	set, err := classpath.Open(ctx, modules...)
	if err != nil {
		return nil, err
	}
	for _, readErr := range set.UnreadableInputs {
		if archive.IsResourceFailure(readErr) {
			set.Close()
			return nil, readErr
		}
	}
	return set, nil
}

// server answers the requests of one agent.
type server struct {
	*weave.Weaver
	// isSent has the names of the check classes that the agent has received.
	isSent map[string]bool
}

// buildReply weaves files[0]. The other files are the supertypes that it has requested, each empty if the class loader
// has no such file. Agent.java describes the reply.
func (s *server) buildReply(isPlatformClass bool, files [][]byte) [][]byte {
	class, err := classfile.Parse(files[0])
	if err != nil {
		return [][]byte{nil, nil, nil} // the JVM will reject it too
	}
	var result weave.Result
	if isPlatformClass {
		result, err = s.InstrumentPlatformClass(class)
	} else if supertypes, missingName := s.parseSupertypes(class, files[1:]); missingName != "" {
		return [][]byte{nil, nil, []byte(missingName)}
	} else {
		result, err = s.InstrumentClass(class, supertypes...)
	}
	if err != nil {
		return [][]byte{[]byte(err.Error()), nil, nil}
	}
	reply := [][]byte{nil, result.Data, nil}
	for name, data := range result.CheckClasses {
		if !s.isSent[name] {
			s.isSent[name] = true
			reply = append(reply, []byte(name), data)
		}
	}
	return reply
}

// parseSupertypes returns the supertypes of class that are not in the graph, or the name of one that files lack.
func (s *server) parseSupertypes(
	class *classfile.File, files [][]byte,
) (supertypes []*classfile.File, missingName string) {
	if !s.NeedsSupertypes(class) {
		return nil, ""
	}
	names := weave.ListDirectSupertypes(class)
	for i := 0; i < len(names); i++ {
		if s.Graph.LoadClass(names[i]).Exists() || slices.Index(names, names[i]) < i {
			continue
		} else if len(files) == 0 {
			return nil, classfile.DecodeModifiedUTF8(names[i])
		}
		if super, err := classfile.Parse(files[0]); err == nil {
			supertypes = append(supertypes, super)
			names = append(names, weave.ListDirectSupertypes(super)...)
		}
		files = files[1:]
	}
	return supertypes, ""
}
