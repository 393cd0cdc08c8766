package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"tass/driver/finding"
	"tass/internal/overwrite"
	"tass/internal/terminal"
	"tass/internal/textutil"
	"tass/internal/usage"
	"tass/internal/usage/report"
	"tass/internal/usage/scan"
	"tass/internal/usage/store"
	"tass/internal/usage/viewer"
)

func newDBCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "db",
		Short: "Survey which APIs many applications use",
		Long: `Survey which APIs many applications use, and what would break if one were removed.

DB is one SQLite file, by convention named *.tdb. The commands that only read
also open the databases of TASS 0.4.1.`,
		Example: `  tass db add survey.tdb --each apps/
  tass db report survey.tdb --release 17 --missing
  tass db report survey.tdb --who sun.misc.Unsafe
  tass db serve survey.tdb --release 17`,
	}
	cmd.AddCommand(newDBAddCommand(), newDBMergeCommand(), newDBListCommand(), newDBRemoveCommand(),
		newDBReportCommand(), newDBExportCommand(), newDBServeCommand())
	return cmd
}

func newDBAddCommand() *cobra.Command {
	var s configFlags
	var o scan.Options
	cmd := &cobra.Command{
		Use:   "add DB [INPUT...]",
		Short: "Record what an application uses, or with --each, many",
		Long: `Record what an application uses, creating DB if necessary.

The inputs, with the libraries that they bundle, are one application. With
--each, every archive is one. The same classes are never counted twice.

It records each reference to the platform, by default the API of every Java
release. With --prefix or --platform-packages, it records each reference to a
class whose name has one of those prefixes.`,
		Example: `  tass db add survey.tdb --name shop shop.jar lib/
  tass db add survey.tdb --each apps/
  tass db add guava.tdb --each --prefix com.google.common. apps/`,
		Args: requireArguments(1, true),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := s.load(args[1:])
			if err != nil {
				return err
			}
			if err := store.CheckWritable(args[0]); err != nil {
				return err
			}
			database := overwrite.Output{Path: args[0], Type: overwrite.Type{Name: "database"}}
			if err := overwrite.Check(cfg.ListFiles(), database); err != nil {
				return err
			}
			merged := cfg.MergeModules()
			if merged.Target, err = cfg.MergeTargets(); err != nil {
				return err
			}
			printSkipped(finding.ListUnbuilt(cfg))
			progress := terminal.NewProgress("surveying")
			o.Progress = progress.Update
			o.Prefixes = usage.ParsePrefixes(o.Prefixes)
			survey, messages, err := scan.Run(cmd.Context(), merged, o)
			progress.Clear()
			if err != nil {
				return err
			}
			for _, message := range messages {
				printDiagnostic(message)
			}
			result, err := store.Add(cmd.Context(), args[0], survey)
			if err == nil {
				printDiagnostic(args[0] + ": " + result.String())
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Name, "name", "", "call the application `NAME` (default: its first input's name)")
	flags.BoolVar(&o.Each, "each", false, "every archive is an application of its own")
	flags.StringSliceVar(&o.Prefixes, "prefix", nil,
		"survey the classes that start with `PREFIX`, such as a library's (repeatable)")
	flags.BoolVar(&o.KeepGoing, "keep-going", false, "skip unreadable archives and classes, and add the rest")
	cmd.MarkFlagsMutuallyExclusive("name", "each")
	s.addTargetFlags(cmd)
	s.addClasspathFlags(cmd)
	flags.Lookup("classpath").Usage = "`PATHS` are not surveyed, but supply the supertypes of application classes"
	s.addConfigFlags(cmd)
	return cmd
}

func newDBMergeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge DB SOURCE...",
		Short: "Add the applications of other databases, or of TASS 0.4.1 files",
		Args:  requireArguments(2, true),
		RunE: func(cmd *cobra.Command, args []string) error {
			progress := terminal.NewProgress("merging")
			result, err := store.Merge(cmd.Context(), args[0], args[1:], progress.Update)
			progress.Clear()
			if err == nil {
				printDiagnostic(args[0] + ": " + result.String())
			}
			return err
		},
	}
}

func newDBListCommand() *cobra.Command {
	var out dbOutput
	cmd := &cobra.Command{
		Use:   "list DB",
		Short: "List the applications: digest, number of symbols, name",
		Args:  requireArguments(1, false),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := out.checkPath(cmd, args[0]); err != nil {
				return err
			}
			survey, err := store.Read(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return out.write(cmd, func(w io.Writer) error {
				return report.WriteList(w, out.format, survey.Applications)
			})
		},
	}
	out.addFlags(cmd, report.Text, report.JSON, report.CSV)
	return cmd
}

func newDBRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "remove DB NAME...",
		Short: "Remove applications, by the names that list shows",
		Args:  requireArguments(2, true),
		RunE: func(cmd *cobra.Command, args []string) error {
			removed, remaining, err := store.Remove(cmd.Context(), args[0], args[1:])
			if err == nil {
				printDiagnostic(fmt.Sprintf("%s: removed %s; it now has %s", args[0],
					textutil.Pluralize(removed, "application"), textutil.Pluralize(remaining, "application")))
			}
			return err
		},
	}
}

