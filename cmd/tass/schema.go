package main

import (
	"io"

	"github.com/spf13/cobra"

	"tass/config"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of " + config.FileName + ", for editors",
		Example: `  tass schema > .tass.schema.json

and make this the first line of ` + config.FileName + `:

  #:schema ./.tass.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := io.WriteString(cmd.OutOrStdout(), config.GetJSONSchema(listConfigurableAnalyzers()))
			return err
		},
	}
}
