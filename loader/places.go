package loader

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
)

// The names of instruction files. They are exact, letter case included
// (testdata/cases/layers-ignored-names).
const (
	ClaudeName  = "CLAUDE.md"
	LocalName   = "CLAUDE.local.md"
	AgentsName  = "AGENTS.md"
	DotClaude   = ".claude"
	RulesFolder = DotClaude + "/rules"
)

// candidate is a path that may load: one of the places that Claude Code looks in,
// an entry of a rules folder, or an import.
type candidate struct {
	path   string // As spelled.
	layer  decision.Layer
	origin Origin
	base   string // See [File.Base].

	// For a rule.
	linked      bool   // A link in or below .claude led here.
	knownReal   string // Its real path, if the folder's listing shows a regular file. That saves a lookup.
	leftStartAt string // The path at which an approved link or import left the start folder, or "".

	// For an import.
	from    *File
	mention markdown.Mention
	depth   int
}

// isRule reports whether c is a rules folder or one of its entries.
func (c candidate) isRule() bool { return c.origin == FromRule && c.from == nil }

// placeIn returns the place of the given name in dir.
func placeIn(dir, name string, layer decision.Layer, origin Origin) candidate {
	return candidate{path: source.Child(dir, name), layer: layer, origin: origin, base: dir}
}

// ClaudeFiles returns the paths at which a folder can have a CLAUDE.md.
func ClaudeFiles(dir string) []string {
	var paths []string
	for _, c := range claudeFiles(dir) {
		paths = append(paths, c.path)
	}
	return paths
}

func claudeFiles(dir string) []candidate {
	return []candidate{
		placeIn(dir, ClaudeName, decision.Project, FromClaudeFile),
		placeIn(dir, DotClaude+"/"+ClaudeName, decision.Project, FromClaudeFile),
	}
}

func agentsFiles(dir string) []candidate {
	return []candidate{
		placeIn(dir, AgentsName, decision.Project, FromAgentsFile),
		placeIn(dir, DotClaude+"/"+AgentsName, decision.Project, FromAgentsFile),
	}
}

func localFile(dir string) candidate { return placeIn(dir, LocalName, decision.Local, FromClaudeFile) }

func projectRules(dir string) candidate { return placeIn(dir, RulesFolder, decision.Project, FromRule) }

// managedRules and userRules match their patterns from the start folder
// (testdata/cases/paths-base-user-managed).
func (l *Loader) managedRules() candidate {
	return candidate{path: source.Child(l.config.ManagedDir, RulesFolder), layer: decision.Managed, origin: FromRule, base: l.Dir()}
}

func (l *Loader) userRules() candidate {
	return candidate{path: source.Child(l.policy.ConfigDir, "rules"), layer: decision.User, origin: FromRule, base: l.Dir()}
}

// isRuleName accepts hidden files, but not ".MD" (testdata/cases/rules-names).
func isRuleName(name string) bool { return strings.HasSuffix(name, ".md") && utf8.ValidString(name) }

// startPlaces are a folder's places in the order of the start (testdata/cases/layers-all).
func startPlaces(dir string) []candidate {
	return append(claudeFiles(dir), projectRules(dir), localFile(dir))
}

// readPlaces are the same places on a read, where the local file comes before the
// rules (testdata/cases/nested-order).
func readPlaces(dir string) []candidate {
	return append(claudeFiles(dir), localFile(dir), projectRules(dir))
}

// ancestry lists the folders from the top down to the start folder, without "/" or
// a drive's root (testdata/cases/windows/drive-root). It does not stop at the git root
// (testdata/cases/layers-ancestors).
func (l *Loader) ancestry() []string { return source.Descend(l.config.Platform.Root(l.Dir()), l.Dir()) }

// inStart reports whether a path is inside the start folder. Claude Code ignores
// letter case here, even on Linux (testdata/cases/external-ignores-case).
func (l *Loader) inStart(path string) bool {
	_, inside := source.RelFold(l.Dir(), path)
	return inside
}

// FolderOf returns the folder that a file gives instructions for. That ends at the
// last .claude in its path (testdata/cases/agents-order-under-dot-claude).
func FolderOf(file string) string {
	if i := strings.LastIndex(file, "/"+DotClaude+"/"); i >= 0 {
		return file[:i]
	}
	return path.Dir(file)
}

// checkEnabled returns why Claude Code does not look in one of a folder's places, or nil.
func (l *Loader) checkEnabled(c candidate) decision.Cause {
	if l.config.Without.Has(c.layer) {
		return decision.SwitchedOff{By: decision.SettingSources, Name: c.layer.Name()}
	}
	return l.checkOwnership(c)
}

// checkOwnership returns why a place in the project layer does not count as the
// project's own, or nil. It does not depend on --setting-sources.
func (l *Loader) checkOwnership(c candidate) decision.Cause {
	if c.layer != decision.Project {
		return nil
	}
	dir := c.base
	// A worktree inside its main checkout would get each file twice (testdata/cases/worktree-nested).
	if l.repo.InMainCheckout(dir) {
		name, _ := source.Rel(dir, c.path)
		return decision.MainCheckout{Replacement: source.Child(l.repo.Root, name)}
	}
	// While the config folder is elsewhere, ~/.claude is no project folder
	// (testdata/cases/layers-config-dir-under-home), unless the project is the home
	// folder itself (testdata/cases/layers-config-dir-cwd-is-home).
	if dir == l.policy.RealHome && source.Within(source.Child(dir, DotClaude), c.path) &&
		!slices.Contains([]string{l.Dir(), l.repo.Root}, dir) {
		return l.policy.HomeProjectOff
	}
	return nil
}
