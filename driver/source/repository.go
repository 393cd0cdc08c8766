package source

import (
	"cmp"
	"os"
	"path/filepath"

	"tass/config"
)

// Repository converts between the paths that are relative to the working
// directory and those in reports, which are relative to the repository
// root. In the zero value the two are the same.
type Repository struct {
	// Root and WorkDir are absolute.
	Root, WorkDir string
}

// FindRepository returns the Git checkout that contains the working directory, or
// else the directory of the configuration file if the working directory is in it,
// or else the working directory.
func FindRepository(cfg *config.Config) Repository {
	workDir, err := os.Getwd()
	if err == nil {
		// The operating system resolves ".." against the target of a symbolic link.
		workDir, err = filepath.EvalSymlinks(workDir)
	}
	if err != nil {
		return Repository{}
	}
	git, _ := config.FindAbove(workDir, ".git")
	r := Repository{WorkDir: workDir}
	r.Root = r.toAbsolutePath(filepath.Dir(cmp.Or(git, cfg.Path)))
	if _, inside := r.ToRepositoryPath(workDir); !inside {
		r.Root = workDir
	}
	return r
}

// ToRepositoryPath returns the path of file relative to r.Root, with slashes. For a
// file outside the repository it returns the absolute path.
func (r Repository) ToRepositoryPath(file string) (path string, inside bool) {
	file = r.toAbsolutePath(file)
	if path, inside = r.toRelativePath(file); inside {
		return path, true
	}
	// Root contains no symbolic links, but $PWD and /tmp on macOS may.
	if target, err := filepath.EvalSymlinks(file); err == nil {
		if path, inside = r.toRelativePath(target); inside {
			return path, true
		}
	}
	return filepath.ToSlash(file), false
}

func (r Repository) toRelativePath(file string) (path string, inside bool) {
	path, err := filepath.Rel(r.Root, file)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}

// ToLocalPath is the inverse of ToRepositoryPath: the result is relative to r.WorkDir.
func (r Repository) ToLocalPath(path string) string {
	file := filepath.FromSlash(path)
	relative, err := filepath.Rel(r.WorkDir, filepath.Join(r.Root, file))
	if err == nil && !filepath.IsAbs(file) {
		return relative
	}
	return file
}

func (r Repository) toAbsolutePath(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(r.WorkDir, file)
}
