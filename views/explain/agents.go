package explain

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// Sizes, in bytes, by which the purpose of a file is judged.
const (
	// maxStubSize is the most text in a CLAUDE.md that only points to AGENTS.md, and
	// that a link could replace with no loss.
	maxStubSize = 200
	// maxPointerSize is the most text in an AGENTS.md whose job is to say "see CLAUDE.md".
	maxPointerSize = 600
	// minOwnTextSize is the least text in a CLAUDE.md that is maintained for its own sake.
	minOwnTextSize = 1000
)

// hiddenAgents explains an AGENTS.md that Claude Code ignores. It is a mistake only
// if text that is meant for Claude Code is lost with it.
func (in *inspector) hiddenAgents(hidden decision.HiddenAgents, n Note) Note {
	if hidden.ImportedBy != "" { // The import has a note of its own, whose remedy is enough.
		return n.because("Claude Code ignores this file because %s exists, and the import of it in %s fails.",
			in.quote(hidden.By), in.quote(hidden.ImportedBy))
	}
	n = n.because("Claude Code ignores this file because %s exists.", in.quote(hidden.By))
	doc := in.document(n.Path)
	policy := in.loader.Policy()
	if policy.Excluded(decision.Project, n.Path) != nil || policy.Denied(n.Path) != nil || jstext.Blank(doc.Text) {
		return n
	}
	for _, claude := range append(loader.ClaudeFiles(hidden.Folder), hidden.By) {
		switch raw, filtered := in.read(claude); {
		case filtered:
			return n.because("This file does not load unless %s, whose text is withheld, imports it.", in.quote(claude))
		case in.linkAsText(claude, raw) != nil && path.Base(strings.TrimSpace(raw)) == loader.AgentsName:
			return n.suggest("%s is a link to it, checked out as text.", in.quote(claude))
		}
	}
	if purpose := in.otherPurpose(n.Path, doc); purpose != "" {
		return n.suggest("%s", purpose)
	}
	if copied, ok := in.compareWithLoaded(doc, hidden.Folder); ok {
		return in.copyNote(copied, n)
	}
	if reason := in.keptForOtherAgents(doc, hidden.Folder); reason != "" {
		return n.suggest("%s", reason)
	}
	return n.fix("%s", in.agentsRemedy(n.Path, hidden.Folder))
}

// otherPurpose returns a sentence if an AGENTS.md does not seem to be instructions
// for working in this repository, and otherwise "".
func (in *inspector) otherPurpose(file string, doc *document.Document) string {
	dir := path.Dir(file)
	rel, _ := source.Rel(in.form.Dir, dir) // The user chose the start folder, so its own name says nothing.
	switch {
	case in.isInSkill(dir):
		return "It seems to be part of a skill."
	case isForOtherRepositories(rel):
		return "It seems to be a template or an example."
	case isToolFolder(rel):
		return "It is in another tool's folder."
	case hasPageFrontmatter(doc), isInDocumentation(rel) && isTitleAboutAgents(doc):
		return "It seems to be a page of documentation."
	}
	return ""
}

// isInSkill reports whether dir, or a parent of it below the start folder, has a SKILL.md.
func (in *inspector) isInSkill(dir string) bool {
	return slices.ContainsFunc(append(source.Descend(in.form.Dir, dir), dir), func(folder string) bool {
		return in.isFile(source.Child(folder, "SKILL.md"))
	})
}

// hasPageFrontmatter reports whether a file has the frontmatter of a documentation site.
func hasPageFrontmatter(doc *document.Document) bool {
	for _, line := range strings.SplitN(doc.Raw, "\n", doc.HeaderLines+1)[:doc.HeaderLines] {
		if key, _, _ := strings.Cut(line, ":"); slices.Contains([]string{"title", "slug", "layout", "sidebar_position"}, key) {
			return true
		}
	}
	return false
}

// titleOf returns the first line of a file's text.
func titleOf(doc *document.Document) string {
	title, _, _ := strings.Cut(jstext.Trim(doc.Text), "\n")
	return title
}

