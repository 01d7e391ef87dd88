package loader

import (
	"slices"

	"claudemdfs/loader/frontmatter"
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
		targets[i] = Target{Path: read.path, Folder: read.folder != nil && read.name == ""}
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
// Several walks meet the same file, so it keeps what still holds at the end.
func (r *Result) Decisions() []Decision {
	// Most of the start's decisions are rules, which a read decides again.
	onRead := make([]Decision, 0, len(r.start.decisions))
	for _, read := range r.reads {
		onRead = read.appendDecisions(onRead)
	}
	type subject struct {
		path, from, pattern string
		line                int
	}
	about := func(d Decision) subject {
		if d.From == nil || d.File != nil {
			return subject{path: d.Path, pattern: d.Pattern}
		}
		return subject{d.Path, d.From.Path, d.Pattern, d.Line}
	}
	// A read has the last word on a rule that waited for one.
	final := make(map[string]bool, len(onRead))
	for _, d := range onRead {
		final[d.Path] = true
	}
	loaded := make(map[string]*File)
	for _, f := range r.Files() {
		loaded[f.Path] = f
		if loaded[f.Real] == nil {
			loaded[f.Real] = f
		}
	}

	met := make(map[subject]bool, len(onRead))
	keep := func(kept, decisions []Decision) []Decision {
		for _, d := range decisions {
			f := loaded[d.Path]
			switch {
			case d.Code == Cycle || d.Layer == "" || d.Pattern != "" && d.Other == "":
				// It is about a mention, the target or a setting, whatever has loaded.
			case f != nil && f.Path == d.Path, d.Code == Scoped && final[d.Path]:
				continue
			case f != nil:
				d.Code, d.Other = Duplicate, f.Path
			case d.Code == Duplicate && d.From == nil && d.Other == d.Path:
				continue
			}
			if !met[about(d)] {
				met[about(d)] = true
				kept = append(kept, d)
			}
		}
		return kept
	}
	atStart := keep(nil, r.start.decisions)
	return slices.Insert(keep(onRead[:0], onRead), 0, atStart...)
}
