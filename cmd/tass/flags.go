package main

import (
	"github.com/spf13/cobra"

	"tass/config"
)

// configFlags are the flags that override .tass.toml. A command adds the groups that it needs, and calls load.
type configFlags struct {
	config.Flags
	// otherStateCount is the number of states that the command checks besides the one that the flags describe.
	otherStateCount int64
}

func (s *configFlags) addConfigFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.Config, "config", "", "read settings from `FILE` (default: the nearest "+config.FileName+")")
	flags.BoolVar(&s.NoConfig, "no-config", false, "read no "+config.FileName)
	cmd.MarkFlagsMutuallyExclusive("config", "no-config")
}

func (s *configFlags) addTargetFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&s.Releases, "release", nil, "the target is Java `N`, or several, as in 8,17,25")
	flags.StringArrayVar(&s.Platform, "platform", nil,
		"the target is `PATH`: stub classes, a JDK home, a .signature or api-versions.xml (repeatable)")
	flags.StringVar(&s.PlatformPackages, "platform-packages", "",
		"`FILE` lists the package prefixes that belong to the platform")
	flags.StringVar(&s.MaxClassVersion, "max-class-version", "",
		"the newest class-file version `M.m` that the platform loads")
	flags.StringVar(&s.MinAPI, "min-api", "", "the lowest Android API level `N` to run on")
	flags.StringVar(&s.DesugarConfig, "desugar-config", "",
		"Android's core library desugaring supplies what the desugar_jdk_libs_configuration `JAR` lists")
}

func (s *configFlags) addClasspathFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&s.Classpath, "classpath", nil,
		"`PATHS` are the run-time class path, as for java -cp; implies --complete")
	flags.StringArrayVar(&s.ClasspathFiles, "classpath-file", nil,
		"read the class path from `FILE`, as mvn dependency:build-classpath writes it")
}

// load returns the configuration of the run. Non-empty inputs replace those of the configuration file.
func (s *configFlags) load(inputs []string) (*config.Config, error) {
	s.Inputs = inputs
	return s.Load(listConfigurableAnalyzers())
}
