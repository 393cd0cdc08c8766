package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// registerCompletion registers choices as the shell completions of flag.
func registerCompletion(cmd *cobra.Command, flag string, choices ...cobra.Completion) {
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
}

// registerListCompletion is like registerCompletion, for a flag that takes a comma-separated list.
func registerListCompletion(cmd *cobra.Command, flag string, choices ...cobra.Completion) {
	complete := func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		var lists []cobra.Completion
		for _, choice := range choices {
			lists = append(lists, typed[:strings.LastIndexByte(typed, ',')+1]+choice)
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, complete))
}
