package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

const (
	// maxPointerSize is the most that a file holds whose job is to say "see CLAUDE.md".
	maxPointerSize = 600
	// copyPercent is the share of its lines that a copy has in common with the
	// original. Copies differ in their titles and in the agent's name.
	copyPercent = 80
)

// hiddenAgents calls a hidden AGENTS.md a mistake only if something is lost with it.
func (in *inspector) hiddenAgents(hidden decision.HiddenAgents, n Note) Note {
	if hidden.ImportedBy != "" { // The import's own decision says why that fails.
		return n.because("It loads only through the import in %s.", in.quote(hidden.ImportedBy))
	}
	n = n.because("It never loads, because %s hides it.", in.quote(hidden.By))
	text := in.text(n.Path)
	excluded := slices.ContainsFunc(in.loader.Policy().Excludes, func(e policy.Exclude) bool { return e.Match(n.Path) })
	if excluded || strings.TrimSpace(text) == "" {
		return n
	}
	for _, claude := range append(loader.ClaudeFiles(hidden.Folder), hidden.By) {
		switch original, filtered := in.read(claude); {
		case filtered:
			return n.because("It does not load unless %s, whose text is withheld, imports it.", in.quote(claude))
		case original == "":
		case isCopy(text, original):
			return n.suggest("Nothing is lost: it is a copy of %s.", in.quote(claude))
		case len(text) <= maxPointerSize && strings.Contains(text, loader.ClaudeName):
			return n.suggest("Nothing is lost: it points to %s.", in.quote(claude))
		case in.linkAsText(claude, original) != nil && path.Base(strings.TrimSpace(original)) == loader.AgentsName:
			return n.suggest("That is a link to it, checked out as text.")
		}
	}
	beside := source.Child(path.Dir(n.Path), loader.ClaudeName)
	if in.isFile(beside) {
		return n.fix("Add the line `@AGENTS.md` to %s.", in.quote(beside))
	}
	return n.fix("Create %s with the line `@AGENTS.md`.", in.quote(beside))
}

func isCopy(text, original string) bool {
	known := make(map[string]bool)
	for line := range strings.Lines(original) {
		known[strings.TrimSpace(line)] = true
	}
	lines, shared := 0, 0
	for line := range strings.Lines(text) {
		// A title that names the file is the one line that must differ.
		if line = strings.TrimSpace(line); line == "" || line == "# "+loader.AgentsName {
			continue
		}
		lines++
		if known[line] {
			shared++
		}
	}
	return 100*shared >= copyPercent*lines
}
