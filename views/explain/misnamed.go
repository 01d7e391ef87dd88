package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// A mistakenName is one that people expect Claude Code to read in a project's top folder,
// though it does not.
type mistakenName struct {
	name    string
	instead string // The name that it does read.
	// isTypo is true if the name can only be a slip for instead. The others are read
	// by other tools, and may be there for them.
	isTypo bool
}

var mistakenNames = []mistakenName{
	{"CLAUDE.md.txt", loader.ClaudeName, true},
	{"CLAUDE.txt", loader.ClaudeName, true},
	{"CLAUDE.markdown", loader.ClaudeName, true},
	{"CLAUDE.mdc", loader.ClaudeName, true},
	{".claude.md", loader.ClaudeName, true},
	{".claude.local.md", loader.LocalName, true},
	{".clauderules", loader.ClaudeName, false},
	{".claude/instructions.md", loader.ClaudeName, false},
	{".claude/rules.md", loader.ClaudeName, false},
	{"AGENT.md", loader.ClaudeName, false},
	{"GEMINI.md", loader.ClaudeName, false},
	{".cursorrules", loader.ClaudeName, false},
	{".windsurfrules", loader.ClaudeName, false},
	{".github/copilot-instructions.md", loader.ClaudeName, false},
	{"AGENTS.local.md", loader.LocalName, false},
	{"AGENTS.override.md", loader.LocalName, false},
}

// Misnamed returns a note if a file, which must exist, is named like instructions
// but is not one that Claude Code looks for.
func (e *Explainer) Misnamed(file string) ([]Note, error) {
	in := &inspector{Explainer: e}
	notes := in.misnamed(file)
	return notes, in.err
}

func (in *inspector) misnamed(file string) []Note {
	dir, name := source.Split(file)
	n := Note{Code: decision.CodeWrongName, Path: file}
	switch {
	case name == loader.DotClaude || strings.HasSuffix(file, "/"+loader.RulesFolder):
		return in.linkAsText(file, in.text(file))
	case dir == in.loader.Root(decision.User) && (name == loader.AgentsName || name == loader.LocalName):
		return []Note{in.notAUserFile(n)}
	case properName(name) != "":
		return in.miscasedOrMisplaced(n)
	}
	for _, top := range []string{in.form.Dir, in.form.Root} {
		rel, _ := source.Rel(top, file)
		if i := slices.IndexFunc(mistakenNames, func(e mistakenName) bool { return e.name == rel }); i >= 0 {
			return in.withMistakenName(n, top, mistakenNames[i])
		}
	}
	return nil
}

// notAUserFile explains a name that counts in a project, but not in the user's folder
// (testdata/cases/report-user-agents-md).
func (in *inspector) notAUserFile(n Note) Note {
	dir, name := source.Split(n.Path)
	claude := source.Child(dir, loader.ClaudeName)
	n = n.because("Claude Code does not read this file. Your instructions for all projects come from %s and the rules beside it.", in.quote(claude))
	if in.isFile(claude) {
		return n.fix("Add the line %s to %s.", in.Mention(name), in.quote(claude))
	}
	return n.fix("Create %s with the line %s.", in.quote(claude), in.Mention(name))
}

// miscasedOrMisplaced reports an instruction file's name in the wrong letter case,
// and a CLAUDE.local.md inside .claude.
func (in *inspector) miscasedOrMisplaced(n Note) []Note {
	dir, name := source.Split(n.Path)
	proper := properName(name)
	folder := strings.TrimSuffix(dir, "/"+loader.DotClaude) // The folder that it seems to be meant for.
	rel, _ := source.Rel(in.form.Root, folder)
	// Documentation often has a page about Claude or about agents.
	isPage := folder != in.form.Root && folder != in.form.Dir && (proper == loader.AgentsName || isInDocumentation(rel) || IsSample(rel))
	switch meant := source.Child(dir, proper); {
	case isPage:
		return nil
	case proper == loader.LocalName && folder != dir:
		return []Note{n.because("This file does not load for the project, because inside `.claude` Claude Code looks only for `CLAUDE.md` and `AGENTS.md`.").
			fix("Move it to %s.", in.quote(source.Child(folder, proper)))}
	case meant == n.Path || in.isFile(meant): // On a disk that ignores letter case, the proper name finds this very file.
		return nil
	}
	return []Note{n.because("Claude Code does not read this file on a disk where letter case matters, as on Linux.").
		fix("Rename it to %s.", display.Code(proper))}
}

