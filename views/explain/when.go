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

// whenItLoads returns the sentence that says when a file loads.
func (e *Explainer) whenItLoads(f *loader.File) string {
	switch {
	case f.Scoped():
		return "It loads when Claude Code reads a file that matches " + allPatterns(f) + ", relative to " + e.FolderName(f.Base) + "."
	case f.OnDemand:
		return "It loads when Claude Code reads a file in " + e.FolderName(f.Base) + e.importChain(f) + "."
	}
	return "It loads at the start" + e.importChain(f) + "."
}

// importChain returns the words that say which files import f, after a comma, or "".
func (e *Explainer) importChain(f *loader.File) string {
	var chain []string
	for by := f; by.Parent != nil; by = by.Parent {
		chain = append(chain, e.quoteLine(by.Parent.Path, by.Line))
	}
	if chain == nil {
		return ""
	}
	return ", imported by " + strings.Join(chain, ", from ")
}

// loadReason says why a file with no scope loads, unless its name or head already does.
func loadReason(f *loader.File) string {
	switch {
	case f.Parent != nil:
		return ""
	case f.Origin == loader.FromRule:
		return ": a rule with no `paths:`"
	case f.Origin == loader.FromSettings:
		return ": the `claudeMd` setting"
	case f.OnDemand:
		return ": in a parent folder of the file"
	}
	return ""
}

// alwaysLoads returns the words that say when a file with no scope loads, and what that costs.
func (in *inspector) alwaysLoads(f *loader.File) string {
	when := "always loads, at the start"
	if f.OnDemand {
		when = "loads on every read in " + in.FolderName(f.Base)
	}
	return when + " (" + display.Count(len(f.Sent()), "byte") + ")"
}
