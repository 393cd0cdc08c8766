package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/spf13/cobra"

	"tass/config"
	"tass/driver/diff"
)

// oldStateFlags holds the settings in which the old state of tass diff differs from the new one.
type oldStateFlags struct{ config.Flags }

func (o *oldStateFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Releases, "old-release", nil, "the old target is Java `N`, or several")
	flags.StringArrayVar(&o.Platform, "old-platform", nil, "the old target is `PATH` (repeatable)")
	flags.StringVar(&o.MinAPI, "old-min-api", "", "the old lowest Android API level `N`")
	flags.StringArrayVar(&o.Classpath, "old-classpath", nil, "`PATHS` are the old class path")
	flags.StringArrayVar(&o.ClasspathFiles, "old-classpath-file", nil, "read the old class path from `FILE`")
	flags.StringArrayVar(&o.JVM.ModulePath, "old-module-path", nil, "`PATHS` are the old module path")
	flags.StringArrayVar(&o.Inputs, "old-input", nil, "`PATH` is an input of the old state (repeatable)")
	flags.StringVar(&o.Config, "old-config", "", "read the settings and modules of the old state from `FILE`")
}

// splitArguments returns the argument OLD, if there is one, and the inputs of the new state.
func (o *oldStateFlags) splitArguments(arguments []string) (oldInput string, inputs []string, err error) {
	hasOldFlag := !reflect.ValueOf(o.Flags).IsZero()
	switch {
	case !hasOldFlag && len(arguments) != 2:
		return "", nil, fmt.Errorf("expected the arguments OLD and NEW, or a flag such as --old-release or "+
			"--old-classpath; got %d arguments (quote a glob, so that it is one)", len(arguments))
	case !hasOldFlag:
	// On one class path, the first of two versions would shadow the second.
	case len(arguments) != 2 || len(o.Inputs) > 0 || !diff.AreVersions(arguments[0], arguments[1]):
		return "", arguments, nil
	}
	if arguments[0] == "" {
		return "", nil, errors.New("the argument OLD is empty")
	}
	return arguments[0], arguments[1:], nil
}

// loadConfig returns the configuration of the old state. flags are those from which newConfig was loaded.
func (o *oldStateFlags) loadConfig(
	flags configFlags, newConfig *config.Config, oldInput string,
) (*config.Config, error) {
	o.overrideFlags(&flags.Flags)
	inputs := flags.Inputs
	// OLD is outside the modules, so it takes the settings of those that NEW selects.
	isRelocated := oldInput != "" && o.Config == "" && len(newConfig.Modules) > 0 && isExistingPath(inputs[0])
	if len(o.Inputs) > 0 {
		inputs = o.Inputs
	} else if oldInput != "" && !isRelocated {
		inputs = []string{oldInput}
	}
	cfg, err := flags.load(inputs)
	if err != nil {
		return nil, fmt.Errorf("old state: %w", err)
	}
	if isRelocated {
		cfg.RelocateInputs(inputs[0], oldInput)
	}
	isIncomplete := func(module *config.Config) bool { return !module.Complete }
	if len(o.Classpath)+len(o.ClasspathFiles)+len(o.JVM.ModulePath) > 0 &&
		slices.ContainsFunc(newConfig.ResolveModules(), isIncomplete) {
		return nil, errors.New("the old state has a class path and the new one has none, so it could not be " +
			"checked for missing classes; pass --classpath, --classpath-file, --module-path or --complete")
	}
	return cfg, nil
}

func isExistingPath(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// overrideFlags replaces the settings of the new state that o has.
func (o *oldStateFlags) overrideFlags(flags *config.Flags) {
	if len(o.Platform) == 0 && len(o.Releases) > 0 && len(flags.Platform) > 0 {
		// These describe the new platform.
		flags.PlatformPackages, flags.MaxClassVersion, flags.MinAPI, flags.DesugarConfig = "", "", "", ""
	}
	if len(o.Releases)+len(o.Platform) > 0 {
		flags.Releases, flags.Platform = o.Releases, o.Platform
	}
	if len(o.Classpath)+len(o.ClasspathFiles) > 0 {
		flags.Classpath, flags.ClasspathFiles = o.Classpath, o.ClasspathFiles
	}
	if len(o.JVM.ModulePath) > 0 {
		flags.JVM.ModulePath = o.JVM.ModulePath
	}
	flags.MinAPI = cmp.Or(o.MinAPI, flags.MinAPI)
	flags.Config = cmp.Or(o.Config, flags.Config)
}
