package explain

import (
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/explain/repeat"
)

// Repeated words a text that one prompt holds twice.
func (e *Explainer) Repeated(r repeat.Repeat) Note {
	return Note{Code: decision.CodeDuplicateText, Path: r.Copy.Real, Line: r.CopyLine}.
		because("It repeats %s that the same prompt already has, starting at %s.",
			display.Count(r.Bytes, "byte"), e.quoteLine(r.Original.Real, r.OriginalLine)).
		fix("Keep the text in one place, which loads for all the files that need it.")
}
