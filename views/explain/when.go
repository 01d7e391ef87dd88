package explain

import (
	"math"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/display"
)

// allPatterns is the limit that names every one of a rule's patterns.
const allPatterns = math.MaxInt

// when returns the clause that says when a file loads. It names at most maxPatterns of
// a rule's patterns.
func (e *Explainer) when(f *loader.File, maxPatterns int) string {
	switch {
	case f.Scoped():
		return "when Claude Code reads a file that matches " + e.patternsOf(f, maxPatterns)
	case f.OnDemand:
		return "when Claude Code reads a file in " + e.FolderName(f.Base)
	}
	return "at the start"
}

// patternsOf names up to limit of a rule's patterns, and the folder that they start from.
func (e *Explainer) patternsOf(rule *loader.File, limit int) string {
	return display.Few(rule.WrittenPatterns(), limit, display.Code) + ", relative to " + e.FolderName(rule.Base)
}

// whenItLoads returns the sentence of why.md that says when a file loads.
func (e *Explainer) whenItLoads(f *loader.File) string {
	if f.Scoped() { // Its own patterns decide, whichever file imports it.
		return "It loads " + e.when(f, allPatterns) + "."
	}
	return "It loads " + e.when(f, allPatterns) + e.importChain(f) + "."
}

// Reason returns a sentence on when and why a file loads, short enough for a row of a list.
func (e *Explainer) Reason(f *loader.File) string {
	const maxPatterns = 6
	return "Loads " + e.when(f, maxPatterns) + e.importChain(f) + kindClause(f) + "."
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

// kindClause says, after a colon, what kind of file with no scope f is, where its name
// does not show why it loads. Otherwise it returns "".
func kindClause(f *loader.File) string {
	switch {
	case f.Parent != nil || f.Scoped():
		return ""
	case f.Origin == loader.FromRule:
		return ": a rule with no `paths:`"
	case f.Origin == loader.FromSettings:
		return ": the `claudeMd` setting"
	}
	return ""
}

// whenAndCost returns words such as "always loads, at the start (120 bytes)", for a file
// that loads without the scope that it was meant to have.
func (in *inspector) whenAndCost(f *loader.File) string {
	when := "always loads, at the start"
	if f.OnDemand {
		when = "loads on every read in " + in.FolderName(f.Base)
	}
	return when + " (" + display.Count(len(f.Sent()), "byte") + ")"
}
