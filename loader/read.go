package loader

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// Target is something that Claude Code reads. It need not exist.
type Target struct {
	Path string // Absolute, or from the start folder. Links are left as spelled.

	// At most one of these is set. With neither, the target is whatever is at Path.
	Folder  bool // Take it for a folder even if none is there.
	Regular bool // Take it for a regular file, which saves looking at what is there.
}

// targetRead is the read of one target.
type targetRead struct {
	path      string
	isFolder  bool
	plan      *readPlan  // Nil if the read adds nothing.
	name      string     // Within the plan's folder; "" for that folder itself.
	decisions []Decision // About the target.
}

// readOf finds the plan for a target. The target is walked and matched as it is
// spelled (testdata/cases/symlink-target-spelling), unless it is spelled outside the
// start folder and leads into it (testdata/cases/symlink-target-from-added).
func (l *Loader) readOf(target Target) (targetRead, error) {
	spelled, resolve := source.Abs(l.Dir(), target.Path), l.src.Resolve
	if target.Regular {
		resolve = l.src.ResolveAsFile
	}
	at, err := resolve(spelled)
	if err != nil {
		return targetRead{}, err
	}
	r := targetRead{path: spelled, isFolder: target.Folder || at.Kind == source.Dir}
	// A file outside the working folders adds nothing (testdata/cases/nested-outside-cwd),
	// even through a link from inside (testdata/cases/symlink-target-folder).
	mayAdd := l.policy.InWorkingDir(spelled) && l.policy.InWorkingDir(at.Path)
	switch spelledInside, leadsInside := source.Within(l.Dir(), spelled), source.Within(l.Dir(), at.Path); {
	case !spelledInside && leadsInside && mayAdd:
		r.path = at.Path
	case !spelledInside:
		r.decide(decision.OutsideStart{LeadsTo: spelled})
	case !leadsInside:
		r.decide(decision.OutsideStart{LeadsTo: at.Path})
	}
	if !mayAdd {
		return r, nil
	}
	if at.Kind == source.Submodule {
		r.decide(decision.InSubmodule{LeadsTo: at.Path})
	}
	if cause := l.checkTarget(spelled, at.Path); cause != nil {
		r.decide(cause)
		return r, nil
	}
	dir := r.path
	if !r.isFolder {
		dir, r.name = source.Split(r.path)
	}
	r.plan, err = l.plan(dir)
	return r, err
}

// checkTarget returns why reading a target adds nothing, or nil
// (testdata/cases/env-disable-attachments, testdata/cases/deny-target).
func (l *Loader) checkTarget(spelled, resolved string) decision.Cause {
	if l.policy.ReadsOff != nil {
		return l.policy.ReadsOff
	}
	return l.policy.Denied(slices.Compact([]string{spelled, resolved})...)
}

// decide records a decision about the target.
func (r *targetRead) decide(cause decision.Cause) {
	r.decisions = append(r.decisions, Decision{Decision: decision.Decision{Subject: decision.Target, Path: r.path, Cause: cause}, OnRead: true})
}

// appendFiles appends what the read adds, which is never the target itself
// (testdata/cases/nested-read-instruction-file).
func (r *targetRead) appendFiles(to []*File) []*File {
	var onStack [128]*File // Collect here first, so that to grows only once.
	files := onStack[:0]
	for g := range r.plan.allGroups {
		for _, f := range g.always {
			if f.Path != r.path {
				files = append(files, f)
			}
		}
		for _, m := range g.matches(r.name) {
			if f := g.scoped[m.Rule]; f.Path != r.path {
				files = append(files, f)
			}
		}
	}
	return append(to, files...)
}

// appendDecisions appends why the read adds no more than it does.
func (r *targetRead) appendDecisions(to []Decision) []Decision {
	to = append(to, r.decisions...)
	for g := range r.plan.allGroups {
		to = append(to, g.decisions...)
		for _, f := range g.always {
			if f.Path == r.path {
				to = append(to, f.skipped(decision.IsTarget{}))
			}
		}
		matches := g.matches(r.name) // In the order of g.scoped.
		for i, f := range g.scoped {
			if len(matches) == 0 || matches[0].Rule != i {
				to = append(to, f.skipped(decision.NotMatched{OutsideBase: g.inFolder == nil}))
				continue
			}
			if matches = matches[1:]; f.Path == r.path {
				to = append(to, f.skipped(decision.IsTarget{}))
			}
		}
	}
	return to
}
