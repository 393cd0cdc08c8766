package assertion

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/outputdir"
	"tass/internal/overwrite"
)

const encodingHint = "tass: pass the source encoding at the end of the command, as in: -- -encoding ISO-8859-1\n"

// findJavac returns the compiler of $JAVA_HOME, or else the one on the PATH.
func findJavac() (string, error) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		javac, err := exec.LookPath(filepath.Join(home, "bin", "javac"))
		if err != nil {
			return "", fmt.Errorf("--compile needs a JDK, but JAVA_HOME is %s, which has no bin/javac", home)
		}
		return javac, nil
	}
	javac, err := exec.LookPath("javac")
	if err != nil {
		return "", errors.New("--compile needs a JDK: set JAVA_HOME, or put javac on the PATH")
	}
	return javac, nil
}

// Compile calls Write and then runs javac, and reports whether compilation succeeded. Unless flags contains -d, the
// classes are written to path. The compiler's messages refer to the input files instead of their copies.
func (r *Result) Compile(ctx context.Context, path string, flags []string, messages io.Writer) (bool, error) {
	classesPath := path
	if i := slices.Index(flags, "-d"); i >= 0 && i+1 < len(flags) {
		classesPath, flags = flags[i+1], slices.Concat(flags[:i], flags[i+2:])
	}
	sources, err := r.openDirectory(path)
	if err != nil {
		return false, err
	}
	defer sources.Close()
	classes := sources
	if !overwrite.IsWithin(classesPath, path) || !overwrite.IsWithin(path, classesPath) {
		if classes, err = r.openDirectory(classesPath); err != nil {
			return false, err
		}
		defer classes.Close()
	}
	if err := r.prepareDirectories(ctx, sources, classes); err != nil {
		return false, err
	}
	// Compile to a staging directory, because javac overwrites existing files, and not atomically.
	compiledPath := filepath.Join(classes.StagingPath, "classes")
	if err := os.Mkdir(compiledPath, 0o777); err != nil {
		return false, err
	}
	if ok, err := r.runJavac(ctx, sources, append([]string{"-d", compiledPath}, flags...), messages); !ok {
		return false, err
	}
	return true, r.writeClasses(ctx, compiledPath, classes)
}

// prepareDirectories writes the sources, and removes the classes of deleted
// sources so that javac cannot resolve references against them.
func (r *Result) prepareDirectories(ctx context.Context, sources, classes *outputdir.Directory) error {
	if !sources.IsComplete() {
		if err := adoptClasses(sources, classes); err != nil {
			return err
		}
	}
	if classes != sources {
		if err := classes.Update(ctx, sourceStage, nil); err != nil {
			return err
		}
	}
	return r.writeSources(ctx, sources)
}

func (r *Result) runJavac(
	ctx context.Context, sources *outputdir.Directory, flags []string, messages io.Writer,
) (ok bool, err error) {
	javac, err := findJavac()
	if err != nil {
		return false, err
	}
	// The command line would be too long for a large project.
	var names strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, f := range r.files {
		names.WriteString(`"` + quote.Replace(filepath.Join(sources.Path, f.path)) + "\"\n")
	}
	argumentFile := filepath.Join(sources.StagingPath, "sources")
	if err := os.WriteFile(argumentFile, []byte(names.String()), 0o666); err != nil {
		return false, err
	}
	if !slices.Contains(flags, "-encoding") {
		flags = append([]string{"-encoding", "UTF-8"}, flags...)
	}
	javacOutput, err := exec.CommandContext(ctx, javac, append(flags, "@"+argumentFile)...).CombinedOutput()
	if bytes.Contains(javacOutput, []byte("unmappable character")) {
		javacOutput = append(javacOutput, encodingHint...)
	}
	if _, err := messages.Write(r.rewriteSourcePaths(javacOutput, sources.Path)); err != nil {
		return false, err
	}
	// Exit code 1 means compilation errors; any other means invalid arguments or a compiler crash.
	if exit, isExitError := errors.AsType[*exec.ExitError](err); isExitError && exit.ExitCode() == 1 {
		return false, nil
	} else if err != nil {
		return false, fmt.Errorf("%s: %w", javac, err)
	}
	return true, nil
}

// rewriteSourcePaths replaces the path of a copy at the start of each javac message with that of its input file.
func (r *Result) rewriteSourcePaths(javacOutput []byte, dir string) (out []byte) {
	sources := map[string]string{}
	for _, f := range r.files {
		if f.isSourceCopy {
			sources[filepath.Join(dir, f.path)] = f.source
		}
	}
	for line := range bytes.Lines(javacOutput) {
		if stem, rest, found := bytes.Cut(line, []byte(".java:")); found {
			if source, known := sources[string(stem)+".java"]; known {
				line = append([]byte(source+":"), rest...)
			}
		}
		out = append(out, line...)
	}
	return out
}
