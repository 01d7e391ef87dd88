package loader

import (
	"path"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
)

// Result is what a session has loaded.
type Result struct {
	Start []*File // Before the first turn.
	Added []*File // By its reads.

	start *start
	reads []targetRead
}

// Start returns what loads when Claude Code starts.
func (l *Loader) Start() (*Result, error) { return l.For() }

// For returns what is loaded once a fresh session has read each target by
// itself, with no repeats. A folder stands for any file directly in it.
func (l *Loader) For(targets ...Target) (*Result, error) {
	s, err := l.start()
	if err != nil {
		return nil, err
	}
	result := &Result{Start: s.files, start: s, reads: make([]targetRead, len(targets))}
	for i, target := range targets {
		if result.reads[i], err = l.readOf(target); err != nil {
			return nil, err
		}
		result.Added = result.reads[i].appendFiles(result.Added)
	}
	if len(targets) > 1 {
		added := make(map[string]bool)
		result.Added = slices.DeleteFunc(result.Added, func(f *File) bool {
			repeated := added[f.Path]
			added[f.Path] = true
			return repeated
		})
	}
	return result, nil
}

// Files returns every loaded file, in order.
func (r *Result) Files() []*File { return slices.Concat(r.Start, r.Added) }

// Err returns an error if something that Claude Code would load is past our
// limits. The result can then be explained, but it has no prompt.
func (r *Result) Err() error {
	if r.start.overLimit != nil {
		return r.start.overLimit
	}
	for _, read := range r.reads {
		for g := range read.plan.allGroups {
			if g.overLimit != nil {
				return g.overLimit
			}
		}
	}
	return nil
}

// Targets returns what was read, in order.
func (r *Result) Targets() []Target {
	targets := make([]Target, len(r.reads))
	for i, read := range r.reads {
		targets[i] = Target{Path: read.path, Folder: read.isFolder}
	}
	return targets
}

// Outside reports whether target number i lies or leads outside the start folder.
func (r *Result) Outside(i int) bool {
	return slices.ContainsFunc(r.reads[i].decisions, func(d Decision) bool { return d.Code() == decision.CodeOutsideStart })
}

// Match returns the pattern by which a scoped file was added.
func (r *Result) Match(f *File) (frontmatter.Pattern, bool) {
	for _, read := range r.reads {
		for g := range read.plan.allGroups {
			for _, m := range g.matches(read.name) {
				if g.scoped[m.Rule] == f {
					return f.Patterns[m.Pattern], true
				}
			}
		}
	}
	return frontmatter.Pattern{}, false
}

// PathFrom returns the path of target number i as the patterns of a rule see it, and
// whether the target is inside the folder that they are matched from.
func (r *Result) PathFrom(rule *File, i int) (rel string, inside bool) {
	read := r.reads[i]
	if read.plan != nil && read.plan.matchedAs != "" {
		if rel, inside := source.Rel(rule.Base, path.Join(read.plan.matchedAs, read.name)); inside {
			return rel, true
		}
	}
	return source.Rel(rule.Base, read.path)
}

// Decisions returns why each other candidate did not load, in the order met.
func (r *Result) Decisions() []Decision {
	onRead := make([]Decision, 0, len(r.start.decisions))
	for _, read := range r.reads {
		onRead = read.appendDecisions(onRead)
	}
	decidedOnRead := make(map[string]bool, len(onRead))
	for _, d := range onRead {
		decidedOnRead[d.Path] = true
	}
	// Most of the start's decisions are scoped rules, on which a read has the last word.
	var atStart []Decision
	for _, d := range r.start.decisions {
		if isScoped := d.File != nil && d.File.Scoped(); !isScoped || !decidedOnRead[d.Path] {
			atStart = append(atStart, d)
		}
	}
	return reconcile(slices.Insert(onRead, 0, atStart...), r.Files())
}
