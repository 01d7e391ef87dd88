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
func (p *probe) hiddenAgents(hidden decision.HiddenAgents, n Note) Note {
	if hidden.ImportedBy != "" { // The import's own decision says why that fails.
		return n.because("It loads only through the import in %s.", p.code(hidden.ImportedBy))
	}
	n = n.because("It never loads, because %s hides it.", p.code(hidden.By))
	text := p.text(n.Path)
	excluded := slices.ContainsFunc(p.loader.Policy().Excludes, func(e policy.Exclude) bool { return e.Match(n.Path) })
	if excluded || strings.TrimSpace(text) == "" {
		return n
	}
	for _, claude := range append(loader.ClaudeFiles(hidden.Folder), hidden.By) {
		switch original, filtered := p.read(claude); {
		case filtered:
			return n.because("It does not load unless %s, whose text is withheld, imports it.", p.code(claude))
		case original == "":
		case isCopy(text, original):
			return n.advise("Nothing is lost: it is a copy of %s.", p.code(claude))
		case len(text) <= maxPointerSize && strings.Contains(text, loader.ClaudeName):
			return n.advise("Nothing is lost: it points to %s.", p.code(claude))
		case p.linkAsText(claude, original) != nil && path.Base(strings.TrimSpace(original)) == loader.AgentsName:
			return n.advise("That is a link to it, checked out as text.")
		}
	}
	beside := source.Child(path.Dir(n.Path), loader.ClaudeName)
	if p.isFile(beside) {
		return n.mend("Add the line `@AGENTS.md` to %s.", p.code(beside))
	}
	return n.mend("Create %s with the line `@AGENTS.md`.", p.code(beside))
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
