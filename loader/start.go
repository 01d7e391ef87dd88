package loader

import (
	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

// ManagedKeyPath is the path that Claude Code prints for the claudeMd key.
const ManagedKeyPath = "<managed-settings>"

// start is what loads before the first turn.
type start struct {
	files     []*File
	decisions []Decision
	paths     map[string]bool // The printed paths of files.
	// agentsHiddenBy is the CLAUDE file that keeps every AGENTS.md from loading, or "".
	agentsHiddenBy string
	overLimit      error
}

// start walks the places of the start, on first use.
func (l *Loader) start() (*start, error) {
	return l.started.Get(func() (*start, error) {
		s := &start{paths: make(map[string]bool)}
		w := l.newWalk(forStart)
		for _, d := range l.policy.Decisions {
			w.decisions = append(w.decisions, Decision{Decision: d})
		}
		if off := l.policy.AllOff; off != nil {
			w.skip(candidate{path: l.Dir(), layer: decision.Project}, l.Dir(), off)
		} else {
			w.visitClaudeFilesAndRules()
			w.drop(l.checkAtStart)
			s.agentsHiddenBy = w.mergeAgents()
			w.visitMemory()
		}
		s.files, s.decisions, s.overLimit = w.files, w.decisions, w.overLimit()
		for _, f := range s.files {
			s.paths[f.Path] = true
		}
		return s, w.err
	})
}

// checkLoaded returns a cause if the start has printed f's path, or nil. A link to
// such a file has another path, and so loads again (testdata/cases/nested-dedup).
func (s *start) checkLoaded(f *File) decision.Cause {
	if s.paths[f.Path] {
		return decision.Duplicate{Of: f.Path}
	}
	return nil
}

// visitClaudeFilesAndRules visits the layers in Claude Code's order
// (testdata/cases/layers-all, testdata/cases/adddir-with-env).
func (w *walk) visitClaudeFilesAndRules() {
	w.visit(placeIn(w.config.ManagedDir, ClaudeName, decision.Managed, FromClaudeFile))
	w.addManagedKey()
	w.visitRules(w.managedRules())
	w.visitPlaces(placeIn(w.policy.ConfigDir, ClaudeName, decision.User, FromClaudeFile), w.userRules())
	for _, dir := range w.ancestry() {
		w.visitPlaces(startPlaces(dir)...)
	}
	for _, dir := range w.policy.AddDirs {
		w.visitAddedFolder(dir)
	}
}

// addManagedKey adds the claudeMd key of the managed settings. Its frontmatter and
// comments stay, and its imports are not followed (testdata/cases/managed-key-verbatim).
func (w *walk) addManagedKey() {
	if text := w.policy.ManagedText; text != "" {
		w.files = append(w.files, &File{Path: ManagedKeyPath, Spelled: ManagedKeyPath, Real: ManagedKeyPath, Document: &document.Document{Raw: text},
			Layer: decision.Managed, Origin: FromSettings, loader: w.Loader, body: text})
	}
}

// visitAddedFolder visits a folder of --add-dir. Its project files load whatever
// --setting-sources says, but its local file does not (testdata/cases/adddir-sources-empty).
func (w *walk) visitAddedFolder(dir string) {
	for _, c := range startPlaces(dir) {
		switch {
		case w.policy.AddDirsOff != nil:
			w.skipIfPresent(c, w.policy.AddDirsOff)
		case c.layer == decision.Local:
			w.visitPlaces(c)
		default:
			w.visitPlace(c)
		}
	}
}

// checkAtStart returns why a visited file is left out of the start, or nil.
func (l *Loader) checkAtStart(f *File) decision.Cause {
	switch {
	case f.Scoped() && !source.Within(f.Base, l.Dir()) && !source.Within(l.Dir(), f.Base):
		// No read visits an added folder's rules (testdata/cases/adddir-with-env).
		return decision.SwitchedOff{By: decision.AddedFolderRule}
	case f.Scoped() && f.leftStartAt != "":
		return decision.ExternalOnRead{LeadsTo: f.leftStartAt}
	case f.Scoped():
		return decision.Scoped{}
	case l.policy.Agents == policy.ManagedOnly && f.Layer != decision.Managed: // See testdata/cases/agents-mode-managed-only.
		return policy.ManagedOnly.Cause()
	}
	return nil
}
