package loader

import (
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
)

// A step is the outcome of one part of a read's walk: a rules folder, or one
// nested folder's files. Which files a step visits does not depend on the
// target's name, so it is taken once and shared by every target below it.
type step struct {
	base      string    // The folder that the patterns are matched from.
	files     []*File   // Added whatever the target.
	scoped    []*File   // Added if they match, after files.
	set       *glob.Set // One rule for each of scoped.
	seen      reached
	decisions []Decision
	overLimit error
}

// step ends the walk and returns its outcome.
func (w *walk) step(base string) *step {
	s := &step{base: base, seen: w.seen.own, decisions: w.decisions, overLimit: w.overLimit()}
	var patterns [][]string
	for _, f := range w.files {
		if f.Scoped() {
			s.scoped, patterns = append(s.scoped, f), append(patterns, f.Globs())
		} else {
			s.files = append(s.files, f)
		}
	}
	if s.scoped != nil {
		s.set = glob.NewSet(patterns)
	}
	return s
}

// dropLoaded drops the files that the start printed. A link to one has another
// printed path, and so loads again.
func (w *walk) dropLoaded(s *start) {
	w.drop(func(f *File) decision.Cause {
		if s.paths[f.Path] {
			return decision.Duplicate{Of: f.Path}
		}
		return nil
	})
}

// rulesStep visits a rules folder that the start has visited too. Only its
// scoped files can be added, but the others count as seen.
func (l *Loader) rulesStep(s *start, rules candidate, earlier []cursor) (*step, error) {
	w := l.newWalk(true, reachedBy(earlier)...)
	if l.checkEnabled(rules) == nil {
		w.visitRules(rules)
	}
	w.files = slices.DeleteFunc(w.files, func(f *File) bool { return !f.Scoped() })
	w.dropLoaded(s)
	return w.step(rules.base), w.err
}

// nestedStep visits a folder below the start folder.
func (l *Loader) nestedStep(s *start, dir string, earlier []cursor) (*step, error) {
	w := l.newWalk(true, reachedBy(earlier)...)
	w.visitPlaces(readPlaces(dir)...)
	w.dropLoaded(s)
	return w.step(dir), w.err
}

func (l *Loader) nestedAgents(s *start, dir string) (*step, error) {
	w := l.newWalk(true)
	w.visitNestedAgents(dir, s.files, s.hidingAgents)
	return w.step(""), w.err
}

func (s *step) empty() bool { return len(s.seen) == 0 && len(s.decisions) == 0 }

// overlaps reports whether s reached a file that other did too.
func (s *step) overlaps(other *step) bool {
	for name := range s.seen {
		if _, ok := other.seen[name]; ok {
			return true
		}
	}
	return false
}

// A cursor is a step, with its patterns narrowed to one folder.
type cursor struct {
	*step
	folder *glob.DirMatcher // Nil if nothing there can match.
}

// at returns the cursor for dir. Nothing outside the step's base matches.
func (s *step) at(dir string) cursor {
	rel, inside := source.Rel(s.base, dir)
	if !inside || s.set == nil {
		return cursor{step: s}
	}
	c := cursor{s, s.set.Root()}
	for name := range strings.FieldsFuncSeq(rel, func(r rune) bool { return r == '/' }) {
		c.folder = c.folder.Sub(name)
	}
	return c
}

// enter returns the cursors for a subfolder.
func enter(cursors []cursor, name string) []cursor {
	cursors = slices.Clone(cursors)
	for i, c := range cursors {
		if c.folder != nil {
			cursors[i].folder = c.folder.Sub(name)
		}
	}
	return cursors
}

// matches returns the scoped files that match a name in the cursor's folder or,
// for "", every name there.
func (c cursor) matches(name string) []glob.Match {
	switch {
	case c.folder == nil:
		return nil
	case name == "":
		return c.folder.MatchAll()
	}
	return c.folder.Match(name)
}

func reachedBy(cursors []cursor) []reached {
	steps := make([]reached, len(cursors))
	for i, c := range cursors {
		steps[i] = c.seen
	}
	return steps
}
