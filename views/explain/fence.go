package explain

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/display"
)

// openFenceNotes names a code fence that never closes, if it keeps a file from loading.
func (in *inspector) openFenceNotes(f *loader.File) []Note {
	if f.OpenFence == nil {
		return nil
	}
	var lost []string
	for _, hidden := range f.OpenFence.Hidden[:min(len(f.OpenFence.Hidden), maxMentions)] {
		file := f.ImportPath(hidden)
		isImportedAbove := slices.ContainsFunc(f.Mentions, func(m markdown.Mention) bool { return f.ImportPath(m.Path) == file })
		if !isImportedAbove && file != f.Real && in.isFile(file) && !slices.Contains(lost, hidden) {
			lost = append(lost, hidden)
		}
	}
	if lost == nil {
		return nil
	}
	return []Note{Note{Code: decision.CodeOpenFence, Path: f.Real, Line: f.HeaderLines + f.OpenFence.Line}.
		because("This code fence never closes, so the rest of the file is code and imports nothing: %s.", display.Few(lost, maxExamples, in.Mention)).
		fix("Close it above the import. If it was meant to close a block that holds another fence, make the outer two fences longer than the inner ones.")}
}
