package explain

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// LookAlike returns a note if a file that is known to exist is named like
// instructions, yet the loader never asks for it.
func (e *Explainer) Misnamed(file string) ([]Note, error) {
	in := &inspector{Explainer: e}
	notes := in.misnamed(file)
	return notes, in.err
}

func (in *inspector) misnamed(file string) []Note {
	dir, name := source.Split(file)
	if name == loader.DotClaude || strings.HasSuffix(file, "/"+loader.RulesFolder) {
		return in.linkAsText(file, in.text(file))
	}
	proper := properName(name)
	if proper == "" {
		return nil
	}
	home := strings.TrimSuffix(dir, "/"+loader.DotClaude) // The folder that it seems to be meant for.
	rel, _ := source.Rel(in.form.Root, home)
	// A page about Claude or about agents is common, and is no instruction file.
	isPage := home != in.form.Root && home != in.form.Dir && (proper == loader.AgentsName || isManual(rel) || IsSample(rel))
	meant := source.Child(dir, proper)
	if proper == loader.LocalName {
		meant = source.Child(home, proper)
	}
	// On a disk that ignores letter case, the proper name finds the file too.
	if meant == file || isPage || path.Dir(meant) == dir && in.isFile(meant) {
		return nil
	}
	n := Note{Code: decision.CodeWrongName, Path: file}
	if path.Dir(meant) != dir {
		return []Note{n.because("It is never read: only `CLAUDE.md` and `AGENTS.md` count inside `.claude`.").fix("Move it to %s.", in.quote(meant))}
	}
	return []Note{n.because("It is not read where letter case counts, as on Linux.").fix("Rename it to %s.", display.Code(proper))}
}

// properName returns the instruction file's name that name is, but for letter case.
func properName(name string) string {
	for _, proper := range [...]string{loader.ClaudeName, loader.LocalName, loader.AgentsName} {
		if len(name) == len(proper) && strings.EqualFold(name, proper) {
			return proper
		}
	}
	return ""
}

// lookAlikesIn asks for the commonest wrong names in a folder.
func (in *inspector) misnamedIn(dir string) []Note {
	if in.resolve(dir).Kind != source.Dir {
		return nil
	}
	names := []string{"claude.md", "Claude.md", "CLAUDE.MD", "claude.local.md", "agents.md", "Agents.md", loader.DotClaude}
	if in.resolve(source.Child(dir, loader.DotClaude)).Kind == source.Dir {
		names = append(names, ".claude/claude.md", ".claude/Claude.md", ".claude/"+loader.LocalName, loader.RulesFolder)
	}
	var notes []Note
	for _, name := range names {
		if file := source.Child(dir, name); in.isFile(file) {
			notes = append(notes, in.misnamed(file)...)
		}
	}
	return notes
}

// notARule calls a file in a rules folder a mistake if it reads like a rule and
// has no twin that is one.
func (in *inspector) notARule(n Note) Note {
	name := path.Base(n.Path)
	if !utf8.ValidString(name) {
		return n.because("It is no rule, because its name is not UTF-8.").fix("Rename it.")
	}
	n = n.because("It is no rule, because its name does not end in `.md`.")
	ext := path.Ext(name)
	proper := strings.TrimSuffix(name, ext) + ".md"
	if ext == "" { // It may stand for a linked folder of rules.
		if link := in.linkAsText(n.Path, in.text(n.Path)); link != nil {
			return link[0]
		}
	}
	isMarkdown := slices.Contains([]string{".markdown", ".md", ".mdc", ".mdx"}, strings.ToLower(ext))
	if !isMarkdown || in.isFile(source.Child(path.Dir(n.Path), proper)) {
		return n
	}
	return n.fix("Rename it to %s.", display.Code(proper))
}

// IsSample reports whether a relative path lies among fixtures, templates or
// other people's code, whose odd names and contents are their purpose.
func IsSample(rel string) bool {
	return hasFolder(rel, "fixture", "fixtures", "testdata", "test-data", "test_data", "test-fixtures", "snapshots",
		"template", "templates", "node_modules", "vendor", "third_party")
}

// isManual reports whether a relative path lies among pages with names of their own.
func isManual(rel string) bool {
	return hasFolder(rel, "doc", "docs", "documentation", "content", "pages", "blog", "posts", "wiki", "guides",
		"agents", "commands", "prompts", "providers", "references", "rules", "skills")
}

func hasFolder(rel string, names ...string) bool {
	for segment := range strings.SplitSeq(rel, "/") {
		if slices.Contains(names, strings.ToLower(strings.Trim(segment, "_"))) {
			return true
		}
	}
	return false
}
