package loader

import (
	"cmp"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// mergeAgents adds the start's AGENTS.md files among its other files. It returns
// the CLAUDE file that hides them all (testdata/cases/agents-blocked), or "".
//
// Claude Code loads AGENTS.md through a built-in plugin. The plugin makes walks of its
// own, so a file that the main walk has seen is new to it (testdata/cases/agents-own-seen-set).
func (w *walk) mergeAgents() (hiddenBy string) {
	for _, dir := range w.ancestry() {
		_, first := w.ownClaudeFiles(dir)
		hiddenBy = cmp.Or(hiddenBy, first)
	}
	loaded := slices.Clone(w.files)
	plugin := w.newWalk(forStart)
	for _, dir := range w.ancestry() {
		plugin.files = nil
		plugin.visitAgents(dir, hiddenBy)
		plugin.dropRepeats(loaded)
		if len(plugin.files) > 0 {
			w.files = slices.Insert(w.files, indexForAgents(dir, w.files), plugin.files...)
		}
	}
	w.decisions, w.err = append(w.decisions, plugin.decisions...), cmp.Or(w.err, plugin.err)
	return hiddenBy
}

// visitNestedAgents visits the AGENTS.md files that a read in dir adds
// (testdata/cases/agents-nested). It goes by spelling alone, so it does not skip
// .claude/worktrees/NAME. hiddenBy is what [walk.mergeAgents] returned.
func (w *walk) visitNestedAgents(dir string, atStart []*File, hiddenBy string) {
	loaded := slices.Clone(atStart)
	for _, folder := range source.Descend(w.Dir(), dir) {
		own, first := w.ownClaudeFiles(folder)
		loaded = append(loaded, own...)
		w.visitAgents(folder, cmp.Or(hiddenBy, first))
	}
	w.dropRepeats(loaded)
}

// ownClaudeFiles returns dir's CLAUDE files with their imports, as the AGENTS.md plugin
// sees them. It ignores --setting-sources (testdata/cases/agents-nested-local-off), and
// leaves out the user's CLAUDE.md (testdata/cases/agents-home,
// testdata/cases/windows/agents-home-letter-case). first is the path of the
// first that has any text (testdata/cases/agents-not-blocked), or "".
func (w *walk) ownClaudeFiles(dir string) (files []*File, first string) {
	own := w.newWalk(w.onDemand)
	for _, c := range append(claudeFiles(dir), localFile(dir)) {
		isUsers := !w.config.Without.User && w.config.Platform.Same(c.path, source.Child(w.policy.ConfigDir, ClaudeName))
		if isUsers || w.checkOwnership(c) != nil {
			continue
		}
		own.visit(c)
		// Claude Code reads a filtered file, though we cannot.
		if first == "" && (len(own.files) > 0 || slices.ContainsFunc(own.decisions, isFiltered)) {
			first = c.path
		}
	}
	w.err = cmp.Or(w.err, own.err)
	return own.files, first
}

func isFiltered(d Decision) bool {
	withheld, ok := d.Cause.(decision.Withheld)
	return ok && withheld.Reason == decision.Filtered
}

// visitAgents visits dir's AGENTS.md files, unless the mode forbids it or the
// CLAUDE file at the path hiddenBy hides them.
func (w *walk) visitAgents(dir, hiddenBy string) {
	for _, c := range agentsFiles(dir) {
		switch {
		case w.policy.Agents == policy.AgentsNever || w.policy.Agents == policy.ManagedOnly:
			w.skipIfPresent(c, w.policy.Agents.Cause())
		case w.policy.Agents == policy.AgentsFallback && hiddenBy != "":
			w.skipIfPresent(c, decision.HiddenAgents{By: hiddenBy, Folder: dir})
		default:
			w.visitPlaces(c)
		}
	}
}

// dropRepeats drops each visited file whose path or text is among those loaded
// (testdata/cases/agents-mode-both). The imports of a dropped file stay
// (testdata/cases/agents-dropped-imports).
func (w *walk) dropRepeats(loaded []*File) {
	if len(w.files) == 0 {
		return
	}
	paths, texts := make(map[string]bool), make(map[string]string)
	for _, f := range slices.Backward(loaded) {
		paths[f.Path] = true
		if f.Layer.InProject() && !f.UnsafeLink {
			texts[jstext.Trim(f.Text)] = f.Path
		}
	}
	w.drop(func(f *File) decision.Cause {
		for _, name := range []string{f.Path, f.Real} {
			if paths[name] {
				return decision.Duplicate{Of: name}
			}
		}
		if other, repeated := texts[jstext.Trim(f.Text)]; repeated {
			return decision.SameText{As: other}
		}
		return nil
	})
}

// indexForAgents returns where dir's AGENTS.md files go among the loaded files:
// before the first project file of a deeper folder, or else last
// (testdata/cases/agents-mode-both).
//
// An import belongs to the folder of its importer. Importers are traced by path
// through the loaded files, as far as the first that has not loaded
// (testdata/cases/agents-order-orphan-import, testdata/cases/agents-order-rejoined-import).
func indexForAgents(dir string, loaded []*File) int {
	importers := make(map[string]string)
	for _, f := range loaded {
		if f.Parent != nil {
			importers[f.Path] = f.Parent.Path
		}
	}
	for i, f := range loaded {
		top := f.Path
		for hops := 0; importers[top] != "" && hops < len(loaded); hops++ {
			top = importers[top]
		}
		if rel, below := source.Rel(dir, FolderOf(top)); below && rel != "" && f.Layer.InProject() {
			return i
		}
	}
	return len(loaded)
}
