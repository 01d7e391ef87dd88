package loader

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// agentsMode is the instructionFiles option of Claude Code's AGENTS.md plugin.
// The plugin makes its own walks, which share no seen set with the others.
type agentsMode string

const (
	agentsFallback agentsMode = "claude-md-or-agents-md"
	agentsAlways   agentsMode = "claude-md-and-agents-md"
	agentsNever    agentsMode = "claude-md"
	managedOnly    agentsMode = "managed-only"
)

// projectInstructions maps the values of the option of that name, which applies
// while instructionFiles is at its default.
var projectInstructions = map[string]agentsMode{"claude": agentsNever, "both": agentsAlways, "none": managedOnly}

// agentsMode reads the mode. A project can turn the plugin off, but not set it up.
func (l *Loader) agentsMode() agentsMode {
	var enabled *bool
	var mode, other string
	for _, f := range l.settings {
		enabled = cmp.Or(f.AgentsEnabled, enabled)
		if f.layer == decision.User || f.layer == decision.Managed {
			mode, other = cmp.Or(f.InstructionFiles, mode), cmp.Or(f.ProjectInstructions, other)
		}
	}
	switch mode := agentsMode(mode); {
	case enabled != nil && !*enabled:
		return agentsNever
	case mode == agentsAlways || mode == agentsNever || mode == managedOnly:
		return mode
	}
	return cmp.Or(projectInstructions[other], agentsFallback)
}

// ownClaudeFiles returns dir's CLAUDE files with their imports, as the plugin
// sees them: whichever sources are on, and without the user's own.
func (w *walk) ownClaudeFiles(dir string) []*File {
	own := w.newWalk(w.onDemand)
	for _, c := range append(claudeFiles(dir), localFile(dir)) {
		isUsers := !w.config.Without.User && c.path == source.Child(w.configDir, ClaudeName)
		if _, foreign := w.foreign(dir, c); !foreign && !isUsers {
			own.visit(c)
		}
	}
	w.err = cmp.Or(w.err, own.err)
	return own.files
}

// visitAgents visits dir's AGENTS.md files, unless the mode or the CLAUDE file
// hiding forbids it.
func (w *walk) visitAgents(dir, hiding string) {
	for _, c := range agentsFiles(dir) {
		switch {
		case w.agents == agentsNever || w.agents == managedOnly:
			w.passIfPresent(c, Decision{Code: SwitchedOff, Detail: "instructionFiles is " + string(w.agents)})
		case w.agents == agentsFallback && hiding != "":
			w.passIfPresent(c, Decision{Code: HiddenAgents, Other: hiding})
		default:
			w.visitOpen(dir, c)
		}
	}
}

// dropRepeats drops each visited file whose path or text is among those loaded.
// The imports of a dropped file stay.
func (w *walk) dropRepeats(loaded []*File) {
	if len(w.files) == 0 {
		return
	}
	paths, texts := make(map[string]bool), make(map[string]string)
	for _, f := range slices.Backward(loaded) {
		paths[f.Path] = true
		if f.inProject() && !f.Withheld {
			texts[jstext.Trim(f.Text)] = f.Path
		}
	}
	w.drop(func(f *File) (Decision, bool) {
		for _, name := range []string{f.Path, f.Real} {
			if paths[name] {
				return Decision{Code: Duplicate, Other: name}, true
			}
		}
		other, repeated := texts[jstext.Trim(f.Text)]
		return Decision{Code: SameText, Other: other}, repeated
	})
}

// mergeAgents adds the start's AGENTS.md files among its other files. It returns
// the CLAUDE file that hides them all, if there is one.
func (w *walk) mergeAgents() (hiding string) {
	for _, dir := range w.ancestry() {
		if own := w.ownClaudeFiles(dir); hiding == "" && len(own) > 0 {
			hiding = own[0].Path
		}
	}
	loaded := slices.Clone(w.files)
	plugin := w.newWalk(false)
	for _, dir := range w.ancestry() {
		plugin.files = nil
		plugin.visitAgents(dir, hiding)
		plugin.dropRepeats(loaded)
		if len(plugin.files) > 0 {
			w.files = slices.Insert(w.files, placeOfAgents(dir, w.files), plugin.files...)
		}
	}
	w.decisions, w.err = append(w.decisions, plugin.decisions...), cmp.Or(w.err, plugin.err)
	return hiding
}

// placeOfAgents returns where dir's AGENTS.md files go: before the first project
// file of a deeper folder, or else last. An import goes with its importer, which
// is traced by path through the loaded files as far as the first that is not.
func placeOfAgents(dir string, loaded []*File) int {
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
		if rel, below := source.Rel(dir, folderOf(top)); below && rel != "" && f.inProject() {
			return i
		}
	}
	return len(loaded)
}

// nestedAgents returns the AGENTS.md files that a read in dir adds. This walk
// goes by spelling alone, so it does not skip .claude/worktrees/NAME.
func (l *Loader) nestedAgents(s *start, dir string) (*step, error) {
	w := l.newWalk(true)
	loaded := slices.Clone(s.files)
	for _, folder := range descend(l.Dir(), dir) {
		own, hiding := w.ownClaudeFiles(folder), s.hidingAgents
		if len(own) > 0 {
			loaded, hiding = append(loaded, own...), cmp.Or(hiding, own[0].Path)
		}
		w.visitAgents(folder, hiding)
	}
	w.dropRepeats(loaded)
	return w.step(""), w.err
}

func (f *File) inProject() bool { return f.Layer == decision.Project || f.Layer == decision.Local }

// folderOf returns the folder that a file gives instructions for.
func folderOf(file string) string {
	if i := strings.LastIndex(file, "/"+DotClaude+"/"); i >= 0 {
		return file[:i]
	}
	return path.Dir(file)
}
