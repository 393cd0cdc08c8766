package main

import (
	"cmp"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/internal/scaffold"
)

func newInitCommand() *cobra.Command {
	var onlyPrint bool
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a " + config.FileName + " for this repository",
		Long: `Write a ` + config.FileName + ` for the repository in DIR or the working directory.

It reads the Maven or Gradle build, without running it, and writes a [[module]]
table for each module, with its class directories, source directories and
release. If the build files do not determine a release, it writes none, and the
module is checked against the version of its own classes. It converts the
configuration of Animal Sniffer and forbidden-apis, and never overwrites a file.
It then prints the block that adds the Maven or Gradle plugin to the build.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			draft, err := scaffold.New(dir)
			if err != nil {
				return err
			}
			if onlyPrint {
				_, err = io.WriteString(cmd.OutOrStdout(), draft.Text)
				return err
			}
			path := filepath.Join(dir, config.FileName)
			if err := draft.Save(path); err != nil {
				return err
			}
			printDiagnostic("wrote " + path + ": " + draft.Summary)
			for _, note := range draft.Notes {
				printDiagnostic(note)
			}
			blocks := draft.FormatPluginBlocks(cmp.Or(releaseVersion, scaffold.DevelopmentVersion))
			_, err = io.WriteString(cmd.OutOrStdout(), blocks)
			return err
		},
	}
	cmd.Flags().BoolVar(&onlyPrint, "print", false, "print the file instead of writing it")
	return cmd
}
