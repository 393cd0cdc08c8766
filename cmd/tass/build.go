package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver/baseline"
	"tass/driver/format"
)

// buildFlags are the flags of tass check that a build plugin needs besides config.Flags.
type buildFlags struct{ rewritesBaseline bool }

func (b *buildFlags) addFlags(cmd *cobra.Command, s *configFlags) {
	flags := cmd.Flags()
	flags.BoolVar(&b.rewritesBaseline, "rewrite-baseline", false,
		"like --write-baseline, to the configured file or else to "+config.DefaultBaseline)
	flags.StringArrayVar(&s.BuildModels, "build-model", nil,
		"check the modules in `FILE`, which a build plugin writes (repeatable)")
	flags.BoolVar(&s.IsPartial, "partial", false,
		"the run omits some of the code, so no suppression or baseline entry counts as unused")
	cmd.MarkFlagsMutuallyExclusive("rewrite-baseline", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("rewrite-baseline", "prune-baseline")
}

func (b *buildFlags) completeRequest(request *baseline.Request, cfg *config.Config) {
	if b.rewritesBaseline {
		cfg.Baseline = cmp.Or(cfg.Baseline, config.DefaultBaseline)
		request.Write = cfg.Baseline
	}
}

// reportFileNames has the exceptions to tass.FORMAT.
var reportFileNames = map[string]string{
	"text": "tass.txt", "markdown": "tass.md",
	"gitlab": "gitlab.json", "checkstyle": "checkstyle.xml", "junit": "junit.xml",
}

// assignReportFiles returns values of --format that print the text, and write each of names to its
// file in directory. GitHub reads its format from the log, so that is printed too.
func assignReportFiles(names []string, directory string) ([]string, error) {
	formats := []string{"text"}
	for _, name := range names {
		f, err := format.Find(name)
		if err != nil {
			return nil, fmt.Errorf("--format: %w", err)
		}
		if f.Name != "github" {
			name = f.Name + ":" + filepath.Join(directory, cmp.Or(reportFileNames[f.Name], "tass."+f.Name))
		}
		formats = append(formats, name)
	}
	return formats, nil
}

// newRuleDigestCommand lets the Gradle plugin declare the inputs of its tasks without parsing the configuration.
func newRuleDigestCommand() *cobra.Command {
	var flags configFlags
	cmd := &cobra.Command{
		Use:    "rule-digest",
		Short:  "Print a hash of the files that a check of a build model reads besides those that the model names",
		Args:   cobra.NoArgs,
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := flags.load(nil)
			if err != nil {
				return err
			}
			digest, err := cfg.ComputeRuleDigest()
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), digest)
			return err
		},
	}
	flags.addPolicyFlags(cmd)
	flags.addConfigFlags(cmd)
	return cmd
}
