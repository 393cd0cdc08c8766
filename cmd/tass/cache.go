package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"tass/driver"
	"tass/driver/cache"
)

func newCacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show or empty the cache",
		Long: `Show or empty the cache.

tass keeps a summary of each jar that it has read, by the jar's content, so that
the next run is quick. The cache never changes a result, and stays within 1 GB.
TASS_CACHE_DIR moves it, and --no-cache runs without it.`,
	}
	addSubcommand := func(use, short string, run func(dir string) (string, error)) {
		runE := func(cmd *cobra.Command, _ []string) error {
			dir, err := cache.GetDirectory()
			if err != nil {
				return err
			}
			result, err := run(dir)
			if err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), result)
			}
			return err
		}
		cmd.AddCommand(&cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: runE})
	}
	addSubcommand("dir", "Print the cache directory", func(dir string) (string, error) { return dir, nil })
	addSubcommand("clean", "Empty the cache", func(dir string) (string, error) {
		freed, err := cache.Clean(dir)
		return fmt.Sprintf("freed %.1f MB in %s", float64(freed)/(1<<20), dir), err
	})
	return cmd
}

// attachCache sets job.Cache, unless the cache is disabled or cannot be opened. Call closeCache after the job.
func attachCache(job *driver.Job) (closeCache func()) {
	dir, err := cache.GetDirectory()
	if err != nil || job.Config.NoCache {
		return func() {}
	}
	c, err := cache.Open(dir, cache.MaxSize)
	if err != nil {
		return func() {}
	}
	job.Cache = c
	return c.Close
}
