package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"tass/internal/jlink"
)

func newModulesCommand() *cobra.Command {
	var flags configFlags
	cmd := &cobra.Command{
		Use:   "modules [flags] [INPUT...]",
		Short: "Print the JDK modules that classes need, for jlink --add-modules",
		Long: `Print the JDK modules that classes need, for jlink --add-modules.

The list covers every class of the inputs and their libraries. It includes the
modules of charsets, locales, security algorithms and file systems that are
looked up by a constant name. Without a target, it suits Java 17 and later.`,
		Example: `  jlink --add-modules "$(tass modules --classpath 'lib/*' app.jar)" --output image`,
		RunE: func(cmd *cobra.Command, inputs []string) error {
			job, progress, err := newJob(&flags, inputs)
			if err != nil {
				return err
			}
			r, err := jlink.ComputeRequirements(cmd.Context(), job.Config, job.Progress)
			progress.Clear()
			if err != nil {
				return err
			}
			for _, path := range r.Unreadable {
				printDiagnostic(path + " was not analyzed, so the list omits any module that it needs")
			}
			if len(r.Possible) > 0 {
				printDiagnostic("lookups by non-constant names may also need " + strings.Join(r.Possible, ","))
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(r.Required, ","))
			return err
		},
	}
	cmd.Flags().SortFlags = false
	flags.addTargetFlags(cmd)
	flags.addClasspathFlags(cmd)
	flags.addModuleFlags(cmd)
	cmd.Flags().StringArrayVar(&flags.Entry, "entry", nil,
		"cover only what the classes or methods that match `PATTERN` reach (repeatable)")
	flags.addConfigFlags(cmd)
	return cmd
}

func (s *configFlags) addModuleFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&s.JVM.ModulePath, "module-path", nil,
		"the inputs and `PATHS` are modules, as for java -p; implies --complete")
	flags.StringSliceVar(&s.JVM.AddModules, "add-modules", nil, "the JVM also resolves `MODULE` (repeatable)")
}
