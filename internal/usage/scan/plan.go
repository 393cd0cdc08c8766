package scan

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tass/classfile/archive"
	"tass/config"
	"tass/driver/finding"
	"tass/internal/usage"
)

// job is an application to read.
type job struct {
	name  string
	paths []string
	// weight is the job's share of the progress bar.
	weight int
}

// planJobs divides the inputs into applications.
func planJobs(cfg *config.Config, o Options, notify func(string)) ([]job, error) {
	paths, err := cfg.ExpandInputs()
	switch {
	case err != nil:
		return nil, err
	case len(paths) == 0:
		return nil, errors.New("no input: pass jars or class directories after the database, or set inputs in " +
			config.FileName)
	case !o.Each:
		name := cmp.Or(strings.TrimSpace(o.Name), getApplicationName(paths[0]))
		if found, _ := findApplications(paths[0], func(string) {}); len(paths)+len(found) > 2 && o.Name == "" {
			notify("the inputs form one application, " + name + "; with --each, every archive is one")
		}
		return []job{{name, paths, 1000}}, nil
	}
	var jobs []job
	nameCounts := map[string]int{}
	for _, input := range paths {
		found, err := findApplications(input, notify)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			j := job{getApplicationName(path), []string{path}, 1}
			if info, err := os.Stat(path); err == nil {
				j.weight += int(info.Size() >> 10)
			}
			jobs = append(jobs, j)
			nameCounts[j.name]++
		}
	}
	for i, j := range jobs {
		if nameCounts[j.name] > 1 {
			jobs[i].name = filepath.ToSlash(filepath.Clean(j.paths[0]))
		}
	}
	return jobs, usage.CheckApplicationCount(len(jobs))
}

// getApplicationName returns the base name of path or, for a build tool's class directory, the name of its project.
func getApplicationName(path string) string {
	path, _ = filepath.Abs(path)
	name := filepath.Base(path)
	for _, directory := range []string{
		"/target/classes", "/build/classes/java/main", "/build/classes/kotlin/main", "/build/classes",
	} {
		if project, ok := strings.CutSuffix(path, filepath.FromSlash(directory)); ok {
			return filepath.Base(project)
		}
	}
	return name
}

// findApplications returns the paths of the archives in input if it is a directory of archives, and otherwise input
// itself.
func findApplications(input string, notify func(string)) (paths []string, err error) {
	if info, _ := os.Stat(input); info == nil || !info.IsDir() {
		return []string{input}, nil
	}
	directory, err := archive.OpenFiles(input)
	if err != nil {
		return nil, err
	}
	defer directory.Close()
	var skipped []archive.Skipped
	for _, e := range directory.Entries {
		if archive.IsArchiveName(e.Path) {
			paths = append(paths, filepath.Join(input, e.Path))
		} else if archive.IsContainerName(e.Path) {
			skipped = append(skipped, archive.Skipped{Path: filepath.Join(input, e.Path), Reason: archive.NotAnInput})
		}
	}
	if len(paths) > 0 {
		isClassFile := func(e archive.Entry) bool { return strings.HasSuffix(e.Path, ".class") }
		if !slices.ContainsFunc(directory.Entries, isClassFile) {
			for _, s := range skipped {
				notify(finding.Skipped(s).String())
			}
			return paths, nil
		}
		notify(input + " has class files besides its archives, so all of it is one application")
	}
	return []string{input}, nil
}
