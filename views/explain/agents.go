package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
)

const (
	// maxPointerSize is the most that a file holds whose job is to say "see CLAUDE.md".
	maxPointerSize = 600
	// copyPercent is the share of its lines that a copy has in common with the
	// original. Copies differ in their titles and in the agent's name.
	copyPercent = 80
)

// hiddenAgents calls a hidden AGENTS.md a mistake only if something is lost with it.
func (p *probe) hiddenAgents(d loader.Decision, n Note) Note {
	n = n.because("It never loads, because %s hides it.", p.code(d.Other))
	text, home := p.text(d.Path), homeOf(d.Path)
	excluded := slices.ContainsFunc(p.loader.Excludes(), func(e loader.Exclude) bool { return e.Match(d.Path) })
	if excluded || strings.TrimSpace(text) == "" {
		return n
	}
	for _, claude := range []string{path.Join(home, loader.ClaudeName), path.Join(home, loader.DotClaude, loader.ClaudeName), d.Other} {
		switch original := p.text(claude); {
		case original == "":
		case isCopy(text, original):
			return n.advise("Nothing is lost: it is a copy of %s.", p.code(claude))
		case len(text) <= maxPointerSize && strings.Contains(text, loader.ClaudeName):
			return n.advise("Nothing is lost: it points to %s.", p.code(claude))
		case p.linkAsText(claude, original) != nil && path.Base(strings.TrimSpace(original)) == loader.AgentsName:
			return n.advise("That is a link to it, checked out as text.")
		case imports(claude, original, d.Path):
			return n.because("It loads only through the import in %s.", p.code(claude))
		}
	}
	beside := source.Child(path.Dir(d.Path), loader.ClaudeName)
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

// imports reports whether a file's text has a mention of another file.
func imports(file, text, other string) bool {
	doc, _ := markdown.Parse(text) // A text past the limits has its own decision.
	return slices.ContainsFunc(doc.Mentions, func(m markdown.Mention) bool { return path.Join(path.Dir(file), m.Path) == other })
}
