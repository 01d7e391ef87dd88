package loader

import (
	"path"

	"claudemdfs/loader/block"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// Origin is the kind of file at the top of a chain of imports.
type Origin uint8

// The origins.
const (
	FromClaudeFile Origin = iota // CLAUDE.md or CLAUDE.local.md.
	FromRule
	FromAgentsFile
	FromMemory
	FromSettings // The claudeMd key of managed settings.
)

// Reason is the load_reason of Claude Code's InstructionsLoaded hook.
type Reason string

// The reasons.
const (
	SessionStart    Reason = "session_start"
	Include         Reason = "include"
	PathGlobMatch   Reason = "path_glob_match"
	NestedTraversal Reason = "nested_traversal"
)

// File is one file as it loads: a document, and how it was reached.
type File struct {
	Path string // As Claude Code prints it; see [Loader.Name].
	Real string // With links resolved.
	// Spelled is the path by which the file was found. It differs from Path only for
	// a rule that a link leads to.
	Spelled string
	*document.Document

	Layer    decision.Layer
	Origin   Origin
	OnDemand bool   // A read adds it; otherwise it loads at the start.
	Base     string // The folder that it gives instructions for, and that its patterns are matched from.
	Parent   *File  // The file that imports it, if any,
	Line     int    // and the line there.

	// UnsafeLink marks a link out of the repository, or into .git, to something
	// other than Markdown. It is not read, and its text is a line that says so.
	UnsafeLink bool

	loader        *Loader
	leftStartAt   string // See [candidate.leftStartAt].
	body          string // Document.Text, less what a portable view removes.
	bodyAsWritten string // The body with every "@" kept, or "" if that is the body.
	rendered      lazy.Value[block.Block]
}

// Scoped reports whether f loads only when its patterns match. The paths of a
// CLAUDE.md and its imports play no part (testdata/cases/include-paths-from-claude-md).
func (f *File) Scoped() bool { return f.Origin == FromRule && f.Patterns != nil }

// RuleName returns f's path within its rules folder, or "" if f is not one of that
// folder's rules. A rule can be reached as an import too.
func (f *File) RuleName() string {
	for _, rules := range []candidate{projectRules(f.Base), f.loader.userRules()} {
		if rel, ok := source.Rel(rules.path, f.Real); ok && isRuleName(rel) {
			return rel
		}
	}
	return ""
}

// Top returns the file that f's chain of imports starts from.
func (f *File) Top() *File {
	for f.Parent != nil {
		f = f.Parent
	}
	return f
}

// Reason returns why f loads, as the hook says it. On a read any file with paths
// counts as a match, even a CLAUDE.md whose paths play no part.
func (f *File) Reason() Reason {
	switch {
	case f.OnDemand && f.Patterns != nil:
		return PathGlobMatch
	case f.Parent != nil:
		return Include
	case f.OnDemand:
		return NestedTraversal
	}
	return SessionStart
}

// FiresHook reports whether Claude Code runs InstructionsLoaded for f.
func (f *File) FiresHook() bool { return f.Origin != FromMemory && f.Origin != FromSettings }

// Body returns f's text without frontmatter and comments and, for memory, cut
// to its limits. It is not yet trimmed, marked or escaped for the prompt.
func (f *File) Body() string {
	if f.Origin == FromMemory {
		return block.TruncateMemory(f.body) + "\n"
	}
	return f.body
}

// Block returns f's part of the prompt, with its heading.
func (f *File) Block() string { return f.block().Text }

// Sent returns the part of [File.Block] that is f's text.
func (f *File) Sent() string { return f.block().Sent() }

// SentAsWritten is [File.Sent] with the "@" that a portable view takes off each import.
func (f *File) SentAsWritten() string {
	if f.bodyAsWritten == "" {
		return f.Sent()
	}
	return f.render(f.bodyAsWritten).Sent()
}

// Cut reports whether only the start of f's text is sent.
func (f *File) Cut() bool { return f.block().Cut }

// Kept returns how many UTF-16 units are left of a file that is cut.
func (f *File) Kept() int { return f.block().Kept }

// Escaped reports whether Claude Code rewrites part of f's text that could pass
// for its own headings or tags.
func (f *File) Escaped() bool { return f.block().Escaped }

// DiffersFromDisk reports whether the text that is sent differs from the file's
// bytes by more than white space at its ends.
func (f *File) DiffersFromDisk() bool {
	return f.Escaped() || f.Cut() || jstext.Trim(f.body) != jstext.Trim(f.Raw)
}

func (f *File) block() block.Block {
	return f.rendered.Must(func() block.Block { return f.render(f.body) })
}

func (f *File) render(body string) block.Block {
	switch name := f.printedName(); {
	case f.Origin == FromMemory:
		return block.Memory(name, f.Layer, body)
	case !f.OnDemand:
		return block.AtStart(name, f.Layer, body)
	case f.Origin == FromAgentsFile:
		return block.AgentsOnDemand(name, body)
	case f.loader.policy.SmallContext:
		return block.OnDemand(name, body, block.MaxOnDemandSmall)
	default:
		return block.OnDemand(name, body, block.MaxOnDemand)
	}
}

// printedName returns the path in f's heading. A relative CLAUDE_CONFIG_DIR stays
// relative for the user's CLAUDE.md and for auto memory, but not for rules or
// imports (testdata/cases/config-dir-relative).
func (f *File) printedName() string {
	l := f.loader
	if f.Layer == decision.AutoMem || f.Layer == decision.User && f.Origin == FromClaudeFile && f.Parent == nil {
		given := l.policy.RelativeConfigDir
		if rel, inside := source.Rel(l.policy.ConfigDir, f.Path); inside && given != "" {
			return l.Name(path.Join(given, rel))
		}
	}
	return l.Name(f.Path)
}