// withMistakenName explains a file that has one of mistakenNames, unless the folder has the
// file that Claude Code reads instead.
func (in *inspector) withMistakenName(n Note, folder string, mistaken mistakenName) []Note {
	instead := source.Child(folder, mistaken.instead)
	alternatives := []string{instead}
	if !mistaken.isTypo && mistaken.instead == loader.ClaudeName {
		alternatives = append(loader.ClaudeFiles(folder), source.Child(folder, loader.AgentsName))
	}
	if slices.ContainsFunc(alternatives, in.isFile) {
		return nil
	}
	n = n.because("Claude Code does not read a file of this name.")
	switch {
	case mistaken.isTypo:
		n = n.fix("Rename it to %s.", display.Code(mistaken.instead))
	case mistaken.instead == loader.LocalName:
		n = n.suggest("It reads personal instructions from %s.", in.quote(instead))
	default:
		n = n.suggest("To load it, add a symbolic link %s that points to %s.", in.quote(instead), linkTarget(instead, n.Path))
	}
	return []Note{n}
}

// properName returns the name of the instruction file that name is, ignoring letter
// case, or "".
func properName(name string) string {
	for _, proper := range [...]string{loader.ClaudeName, loader.LocalName, loader.AgentsName} {
		if len(name) == len(proper) && strings.EqualFold(name, proper) {
			return proper
		}
	}
	return ""
}

// misnamedIn looks for the commonest wrong names in a folder.
func (in *inspector) misnamedIn(dir string) []Note {
	if in.resolve(dir).Kind != source.Dir {
		return nil
	}
	names := []string{"claude.md", "Claude.md", "CLAUDE.MD", "claude.local.md", "agents.md", "Agents.md", loader.DotClaude}
	if in.resolve(source.Child(dir, loader.DotClaude)).Kind == source.Dir {
		names = append(names, ".claude/claude.md", ".claude/Claude.md", ".claude/"+loader.LocalName, loader.RulesFolder)
	}
	switch dir {
	case in.form.Dir, in.form.Root:
		for _, mistaken := range mistakenNames {
			names = append(names, mistaken.name)
		}
	case in.loader.Root(decision.User):
		names = append(names, loader.AgentsName, loader.LocalName)
	}
	var notes []Note
	for _, name := range names {
		if file := source.Child(dir, name); in.isFile(file) {
			notes = append(notes, in.misnamed(file)...)
		}
	}
	return notes
}

// misnamedFiles returns the wrongly named files in the user's folder, and in each
// folder from the repository's root down to the start folder and to the targets.
func (c *cache) misnamedFiles(result *loader.Result, decisions []loader.Decision) ([]*noteText, error) {
	var dirs []string
	for _, target := range append(result.Targets(), loader.Target{Path: c.form.Dir, Folder: true}) {
		dir := target.Path
		if !target.Folder {
			dir = path.Dir(dir)
		}
		for ; source.Within(c.form.Root, dir) && !slices.Contains(dirs, dir); dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	if user := c.loader.Root(decision.User); !c.loader.Config().Without.User && !source.Within(c.form.Root, user) {
		dirs = append(dirs, user)
	}
	var found []*noteText
	for _, dir := range slices.Backward(dirs) {
		notes, err := c.misnamed.Get(dir, func() (notes []*noteText, _ error) {
			in := &inspector{Explainer: c.Explainer}
			for _, n := range in.misnamedIn(dir) {
				notes = append(notes, c.render(n, n.Path))
			}
			return notes, in.err
		})
		if err != nil {
			return nil, err
		}
		found = append(found, notes...)
	}
	// The loader may have come across one after all, through an import or a link.
	return slices.DeleteFunc(found, func(n *noteText) bool {
		return slices.ContainsFunc(result.Files(), func(f *loader.File) bool { return f.Real == n.Path }) ||
			slices.ContainsFunc(decisions, func(d loader.Decision) bool { return d.Path == n.Path })
	}), nil
}
