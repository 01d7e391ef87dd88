package explain

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"claudemdfs/loader"
	"claudemdfs/loader/block"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/views/display"
)

// LongFile is the number of characters over which a file is flagged. It is the
// most that a read adds of one file where the context window is small.
const LongFile = block.MaxOnDemandSmall

// File returns what is worth knowing about a file that can load. A note that is
// no mistake has only a cause.
func (e *Explainer) File(f *loader.File) ([]Note, error) {
	if f.UnsafeLink {
		return []Note{Note{Code: decision.CodeLinkOutside, Path: f.Path}.
			because("Its text is withheld: it links out of the repository, or into `.git`, to something that is not Markdown.").
			fix("Link to a `.md` file, or pass `--allow-external` if you trust the link.")}, nil
	}
	if f.Origin == loader.FromSettings {
		return nil, nil
	}
	in := &inspector{Explainer: e}
	notes := in.linkAsText(f.Real, f.Raw)
	if notes == nil {
		notes = slices.Concat(encodingNotes(f), in.scopeNotes(f), sizeNotes(f),
			editNotes(f), in.mentionNotes(f), in.namedOnly(f), in.ignoredNotes(f))
	}
	return notes, in.err
}

// linkAsText notices a file that holds nothing but the path of another.
func (in *inspector) linkAsText(file, raw string) []Note {
	target := strings.TrimSpace(raw)
	if target == "" || len(target) > maxNameLength || target[0] == '@' || !strings.ContainsAny(target, "./") ||
		strings.ContainsFunc(target, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }) {
		return nil
	}
	if at := path.Join(path.Dir(file), target); !in.isFile(at) && !in.isFolder(at) {
		return nil
	}
	return []Note{LinkAsText(file, target)}
}

// TextLink words a link that git has checked out as a file that holds its target.
func LinkAsText(file, target string) Note {
	n := Note{Code: decision.CodeLinkAsText, Path: file}.
		because("It is a link checked out as text: Claude Code sees the one word %s, and not what that names.", display.Code(target))
	const relink = "Set git's `core.symlinks` to true and check it out again"
	if strings.HasSuffix(target, ".md") {
		return n.fix("%s, or make it the import %s.", relink, display.Code("@"+target))
	}
	return n.fix("%s.", relink)
}

func encodingNotes(f *loader.File) []Note {
	n := Note{Code: decision.CodeBadEncoding, Path: f.Real}
	switch {
	case strings.HasPrefix(f.Raw, "\xff\xfe") || strings.HasPrefix(f.Raw, "\xfe\xff") || 3*strings.Count(f.Raw, "\x00") > len(f.Raw):
		n = n.because("It is UTF-16, which Claude Code reads as UTF-8: the text is garbled, and its imports and frontmatter do not work.")
	case !utf8.ValidString(f.Raw):
		for line := range strings.Lines(f.Raw) {
			n.Line++
			if !utf8.ValidString(line) {
				break
			}
		}
		n = n.because("It is not valid UTF-8, so Claude Code sees U+FFFD in place of some characters.")
	default:
		return nil
	}
	return []Note{n.fix("Save it as UTF-8.")}
}

func sizeNotes(f *loader.File) []Note {
	length := jstext.Len(f.Text)
	switch cut := (Note{Code: decision.CodeCut, Path: f.Real}); {
	case f.Cut() && f.Origin == loader.FromMemory:
		return []Note{cut.because("It is cut: memory stops at %s or %s, and it has %s and %s.",
			display.Count(block.MaxMemoryLines, "line"), display.Count(block.MaxMemoryLength, "character"),
			display.Count(strings.Count(jstext.Trim(f.Text), "\n")+1, "line"), display.Count(length, "character")).
			fix("Move detail into topic files.")}
	case f.Cut():
		return []Note{cut.because("It is cut: a read adds only the first %s of its %s.",
			display.Number(f.Kept()), display.Count(length, "character")).fix("Split it into smaller files.")}
	case length > LongFile:
		effect := "All of it loads, and takes up context."
		if f.OnDemand && f.Origin != loader.FromAgentsFile {
			effect = "On a model with a 200K window, a read cuts it there."
		}
		return []Note{Note{Code: decision.CodeLongFile, Path: f.Real}.
			because("It has %s, which is over %s. %s", display.Count(length, "character"), display.Number(LongFile), effect).
			fix("Shorten it, or move parts into scoped rules.")}
	}
	return nil
}

// editNotes says how the text that is sent differs from the file.
func editNotes(f *loader.File) []Note {
	var notes []Note
	if f.HasFrontmatter && f.Origin != loader.FromRule {
		notes = append(notes, Note{}.because("Frontmatter removed."))
	}
	if f.Comments > 0 {
		n := Note{}.because("%s removed (%s).", display.Count(f.Comments, "comment"), display.Count(f.CommentBytes, "byte"))
		if strings.Contains(f.Text, "<!--") {
			n.Cause += " One inside a paragraph or code stays."
		}
		notes = append(notes, n)
	}
	if f.Escaped() {
		notes = append(notes, Note{}.because("Text that could pass for Claude Code's own headings or tags is escaped."))
	}
	return notes
}

// ignoredNotes points out instructions that came with a dependency or a build.
func (in *inspector) ignoredNotes(f *loader.File) []Note {
	rel, inside := source.Rel(in.form.Root, f.Path)
	// The names spare other files the cost of compiling the ignore files.
	if !inside || !f.OnDemand || f.Parent != nil ||
		!hasFolder(rel, "node_modules", "vendor", "third_party", "site-packages", "deps", "build", "dist", "out", "target") {
		return nil
	}
	ignored, err := in.form.Ignored(rel)
	in.fail(err)
	if !ignored {
		return nil
	}
	return []Note{Note{}.because("Git ignores it, which does not keep it from loading; `claudeMdExcludes` would.")}
}
