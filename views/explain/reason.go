package explain

import (
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/display"
)

// Reason returns a sentence on why a file loads, for a reader who sees it by
// itself. It names a rule's patterns up to a limit.
func (e *Explainer) Reason(f *loader.File) string {
	const maxPatterns = 6
	var imported string
	if f.Parent != nil {
		imported = "Imported by " + e.quoteLine(f.Parent.Path, f.Line) + "."
	}
	switch {
	case f.Scoped():
		sentence := "Loads for paths that match " + display.Few(f.WrittenPatterns(), maxPatterns, display.Code)
		if f.Base != e.form.Dir {
			sentence += ", from " + e.FolderName(f.Base)
		}
		return strings.TrimSpace(imported + " " + sentence + ".")
	case imported != "":
		return imported
	case f.Origin == loader.FromSettings:
		return "The `claudeMd` setting of the managed policy."
	case f.Origin == loader.FromMemory:
		return "Memory, which loads in every session."
	case f.OnDemand:
		return "Loads on reading a file in " + e.FolderName(f.Base) + "."
	case f.Origin == loader.FromRule:
		return "A rule with no `paths` in effect, so it loads in every session."
	case f.Layer.InProject():
		return "Instructions for " + e.FolderName(f.Base) + ", which load in every session."
	}
	return "In the " + f.Layer.Name() + " layer, which loads in every session."
}