func newDBReportCommand() *cobra.Command {
	var s configFlags
	var out dbOutput
	var f report.Filter
	var who, order string
	var supertypes bool
	cmd := &cobra.Command{
		Use:   "report DB",
		Short: "Count the applications that use each package, class or member",
		Long: `Count the applications that use each package, class or member.

Given a platform, the report lists its unused API at 0 and marks what it lacks.
An instance method then also has (sN): the applications that call it on its
class or on any supertype, since those calls may dispatch to it.`,
		Example: `  tass db report survey.tdb --level class --sort count
  tass db report survey.tdb --release 21 --missing
  tass db report survey.tdb --release 21 --unused --prefix java.util.concurrent.
  tass db report survey.tdb --release 21 --who 'java.lang.Thread.stop()'`,
		Args: requireArguments(1, false),
		RunE: func(cmd *cobra.Command, args []string) error {
			if supertypes && who == "" {
				return errors.New("--supertypes needs --who")
			}
			r, err := s.openReport(cmd, args[0], out)
			if err != nil {
				return err
			}
			f.Prefixes = usage.ParsePrefixes(f.Prefixes)
			f.SortByCount = order == "count"
			return out.write(cmd, func(w io.Writer) error {
				if cmd.Flags().Changed("who") {
					return r.WriteUsers(w, out.format, who, supertypes, printDiagnostic)
				}
				return r.Write(w, out.format, f, printDiagnostic)
			})
		},
	}
	flags := cmd.Flags()
	addChoiceFlag(cmd, &f.Level, "level", "", "the granularity", report.ByMember, report.ByClass, report.ByPackage)
	addChoiceFlag(cmd, &order, "sort", "", "the order of the rows", "name", "count")
	flags.StringSliceVar(&f.Prefixes, "prefix", nil, "only names that start with `PREFIX` (repeatable)")
	flags.BoolVar(&f.Used, "used", false, "only symbols that an application uses")
	flags.BoolVar(&f.Unused, "unused", false, "only symbols that no application uses")
	flags.BoolVar(&f.Missing, "missing", false, "only symbols that the platform lacks")
	flags.BoolVar(&f.Deprecated, "deprecated", false, "only deprecated symbols")
	flags.StringVar(&who, "who", "", "list the applications that use `SYMBOL`: a package, class or member")
	flags.BoolVar(&supertypes, "supertypes", false, "with --who, also those that call the method on a supertype")
	cmd.MarkFlagsMutuallyExclusive("used", "unused")
	for _, filter := range []string{"prefix", "unused", "missing", "deprecated"} {
		cmd.MarkFlagsMutuallyExclusive("who", filter)
	}
	out.addFlags(cmd, report.Text, report.JSON, report.CSV)
	s.addTargetFlags(cmd)
	s.addConfigFlags(cmd)
	return cmd
}

func newDBExportCommand() *cobra.Command {
	const html = "html"
	var s configFlags
	var out dbOutput
	var asHTML bool
	cmd := &cobra.Command{
		Use:   "export DB",
		Short: "Write every use as CSV or JSON Lines, or the viewer as one HTML file",
		Example: `  tass db export survey.tdb -o uses.csv
  tass db export survey.tdb --html --release 17 -o survey.html`,
		Args: requireArguments(1, false),
		RunE: func(cmd *cobra.Command, args []string) error {
			if asHTML || out.format == html {
				page, err := s.renderViewerPage(cmd, args[0], out)
				if err != nil {
					return err
				}
				return out.write(cmd, func(w io.Writer) error {
					_, err := w.Write(page)
					return err
				})
			}
			if err := out.checkPath(cmd, args[0]); err != nil {
				return err
			}
			survey, err := store.Read(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return out.write(cmd, func(w io.Writer) error {
				return report.Export(cmd.Context(), w, out.format, survey)
			})
		},
	}
	cmd.Flags().BoolVar(&asHTML, html, false, "write the viewer, with its data; only this uses the platform")
	out.addFlags(cmd, report.CSV, report.JSONLines, html)
	cmd.MarkFlagsMutuallyExclusive(html, "format")
	s.addTargetFlags(cmd)
	s.addConfigFlags(cmd)
	return cmd
}

func newDBServeCommand() *cobra.Command {
	var s configFlags
	var port uint16
	cmd := &cobra.Command{
		Use:   "serve DB",
		Short: "Browse a survey, from this machine only",
		Args:  requireArguments(1, false),
		RunE: func(cmd *cobra.Command, args []string) error {
			renderPage := func() ([]byte, error) { return s.renderViewerPage(cmd, args[0], dbOutput{}) }
			server, err := viewer.Listen(int(port), args[0], renderPage)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), server.URL())
			printDiagnostic("open that address in a browser; Ctrl-C stops the viewer")
			return server.Serve(cmd.Context())
		},
	}
	cmd.Flags().Uint16Var(&port, "port", viewer.DefaultPort, "listen on port `N` of 127.0.0.1; 0 means any free port")
	s.addTargetFlags(cmd)
	s.addConfigFlags(cmd)
	return cmd
}

func (s *configFlags) openReport(cmd *cobra.Command, path string, out dbOutput) (*report.Report, error) {
	cfg, err := s.load(nil)
	if err != nil {
		return nil, err
	}
	if err := out.checkPath(cmd, path, cfg.ListFiles()...); err != nil {
		return nil, err
	}
	target, err := cfg.MergeTargets()
	if err != nil {
		return nil, err
	}
	return report.Open(cmd.Context(), path, target, printDiagnostic)
}

func (s *configFlags) renderViewerPage(cmd *cobra.Command, path string, out dbOutput) ([]byte, error) {
	r, err := s.openReport(cmd, path, out)
	if err != nil {
		return nil, err
	}
	return viewer.RenderPage(filepath.Base(path), r)
}