// isTitleAboutAgents reports whether a title, such as "Custom Agents" or "Agents
// Overview", makes agents the subject of a page and not its readers.
func isTitleAboutAgents(doc *document.Document) bool {
	words := strings.Fields(strings.ToLower(titleOf(doc)))
	addressesThem := func(word string) bool {
		return slices.Contains([]string{"for", "guide", "guidelines", "instructions", "rules", "notes"}, word)
	}
	return slices.Contains(words, "agents") && !slices.ContainsFunc(words, addressesThem)
}

// otherAgentName matches the name of a coding agent other than Claude Code.
var otherAgentName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(codex|copilot|cursor|gemini|jules|opencode|windsurf|aider|cline|devin)\b`)
})

// keptForOtherAgents returns a sentence if the authors seem to keep an AGENTS.md for
// other agents, and give Claude Code a file of its own. Otherwise it returns "".
func (in *inspector) keptForOtherAgents(doc *document.Document, folder string) string {
	namesClaudeFile := strings.Contains(doc.Text, loader.ClaudeName)
	if namesClaudeFile && len(doc.Text) <= maxPointerSize {
		return "It refers other agents to `CLAUDE.md`."
	}
	for _, claude := range loader.ClaudeFiles(folder) {
		own := in.document(claude).Text
		if own == "" || strings.Contains(own, loader.AgentsName) { // Then Claude Code is meant to read it.
			continue
		}
		title := titleOf(doc)
		addressesOther := otherAgentName().MatchString(title) && !strings.Contains(strings.ToLower(title), "claude")
		if addressesOther || namesClaudeFile || len(own) >= minOwnTextSize {
			return "It seems to be for other agents, since " + in.quote(claude) + " has instructions of its own."
		}
	}
	return ""
}

// agentsRemedy says how to make Claude Code load an AGENTS.md. It prefers a link to
// an import, because an import needs approval in a session that starts in a subfolder.
func (in *inspector) agentsRemedy(agents, folder string) string {
	beside := source.Child(path.Dir(agents), loader.ClaudeName)
	if !in.resolve(beside).Exists() {
		return in.addLink(beside, agents)
	}
	if text := in.document(beside).Text; jstext.Blank(text) || len(text) <= maxStubSize && strings.Contains(text, loader.AgentsName) {
		return "Replace " + in.quote(beside) + ", which does not import it, with a symbolic link that points to `AGENTS.md`."
	}
	for _, link := range loader.ClaudeFiles(folder) {
		if !in.resolve(link).Exists() {
			return in.addLink(link, agents) + " The line `@AGENTS.md` in " + in.quote(beside) +
				" works too, but needs approval in a session that starts in a subfolder."
		}
	}
	return "Add the line `@AGENTS.md` to " + in.quote(beside) + "."
}

// addLink returns the advice to create a symbolic link to file.
func (in *inspector) addLink(link, file string) string {
	if in.isIgnored(link) {
		return "Git ignores " + in.quote(link) + ", so other clones lack it even if you have one. Make it a symbolic link to " +
			linkTarget(link, file) + ", and commit it with `git add -f`."
	}
	return "Add a symbolic link " + in.quote(link) + " that points to " + linkTarget(link, file) + "."
}

// isOnlyAnImport reports whether f is a CLAUDE.md whose whole text is one import.
func isOnlyAnImport(f *loader.File) bool {
	return f.Parent == nil && path.Base(f.Real) == loader.ClaudeName &&
		len(f.Mentions) == 1 && jstext.Trim(f.Text) == "@"+f.Mentions[0].Path
}

// subfolderNotes warns that a CLAUDE.md which is only an import is of no use in a
// session that starts in a subfolder (testdata/cases/report-ancestor-import-from-subfolder).
func (in *inspector) subfolderNotes(f *loader.File) []Note {
	if f.Layer != decision.Project || f.Base != in.form.Dir || !isOnlyAnImport(f) {
		return nil
	}
	imported := f.ImportPath(f.Mentions[0].Path)
	if !source.Within(f.Base, imported) || !in.isFile(imported) {
		return nil
	}
	return []Note{remark("In a session that starts in a subfolder, this import needs approval. "+
		"A symbolic link to %s in place of this file would not.", linkTarget(f.Real, imported))}
}
