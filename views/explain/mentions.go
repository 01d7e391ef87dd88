package explain

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/display"
)

// These bound the lookups that the text of one file can cause.
const (
	maxMentions   = 1000 // The mentions that are examined.
	maxNameLength = 255  // The bytes of text that may be part of one path.
	maxNamedFiles = 20   // The names without an "@" that are looked up.
)

// maxExamples is how many files one note names. It counts the rest.
const maxExamples = 3

// firstMentions returns the mentions of f that are examined.
func firstMentions(f *loader.File) []markdown.Mention {
	return f.Mentions[:min(len(f.Mentions), maxMentions)]
}

// mentionOf returns the mention that a decision is about, if there is one.
func mentionOf(d loader.Decision) (markdown.Mention, bool) {
	if d.Mention != "" {
		for _, m := range firstMentions(d.From) {
			if d.From.HeaderLines+m.Line == d.Line && m.Path == d.Mention {
				return m, true
			}
		}
	}
	return markdown.Mention{}, false
}

// mentionNotes reports the mentions that do not do what they seem to. The loader has
// no decision for most of them: to it, the "@my" of "@my notes.md" is only prose.
func (in *inspector) mentionNotes(f *loader.File) []Note {
	var notes []Note
	for _, m := range firstMentions(f) {
		word, _, _ := strings.Cut(restOfLine(f, m), " ")
		switch n, isMistyped := in.mistyped(f, m); {
		case m.InCode:
			if in.isFile(f.ImportPath(m.Path)) {
				notes = append(notes, remark("%s counts as an import, though it is in code. In a list item, backticks do not prevent that.", in.Mention(m.Path)))
			}
		case isMistyped:
			notes = append(notes, n)
		case strings.HasPrefix(word, m.Path+"#") && in.isFile(f.ImportPath(m.Path)):
			notes = append(notes, remark("%s imports the whole file. Claude Code ignores what follows the `#`.", in.Mention(word)))
		case strings.HasPrefix(m.Path, "$") && isDocument(m.Path):
			notes = append(notes, remark("%s loads nothing, because variables are not expanded in an import.", in.Mention(m.Path)))
		}
	}
	return slices.Compact(notes)
}

// restOfLine returns what follows a mention's @ on its line.
func restOfLine(f *loader.File, m markdown.Mention) string {
	if m.Offset < 0 {
		return ""
	}
	rest := f.Text[m.Offset+1:]
	rest = rest[:min(len(rest), maxNameLength)]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		return rest[:end]
	}
	return rest
}

// mistyped reports a mention that names a glob or a folder, or that would name a file
// if it ended somewhere else.
func (in *inspector) mistyped(f *loader.File, m markdown.Mention) (Note, bool) {
	if n, isWildcard := in.wildcardImport(f, m); isWildcard {
		return n, true
	}
	n := Note{Path: f.Real, Line: f.HeaderLines + m.Line}
	isMeantFile := func(written string) bool {
		return !strings.Contains(written, "\x00") && in.isFile(f.ImportPath(written)) && !in.isFile(f.ImportPath(m.Path))
	}
	// It ends too late, as in "@a.md。" or "@a.md|". "@a.md:10" only refers to a line.
	if name, extra, _ := strings.Cut(m.Path, ".md"); extra != "" && (extra[0] >= utf8.RuneSelf || extra[0] == '|') && isMeantFile(name+".md") {
		n.Code = decision.CodeMalformedImport
		return n.because("%s is not imported, because Claude Code takes the %s after it for part of the path.",
			in.Mention(name+".md"), display.Code(shorten(extra))).
			fix("Write %s, with a space after it.", importOf(f, f.ImportPath(name+".md"))), true
	}
	// It ends too early, as in "@my notes.md".
	words := strings.Split(restOfLine(f, m), " ")
	for i := 1; i < len(words); i++ {
		whole := strings.TrimRight(strings.TrimLeft(strings.Join(words[:i+1], " "), `"'`), `"'.,;:!?)`)
		if path.Ext(strings.TrimRight(words[i], ".")) != "" && isMeantFile(whole) {
			n.Code, n.ImportFix = decision.CodeCutAtSpace, ImportFix{whole, whole}
			return n.because("%s is not imported, because a path ends at the first space.", in.Mention(whole)).
				fix("Write %s.", importOf(f, f.ImportPath(whole))), true
		}
	}
	return Note{}, false
}

// namedFileNotes reports the Markdown files that f names without importing them.
func (in *inspector) namedFileNotes(f *loader.File) []Note {
	if f.Origin == loader.FromMemory {
		return nil
	}
	var notes []Note
	var tried, withoutAt []string
	for at, word := range markdownNames(f.Text) {
		file, hasAt := f.ImportPath(word), strings.HasSuffix(f.Text[:at], "@")
		if onlyRefers(f, file, hasAt) || slices.Contains(tried, file) {
			continue
		}
		if tried = append(tried, file); len(tried) > maxNamedFiles {
			break
		}
		isMentioned := slices.ContainsFunc(f.Mentions, func(m markdown.Mention) bool { return strings.Contains(m.Path, path.Base(word)) })
		switch {
		case isMentioned || file == f.Real || !in.isFile(file):
		case hasAt:
			notes = append(notes, remark("%s is not imported, because %s.", in.Mention(word), whyAtIsIgnored(f.Text[:at-len("@")])))
		default:
			withoutAt = append(withoutAt, word)
		}
	}
	if withoutAt != nil {
		notes = append(notes, remark("Named without an `@`, and so not imported: %s.", display.Few(withoutAt, maxExamples, display.Code)))
	}
	return notes
}

// onlyRefers reports whether f names a file without any wish to import it. Rules and
// other folders' instructions load by themselves, and skills are not instructions.
func onlyRefers(f *loader.File, file string, hasAt bool) bool {
	if hasAt {
		return strings.Contains(file, "/"+loader.RulesFolder+"/")
	}
	isNested := properName(path.Base(file)) != "" && (path.Base(file) != loader.AgentsName || loader.FolderOf(file) != f.Base)
	return f.Origin == loader.FromRule || isNested || source.Within(source.Child(f.Base, loader.DotClaude), file)
}

// markdownNames yields each relative path of a Markdown file in text, with its offset.
func markdownNames(text string) iter.Seq2[int, string] {
	inWord := func(r rune) bool { return r > ' ' && !strings.ContainsRune("`()[]<>\"'*,:;#@", r) }
	return func(yield func(int, string) bool) {
		for end := 0; ; {
			next := strings.Index(text[end:], ".md")
			if next < 0 {
				return
			}
			at := len(strings.TrimRightFunc(text[:end+next], inWord))
			end = len(text) - len(strings.TrimLeftFunc(text[end+next:], inWord))
			word := strings.TrimRight(text[at:end], ".")
			if strings.HasSuffix(word, ".md") && !path.IsAbs(word) && len(word) <= maxNameLength && !yield(at, word) {
				return
			}
		}
	}
}

// whyAtIsIgnored returns the clause that says why an "@" after some text starts no import.
func whyAtIsIgnored(before string) string {
	switch r, _ := utf8.DecodeLastRuneInString(before); {
	case r == '`':
		return "it is in backticks"
	case before == "" || r <= ' ':
		return "it is inside code, HTML or a link"
	default:
		return "the `@` follows " + display.Code(string(r)) + " and not a space"
	}
}
