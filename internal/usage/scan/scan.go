// Package scan surveys compiled applications: it resolves each symbolic reference once, and records those to the
// surveyed API. Reflective uses are not detected. A member that is inherited from an unresolved supertype is attributed
// to the first such supertype.
package scan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc/stream"

	"tass/classfile/archive"
	"tass/classfile/classpath"
	"tass/config"
	"tass/driver/finding"
	"tass/internal/textutil"
	"tass/internal/usage"
)

// Options supplement the inputs, class path and target of a configuration.
type Options struct {
	// Name is the name of the application that the inputs form. If Each is set, every archive is a separate
	// application, named after its file.
	Name string
	Each bool
	// Prefixes and the target's package list select the classes to survey. If both are empty, the whole platform is
	// surveyed.
	Prefixes []string
	// KeepGoing skips unreadable inputs instead of failing.
	KeepGoing bool
	Progress  func(done, total int)
}

// Run returns the survey of a configuration's inputs, and messages for the user.
func Run(ctx context.Context, cfg *config.Config, o Options) (_ *usage.Survey, messages []string, err error) {
	notify := func(message string) { messages = append(messages, message) }
	jobs, err := planJobs(cfg, o, notify)
	if err != nil {
		return nil, nil, err
	}
	s := &scanner{isComplete: cfg.Complete}
	s.scope, err = newScope(cfg.Target, o.Prefixes, notify)
	if err != nil {
		return nil, nil, err
	}
	paths, err := cfg.ExpandClasspath()
	if err != nil {
		return nil, nil, err
	}
	libraries, err := classpath.Open(ctx, classpath.Module{Libraries: paths})
	if err != nil {
		return nil, nil, err
	}
	defer libraries.Close()
	s.libraries = libraries.ClassPaths[0].Libraries
	for _, failure := range libraries.Unreadable {
		notify("skipping unreadable --classpath entry " + failure.Error())
	}

	survey := usage.NewSurvey()
	var errs []error
	var emptyArchives, bundlingApps []string
	skippedCount := 0
	s.scanAll(ctx, jobs, o.Progress, func(j job, r scanResult) {
		errs = append(errs, r.errs...)
		for _, skipped := range r.skipped {
			notify(finding.Skipped(skipped).String())
		}
		skippedCount += len(r.skipped)
		if r.bundlesLibrary {
			bundlingApps = append(bundlingApps, j.name)
		}
		if r.digest != "" {
			survey.Add(usage.Application{Name: j.name, Digest: r.digest, Prefixes: s.prefixes}, r.symbols)
		} else if len(r.errs) == 0 {
			emptyArchives = append(emptyArchives, j.name)
		}
	})
	// KeepGoing does not cover a resource failure, which would drop a valid application.
	if i := slices.IndexFunc(errs, archive.IsResourceFailure); i >= 0 {
		return nil, nil, errs[i]
	}
	if err := libraries.CheckUnmodified(); err != nil {
		return nil, nil, err
	}
	switch err := cmp.Or(ctx.Err(), s.platform.Err()); {
	case err != nil:
		return nil, nil, err
	case len(errs) > 0 && (!o.KeepGoing || len(survey.Applications) == 0):
		return nil, nil, joinScanErrors(errs, len(survey.Applications) > 0)
	case len(survey.Applications) == 0:
		return nil, nil, errors.New("the inputs hold no class")
	case len(survey.Users) == 0:
		notify("nothing refers to " + s.formatScope())
	}
	if skippedCount > 1 {
		notify(fmt.Sprintf("%s not surveyed", textutil.Pluralize(skippedCount, "nested archive")))
	}
	if len(emptyArchives) > 0 {
		notify(fmt.Sprintf("skipped %s without any class, such as %s",
			textutil.Pluralize(len(emptyArchives), "archive"), emptyArchives[0]))
	}
	if len(bundlingApps) > 0 {
		notify(fmt.Sprintf("classes that match the prefix are treated as the library, not as its users, "+
			"in %s, such as %s; if they are not part of the library, pass its jar as --platform",
			textutil.Pluralize(len(bundlingApps), "application"), bundlingApps[0]))
	}
	for _, scanErr := range errs {
		notify("skipped " + scanErr.Error())
	}
	return survey, messages, nil
}

func joinScanErrors(errs []error, hasValidApplication bool) error {
	const maxShown = 10
	err := errors.Join(errs[:min(maxShown, len(errs))]...)
	if len(errs) > maxShown {
		err = fmt.Errorf("%w\nand %s", err, textutil.Pluralize(len(errs)-maxShown, "more error"))
	}
	if hasValidApplication {
		err = fmt.Errorf("%w\nNothing was added. With --keep-going, tass adds what it can read", err)
	}
	return err
}

// scanner holds what the applications of a run share.
type scanner struct {
	*scope
	// libraries are not surveyed; they only supply the supertypes of application classes.
	libraries  []*archive.Archive
	isComplete bool
	// memberNameCache maps a summary.MemberKey to its memberNames, to avoid reading a class file again.
	memberNameCache sync.Map
}

// scanAll calls collect with the result of each job, in order. Few jobs run concurrently, because each one already uses
// all processors.
func (s *scanner) scanAll(
	ctx context.Context, jobs []job, progress func(done, total int), collect func(job, scanResult),
) {
	var done atomic.Int64
	total := 0
	for _, j := range jobs {
		total += j.weight
	}
	tasks := stream.New().WithMaxGoroutines(min(2*runtime.GOMAXPROCS(0), 16))
	for _, j := range jobs {
		if ctx.Err() != nil {
			break
		}
		tasks.Go(func() stream.Callback {
			counted := 0
			advance := func(classes, classCount int) {
				share := int(int64(j.weight) * int64(classes) / int64(classCount))
				progress(int(done.Add(int64(share-counted))), total)
				counted = share
			}
			r := s.scanApplication(ctx, j.paths, advance)
			advance(1, 1)
			return func() { collect(j, r) }
		})
	}
	tasks.Wait()
}
