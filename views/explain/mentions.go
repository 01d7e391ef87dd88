package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/display"
)

// Bounds on the looking around that one file can cause.
const (
	maxMentions   = 1000
	maxNameLength = 255 // Of the text after an @ that may yet be part of its path.
	maxNamed      = 20
)

// mentionNotes says where a mention does something else than it seems to. The
// loader has no decision for these, since it takes "@my" of "@my notes.md" for prose.
func (in *inspector) mentionNotes(f *loader.File) []Note {
	var notes []Note
	for _, m := range f.Mentions[:min(len(f.Mentions), maxMentions)] {
		word, _, _ := strings.Cut(afterAt(f, m), " ")
		if n, ok := in.cutAtSpace(f, m); ok {
			notes = append(notes, n)
		} else if strings.HasPrefix(word, m.Path+"#") && in.isFile(f.ImportPath(m.Path)) {
			notes = append(notes, Note{}.because("%s names the whole file: what follows `#` is ignored.", in.Mention(word)))
		}
	}
	return slices.Compact(notes)
}

// afterAt returns what follows a mention's @ on its line.
func afterAt(f *loader.File, m markdown.Mention) string {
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

// cutAtSpace finds the file whose name goes on past the end of a mention.
func (in *inspector) cutAtSpace(f *loader.File, m markdown.Mention) (Note, bool) {
	words := strings.Split(afterAt(f, m), " ")
	for i := 1; i < len(words); i++ {
		whole := strings.TrimRight(strings.TrimLeft(strings.Join(words[:i+1], " "), `"'`), `"'.,;:!?)`)
		if path.Ext(strings.TrimRight(words[i], ".")) == "" || strings.Contains(whole, "\x00") {
			continue
		}
		if file := f.ImportPath(whole); in.isFile(file) && !in.isFile(f.ImportPath(m.Path)) {
			return Note{Code: decision.CodeCutAtSpace, Path: f.Real, Line: f.HeaderLines + m.Line}.
				because("%s is cut at the space, so %s does not load.", in.Mention(whole), in.quote(file)).
				fix("Write %s.", importOf(f, file)), true
		}
	}
	return Note{}, false
}

// cutOnLine is cutAtSpace for the mention behind a decision.
func (in *inspector) cutOnLine(d loader.Decision) (Note, bool) {
	for _, m := range d.From.Mentions[:min(len(d.From.Mentions), maxMentions)] {
		if d.From.HeaderLines+m.Line == d.Line && m.Path == d.Mention {
			return in.cutAtSpace(d.From, m)
		}
	}
	return Note{}, false
}

// namedOnly says which Markdown files a CLAUDE.md, or an import of one, names
// without importing them.
func (in *inspector) namedOnly(f *loader.File) []Note {
	if f.Origin != loader.FromClaudeFile {
		return nil
	}
	var tried, named []string
	endsWord := func(r rune) bool { return r <= ' ' || strings.ContainsRune("`()[]<>\"'*,:;#@", r) }
	for word := range strings.FieldsFuncSeq(f.Text, endsWord) {
		word = strings.TrimRight(word, ".")
		if !strings.HasSuffix(word, ".md") || path.IsAbs(word) || path.Base(word) == loader.ClaudeName ||
			strings.Contains(word, loader.DotClaude+"/") || len(word) > maxNameLength {
			continue
		}
		file := f.ImportPath(word)
		if slices.Contains(tried, file) {
			continue
		}
		tried = append(tried, file)
		if len(tried) > maxNamed {
			break
		}
		imported := slices.ContainsFunc(f.Mentions, func(m markdown.Mention) bool { return path.Base(m.Path) == path.Base(word) })
		if !imported && file != f.Real && in.isFile(file) {
			named = append(named, word)
		}
	}
	if named == nil {
		return nil
	}
	return []Note{Note{}.because("Named but not imported, which takes an `@` outside code: %s.", display.Few(named, 3, display.Code))}
}
