package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/display"
)

// wildcardImport returns a note if a mention names a glob or a folder, and seems
// meant to load the files there. Package scopes such as @acme/*, path aliases and
// "look in @src/" look much alike, and get none.
func (in *inspector) wildcardImport(f *loader.File, m markdown.Mention) (Note, bool) {
	written := withWildcards(f, m)
	isGlob := strings.Contains(written, "*") || strings.Contains(written, "{") && strings.Contains(written, ",")
	folder := written
	if isGlob {
		folder = written[:strings.LastIndexByte(written[:strings.IndexAny(written, "*{")], '/')+1]
	}
	dir := f.ImportPath(folder)
	if m.Offset < 0 || m.InCode || folder == "/" || strings.ContainsAny(written, "`\x00") || in.isFile(f.ImportPath(m.Path)) ||
		strings.Contains(dir+"/", "/"+loader.RulesFolder+"/") { // Rules load without an import.
		return Note{}, false
	}
	exists := folder != "" && in.isFolder(dir)
	var isMeant bool
	switch {
	case isGlob && isDocument(written):
		isMeant = !strings.ContainsAny(written, "<>$") && !strings.Contains(written, "path/to/")
	case !exists:
	case isGlob && path.Ext(written) != "":
		isMeant = true
	case strings.Contains(written, "/"):
		isMeant = standsAlone(f, m, written) || in.holdsDocuments(dir)
	default: // It may be a user's or a team's name.
		isMeant = standsAlone(f, m, written) && in.holdsDocuments(dir)
	}
	if !isMeant {
		return Note{}, false
	}
	what := "a folder"
	if isGlob {
		what = "a glob"
	}
	return Note{Code: decision.CodeWildcardImport, Path: f.Real, Line: f.HeaderLines + m.Line}.
		because("%s loads nothing, because an import must name one file and not %s.", in.Mention(written), what).
		fix("Import each file by name, or move the files into %s, where every `.md` file loads.", display.Code(loader.RulesFolder+"/")), true
}

// withWildcards returns a mention's path as its author sees it. Markdown takes two
// stars in one paragraph for emphasis, which ends the mention at the first.
func withWildcards(f *loader.File, m markdown.Mention) string {
	word, _, _ := strings.Cut(restOfLine(f, m), " ")
	rest, ok := strings.CutPrefix(strings.TrimRight(word, ".,;:!?)|"), m.Path)
	if ok && strings.HasPrefix(rest, "*") && (strings.HasSuffix(m.Path, "/") || strings.Trim(rest, "*") != "") {
		return m.Path + rest
	}
	return m.Path
}

// standsAlone reports whether a mention has its line or its table cell to itself,
// but for a list marker, a label or other mentions.
func standsAlone(f *loader.File, m markdown.Mention, written string) bool {
	before := f.Text[max(m.Offset-maxNameLength, 0):m.Offset]
	before = strings.TrimSpace(before[strings.LastIndexAny(before, "\r\n|:")+1:])
	after, _, _ := strings.Cut(strings.TrimPrefix(restOfLine(f, m), written), "|")
	return !slices.ContainsFunc(strings.Fields(strings.TrimLeft(before, "-*+>0123456789.")+" "+after), func(word string) bool { return word[0] != '@' })
}

// holdsDocuments reports whether most of the tracked files in a folder are documents.
func (in *inspector) holdsDocuments(dir string) bool {
	const sampleSize = 200
	rel, inside := source.Rel(in.form.Root, in.resolve(dir).Path)
	if !inside || rel == "" {
		return false
	}
	files := in.tracked().Below(rel)
	files = files[:min(len(files), sampleSize)]
	documents := 0
	for _, e := range files {
		if isDocument(e.Path) {
			documents++
		}
	}
	return 2*documents > len(files)
}
