package gradle

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tass/internal/scaffold/build"
)

// listProjects returns the root project and those that the settings include.
func (r *reader) listProjects(settings []statement) []*project {
	projects := []*project{r.newProject("", r.dir)}
	byName := map[string]*project{}
	isComputed := false
	for _, s := range settings {
		target, value, _ := strings.Cut(s.text, "=")
		if rest, ok := cutAfterWord(s.text, "include"); ok {
			names := listStrings(rest)
			isComputed = isComputed || len(names) == 0 || strings.Contains(rest, "$") || strings.Contains(rest, "+")
			for _, name := range names {
				name = strings.Trim(name, ":")
				if byName[name] == nil {
					byName[name] = r.newProject(name, filepath.Join(r.dir, strings.ReplaceAll(name, ":", "/")))
					projects = append(projects, byName[name])
				}
			}
		} else if strings.HasSuffix(strings.TrimSpace(target), ".projectDir") {
			names, dirs := listStrings(target), r.resolvePaths(r.globals, value, r.dir)
			if len(names) == 0 || len(dirs) != 1 || byName[strings.Trim(names[0], ":")] == nil {
				isComputed = true
				continue
			}
			name := strings.Trim(names[0], ":")
			*byName[name] = *r.newProject(name, dirs[0])
		}
	}
	count := len(projects)
	projects = slices.DeleteFunc(projects, func(p *project) bool { return !build.Exists(p.dir) })
	if isComputed || len(projects) < count {
		r.Notef("%s does not list the projects as literals; using every directory with a build script and sources",
			r.ToRelativePath(findScript(r.dir, "settings")))
		for _, dir := range r.listProjectDirs() {
			if !slices.ContainsFunc(projects, func(p *project) bool { return p.dir == dir }) {
				projects = append(projects, r.newProject(strings.ReplaceAll(r.ToRelativePath(dir), "/", ":"), dir))
			}
		}
	}
	return projects
}

func (r *reader) newProject(name, dir string) *project {
	file := findScript(dir, "build")
	// Large builds name each script after its directory.
	if named := findScript(dir, filepath.Base(dir)); !build.Exists(file) && build.Exists(named) {
		file = named
	}
	return &project{reader: r, name: name, dir: dir, file: file}
}

func (r *reader) listProjectDirs() (dirs []string) {
	_ = filepath.WalkDir(r.dir, func(dir string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(dir); {
		case err != nil:
			return fs.SkipDir
		case !entry.IsDir() || dir == r.dir:
		case strings.HasPrefix(name, "."), slices.Contains([]string{"src", "build", "buildSrc", "node_modules"}, name),
			build.Exists(findScript(dir, "settings")): // a separate build
			return fs.SkipDir
		case build.Exists(r.newProject("", dir).file):
			dirs = append(dirs, dir)
		}
		return nil
	})
	return dirs
}

// selectStatements returns the statements of script that configure the project.
func (p *project) selectStatements(script []statement, isRootScript bool) []statement {
	isRoot := p.name == ""
	return slices.DeleteFunc(slices.Clone(script), func(s statement) bool {
		applies := isRoot == isRootScript
		for _, head := range s.blocks {
			names := listStrings(head)
			switch word, _, _ := strings.Cut(head, "("); strings.TrimSpace(word) {
			case "allprojects":
				applies = isRootScript || applies
			case "subprojects":
				applies = isRootScript && !isRoot
			case "configure", "project":
				if strings.Contains(strings.ToLower(head), "project") {
					// A filter that is not a literal list may include the project.
					isProjectName := func(name string) bool { return strings.Trim(name, ":") == p.name }
					isListed := slices.ContainsFunc(names, isProjectName)
					applies = len(names) == 0 && !isRoot || len(names) > 0 && isListed != strings.Contains(head, " - ")
				}
			case "buildscript":
				return true
			}
		}
		return !applies
	})
}
