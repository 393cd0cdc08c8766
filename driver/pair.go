package driver

import (
	"context"
	"fmt"

	"tass/classfile/classpath"
	"tass/classfile/summary"
	"tass/config"
	"tass/driver/finding"
)

// State is the result of one check of a Pair.
type State struct {
	Report *finding.Report
	// Code is open until the Pair is closed.
	Code *classpath.InputSet
}

// Pair holds the checks of one project before and after a change.
type Pair struct {
	Old, New State

	oldSession, newSession *session
}

// CheckPair runs job with its own configuration and with oldConfig. An archive that both
// have, at any path, is summarised once. The caller closes the result.
func CheckPair(ctx context.Context, job Job, oldConfig *config.Config) (*Pair, error) {
	p := new(Pair)
	if err := p.checkStates(ctx, job, oldConfig); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Pair) checkStates(ctx context.Context, job Job, oldConfig *config.Config) (err error) {
	platforms := platformCache{}
	job.sharedBatches = new(summary.SharedBatches)
	if p.newSession, err = openCheckSession(ctx, job, platforms); err != nil {
		return err
	}
	p.New.Code = p.newSession.code
	p.New.Code.LibraryCache.SharesCopies = true
	job.Config, job.related = oldConfig, p.New.Code
	if p.oldSession, err = openCheckSession(ctx, job, platforms); err != nil {
		return job.wrapError(err)
	}
	p.Old.Code = p.oldSession.code
	reports, err := createReports(ctx, platforms, p.newSession, p.oldSession)
	if err == nil {
		p.New.Report, p.Old.Report = reports[0], reports[1]
	}
	return err
}

// wrapError names the state in err, which may be nil, if job is the old one of a Pair.
func (job *Job) wrapError(err error) error {
	if err == nil || job.related == nil {
		return err
	}
	return fmt.Errorf("old state: %w", err)
}

// Close closes the archives of both states.
func (p *Pair) Close() {
	if p.Old.Code != nil {
		p.Old.Code.Close() // the new session saves the library cache, which both share
	}
	if p.newSession != nil {
		p.newSession.close()
	}
}
