package loader

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
)

// A fileGroup is what a read finds in one place: a rules folder, a folder below
// the start folder, or the AGENTS.md files above the target. That does not depend
// on the target's name, so a group is walked once and shared by every target below it.
type fileGroup struct {
	base      string    // The folder that the patterns are matched from.
	always    []*File   // Added whatever the target.
	scoped    []*File   // Added if they match, after those (testdata/cases/nested-rules-mixed).
	patterns  *glob.Set // One list for each of scoped.
	platform  source.Platform
	reached   reached
	decisions []Decision
	overLimit error
}

// rulesGroup walks a rules folder that the start has walked too. Only its scoped
// files can be added, but the others count as seen (testdata/cases/seen-user-rule-import).
func (l *Loader) rulesGroup(s *start, rules candidate, earlier []groupMatcher) (*fileGroup, error) {
	w := l.newWalk(forRead, reachedBy(earlier)...)
	if l.checkEnabled(rules) == nil {
		w.visitRules(rules)
	}
	w.files = slices.DeleteFunc(w.files, func(f *File) bool { return !f.Scoped() })
	// The start has decided on everything outside the start folder; see external.go.
	w.decisions = slices.DeleteFunc(w.decisions, func(d Decision) bool { return d.Code() == decision.CodeExternalOnRead })
	w.drop(s.checkLoaded)
	return w.group(rules.base)
}

// nestedGroup walks a folder below the start folder.
func (l *Loader) nestedGroup(s *start, dir string, earlier []groupMatcher) (*fileGroup, error) {
	w := l.newWalk(forRead, reachedBy(earlier)...)
	w.visitPlaces(readPlaces(dir)...)
	w.drop(s.checkLoaded)
	return w.group(dir)
}

// agentsGroup walks the AGENTS.md files from below the start folder down to dir.
func (l *Loader) agentsGroup(s *start, dir string) (*fileGroup, error) {
	w := l.newWalk(forRead)
	w.visitNestedAgents(dir, s.files, s.agentsHiddenBy)
	return w.group("")
}

// group ends the walk and returns what it found.
func (w *walk) group(base string) (*fileGroup, error) {
	g := &fileGroup{base: base, platform: w.config.Platform, reached: w.seen.own, decisions: w.decisions, overLimit: w.overLimit()}
	var patterns [][]string
	for _, f := range w.files {
		if f.Scoped() {
			g.scoped, patterns = append(g.scoped, f), append(patterns, f.Globs())
		} else {
			g.always = append(g.always, f)
		}
	}
	if g.scoped != nil {
		g.patterns = glob.NewSet(patterns)
	}
	return g, w.err
}

func (g *fileGroup) empty() bool { return len(g.reached) == 0 && len(g.decisions) == 0 }

// overlaps reports whether g reached a file that other did too.
func (g *fileGroup) overlaps(other *fileGroup) bool {
	for name := range g.reached {
		if _, ok := other.reached[name]; ok {
			return true
		}
	}
	return false
}

// A groupMatcher matches a group's patterns against the names in one folder. The
// work on the folder's own path is done once, and not again for each name.
type groupMatcher struct {
	*fileGroup
	inFolder *glob.DirMatcher // Nil if nothing there can match.
}

// matcherIn returns g's matcher for dir. Nothing outside g's base matches.
func (g *fileGroup) matcherIn(dir string) groupMatcher {
	rel, inside := g.platform.Rel(g.base, dir) // See testdata/cases/windows/drive-letter-target.
	if !inside || g.patterns == nil {
		return groupMatcher{fileGroup: g}
	}
	return groupMatcher{g, g.patterns.Folder(rel)}
}

// inSubfolder returns the matchers for the subfolder of the given name.
func inSubfolder(matchers []groupMatcher, name string) []groupMatcher {
	matchers = slices.Clone(matchers)
	for i, m := range matchers {
		if m.inFolder != nil {
			matchers[i].inFolder = m.inFolder.Sub(name)
		}
	}
	return matchers
}

// matches returns the scoped files that match a name in the folder or, for "",
// those that match every name there.
func (m groupMatcher) matches(name string) []glob.Match {
	switch {
	case m.inFolder == nil:
		return nil
	case name == "":
		return m.inFolder.MatchAll()
	}
	return m.inFolder.Match(name)
}

func reachedBy(matchers []groupMatcher) []reached {
	all := make([]reached, len(matchers))
	for i, m := range matchers {
		all[i] = m.reached
	}
	return all
}
