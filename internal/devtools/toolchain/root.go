package toolchain

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
)

// FindRoot returns the root directory of the repository.
func FindRoot() (string, error) { return findRootOnce() }

var findRootOnce = sync.OnceValues(func() (string, error) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "tass").Output()
	if err != nil {
		return "", fmt.Errorf("finding the repository with go list: %w", err)
	}
	return strings.TrimSpace(string(dir)), nil
})
