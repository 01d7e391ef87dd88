package loader

import (
	"slices"

	"claudemdfs/loader/syntax/frontmatter"
)

// Result is what a session has loaded.
type Result struct {
	Start []*File // Before the first turn.
	Added []*File // By its reads.

	start *start
	reads []read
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
		for c := range read.steps {
			if c.overLimit != nil {
				return c.overLimit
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
	return slices.ContainsFunc(r.reads[i].notes, func(d Decision) bool { return d.Code == OutsideStart })
}

// Match returns the pattern by which a scoped file was added.
func (r *Result) Match(f *File) (frontmatter.Pattern, bool) {
	for _, read := range r.reads {
		for c := range read.steps {
			for _, m := range c.matches(read.name) {
				if c.scoped[m.Rule] == f {
					return f.Patterns[m.Pattern], true
				}
			}
		}
	}
	return frontmatter.Pattern{}, false
}

// Decisions returns why each other candidate did not load, in the order met.
func (r *Result) Decisions() []Decision {
	// Most of the start's decisions are rules, which a read decides again.
	onRead := make([]Decision, 0, len(r.start.decisions))
	for _, read := range r.reads {
		onRead = read.appendDecisions(onRead)
	}
	s := newSieve(r.Files(), onRead)
	atStart := s.sift(nil, r.start.decisions)
	return slices.Insert(s.sift(onRead[:0], onRead), 0, atStart...)
}
