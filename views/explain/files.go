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

// longFile is the number of characters over which a file is flagged. It is the
// most that a read adds of one file where the context window is small.
const longFile = block.MaxOnDemandSmall

// File returns the mistakes in a file that can load, and the remarks on it.
func (e *Explainer) File(f *loader.File) ([]Note, error) {
	if f.UnsafeLink {
		return []Note{Note{Code: decision.CodeLinkOutside, Path: f.Path}.
			because("claudemdfs withholds this file's text, because it links to something that is not Markdown, outside the repository or in `.git`.").
			fix("Link to a `.md` file, or pass `--allow-external` if you trust the link.")}, nil
	}
	if f.Origin == loader.FromSettings {
		return nil, nil
	}
	in := &inspector{Explainer: e}
	notes := in.linkAsText(f.Real, f.Raw)
	if notes == nil {
		notes = slices.Concat(encodingNotes(f), in.scopeNotes(f), sizeNotes(f),
			editNotes(f), in.mentionNotes(f), in.openFenceNotes(f), in.namedFileNotes(f), in.subfolderNotes(f), in.ignoredNotes(f))
	}
	return notes, in.err
}

// linkAsText returns one note if a file holds nothing but the path of another, as a
// symbolic link does where git's core.symlinks is false. Otherwise it returns nil.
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

// LinkAsText explains a symbolic link that git has checked out as a file which
// holds the link's target.
func LinkAsText(file, target string) Note {
	n := Note{Code: decision.CodeLinkAsText, Path: file}.
		because("This is a symbolic link checked out as text, so Claude Code sees only the word %s.", display.Code(target))
	const relink = "Set git's `core.symlinks` to true and check it out again"
	if strings.HasSuffix(target, ".md") {
		return n.fix("%s, or replace its text with the import %s.", relink, display.Code("@"+target))
	}
	return n.fix("%s.", relink)
}

func encodingNotes(f *loader.File) []Note {
	n := Note{Code: decision.CodeBadEncoding, Path: f.Real}
	manyNULs := 3*strings.Count(f.Raw, "\x00") > len(f.Raw) // In UTF-16, every other byte of ASCII text is one.
	switch {
	case strings.HasPrefix(f.Raw, "\xff\xfe") || strings.HasPrefix(f.Raw, "\xfe\xff") || manyNULs:
		n = n.because("This file is UTF-16, but Claude Code reads it as UTF-8. The text is garbled, and its imports and frontmatter do not work.")
	case !utf8.ValidString(f.Raw):
		for line := range strings.Lines(f.Raw) {
			n.Line++
			if !utf8.ValidString(line) {
				break
			}
		}
		n = n.because("This line is not valid UTF-8, so Claude Code sees U+FFFD in place of some characters.")
	default:
		return nil
	}
	return []Note{n.fix("Save the file as UTF-8.")}
}

func sizeNotes(f *loader.File) []Note {
	// Most files are far from any limit, and need not be rendered to know it.
	if len(f.Text) <= longFile && f.Origin != loader.FromMemory {
		return nil
	}
	length := jstext.Len(f.Text)
	switch cut := (Note{Code: decision.CodeCut, Path: f.Real}); {
	case f.Cut() && f.Origin == loader.FromMemory:
		return []Note{cut.because("Claude Code loads only the first %s or %s of memory, and this file has %s and %s.",
			display.Count(block.MaxMemoryLines, "line"), display.Count(block.MaxMemoryLength, "character"),
			display.Count(strings.Count(jstext.Trim(f.Text), "\n")+1, "line"), display.Count(length, "character")).
			fix("Move detail into topic files.")}
	case f.Cut():
		return []Note{cut.because("Claude Code loads only the first %s of this file's %s.",
			display.Number(f.Kept()), display.Count(length, "character")).fix("Split it into smaller files.")}
	case length > longFile:
		effect := "All of it loads, and takes up context."
		if f.OnDemand && f.Origin != loader.FromAgentsFile {
			effect = "A model with a 200K context window gets only that much of it."
		}
		return []Note{Note{Code: decision.CodeLongFile, Path: f.Real}.
			because("This file has %s, which is over %s. %s", display.Count(length, "character"), display.Number(longFile), effect).
			fix("Shorten it, or move parts of it into rules with `paths:`.")}
	}
	return nil
}

// editNotes says how the text that is sent differs from the file.
func editNotes(f *loader.File) []Note {
	var notes []Note
	if f.HasFrontmatter && f.Origin != loader.FromRule {
		notes = append(notes, remark("Frontmatter removed."))
	}
	if f.Comments > 0 {
		n := remark("%s removed (%s).", display.Count(f.Comments, "comment"), display.Count(f.CommentBytes, "byte"))
		if strings.Contains(f.Text, "<!--") {
			n.Cause += " A comment inside a paragraph, a list or code is kept."
		}
		notes = append(notes, n)
	}
	if f.Escaped() {
		notes = append(notes, remark("Claude Code escapes text in it that looks like its own headings or tags."))
	}
	return notes
}

// ignoredNotes points out a project file that loads although git ignores it.
func (in *inspector) ignoredNotes(f *loader.File) []Note {
	if f.Layer != decision.Project || f.Parent != nil || !in.isIgnored(f.Spelled) {
		return nil
	}
	rel, _ := source.Rel(in.form.Root, f.Spelled)
	folder, _ := source.Rel(in.form.Root, f.Base)
	switch tracked := in.tracked(); {
	case len(tracked) == 0 || tracked.Lookup(rel).Kind != source.Missing:
		return nil
	case len(tracked.Below(folder)) == 0: // It came with a dependency or a build.
		return []Note{remark("Git ignores this file, which does not keep it from loading. `claudeMdExcludes` would.")}
	}
	return []Note{remark("Git ignores this file, so other clones lack it. To share it, run `git add -f`.")}
}
