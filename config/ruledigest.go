package config

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"
)

// ComputeRuleDigest hashes the files that a run with a build model reads besides those that the model names.
// The result does not depend on the location of the checkout.
func (c *Config) ComputeRuleDigest() (string, error) {
	hash := xxh3.New128()
	isHashed := map[string]bool{}
	for _, root := range c.listRuleFiles() {
		if isHashed[root] {
			continue
		}
		isHashed[root] = true
		// The trailing separator follows a symbolic link to a directory.
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator)
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
			if info, _ := os.Stat(path); info == nil || !info.Mode().IsRegular() {
				return nil // the check reports an absent file
			}
			data, err := os.ReadFile(path)
			fmt.Fprintf(hash, "%q %x\n", entry.Name(), xxh3.Hash128(data).Bytes())
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

func (c *Config) listRuleFiles() []string {
	rules := *c
	rules.Baseline = cmp.Or(c.Baseline, DefaultBaseline)
	rules.Inputs, rules.Classpath, rules.ClasspathFiles = nil, nil, nil
	rules.Modules = []Module{{}} // for the top-level settings
	for _, m := range c.Modules {
		m.Inputs, m.Classpath, m.ClasspathFiles = nil, nil, nil
		rules.Modules = append(rules.Modules, m)
	}
	return rules.ListFiles()
}
