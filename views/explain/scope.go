package explain

import (
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/views/display"
)

// scopeNotes says where a file is not scoped as its author seems to have meant.
func (in *inspector) scopeNotes(f *loader.File) []Note {
	if f.Origin != loader.FromRule {
		return in.pathsOutsideRule(f)
	}
	notes := deadPatterns(f)
	inRules := f.RuleName()
	if f.Parent == nil || f.Scoped() || inRules != "" {
		for _, flaw := range frontmatter.Diagnose(jstext.Decode(f.Raw)) {
			notes = append(notes, in.flaw(f, flaw))
		}
	} else if f.Parent.Scoped() {
		notes = append(notes, Note{Code: decision.CodeImportEscapesScope, Path: f.Parent.Real, Line: f.Line}.
			because("The import escapes this rule's scope: %s %s.", in.quote(f.Path), in.alwaysLoads(f)).
			fix("Give that file the same `paths:`, or move its text into the rule."))
	}
	if !f.Scoped() && IsSample(inRules) {
		notes = append(notes, Note{}.because("Every `.md` file under a rules folder is a rule, at any depth."))
	}
	return notes
}

// alwaysLoads is the predicate for a file that has no scope, with the cost.
func (in *inspector) alwaysLoads(f *loader.File) string {
	when := "always loads, at the start"
	if f.OnDemand {
		when = "loads on every read in " + in.FolderName(f.Base)
	}
	return when + " (" + display.Count(len(f.Sent()), "byte") + ")"
}

func (in *inspector) pathsOutsideRule(f *loader.File) []Note {
	if f.Patterns == nil || f.Origin == loader.FromMemory {
		return nil
	}
	n := Note{Code: decision.CodePathsOutsideRule, Path: f.Real, Line: f.Patterns[0].Line}
	if f.Parent == nil {
		return []Note{n.because("`paths:` scopes only a rule, so this file %s.", in.alwaysLoads(f)).
			fix("Move it into `.claude/rules/`.")}
	}
	return []Note{n.because("`paths:` has no effect, because %s imports this file: it %s.", in.quoteLine(f.Parent.Path, f.Line), in.alwaysLoads(f)).
		fix("Remove the import, and keep the file in `.claude/rules/`.")}
}

func (in *inspector) flaw(f *loader.File, flaw frontmatter.Flaw) Note {
	n := Note{Code: decision.CodeBrokenFrontmatter, Path: f.Real, Line: flaw.Line}
	detail := flawCause(flaw)
	n = n.because("%s The rule %s.", detail, in.alwaysLoads(f))
	const example = "as in `paths: [\"src/**\"]`"
	remedy := "Open the file with `---`, `paths:` with each pattern in quotes, and `---`."
	switch flaw.Kind {
	case frontmatter.IgnoredKey:
		return Note{}.because("%s", detail)
	case frontmatter.ForeignKey:
		n.Code, remedy = decision.CodeForeignKey, "Name its files, "+example+"."
	case frontmatter.EmptyPaths:
		n.Code, remedy = decision.CodeEmptyPaths, "Name its files, "+example+", or remove the key."
	case frontmatter.TooLarge:
		remedy = "Shorten the frontmatter."
	case frontmatter.BrokenYAML:
		remedy = "Correct the YAML, with each value in quotes."
	case frontmatter.LostItem, frontmatter.Garbled, frontmatter.BraceBudget:
		n = n.because("%s The rule misses files that it was meant for.", detail)
		n.Code, remedy = decision.CodeGarbledPattern, "Write each pattern as a list item of its own, in quotes."
	}
	if flaw.Fix != "" {
		return n.fix("Write %s.", display.Code(strings.TrimSpace(flaw.Fix)))
	}
	return n.fix("%s", remedy)
}

// deadPatterns finds the patterns that can match nothing, whatever the files.
func deadPatterns(f *loader.File) []Note {
	var notes []Note
	for _, pattern := range f.Patterns {
		if n, dead := DeadPattern(f, pattern); dead {
			notes = append(notes, n)
		}
	}
	return slices.Compact(notes)
}

// Dead words why one of a rule's patterns can never match, if that is so.
func DeadPattern(rule *loader.File, pattern frontmatter.Pattern) (Note, bool) {
	defect := glob.DefectOf(pattern.Text)
	if defect == glob.NoDefect {
		return Note{}, false
	}
	n := Note{Code: decision.CodeDeadPattern, Path: rule.Real, Line: pattern.Line}.
		because("%s never matches: %s.", display.Code(pattern.Written), defectCause(defect))
	text, negated := strings.CutPrefix(pattern.Written, "!")
	fixed := strings.TrimPrefix(strings.ReplaceAll(text, `\`, "/"), "./")
	if fixed == text || glob.DefectOf(fixed) != glob.NoDefect {
		return n.fix("Correct it or remove it."), true
	}
	if negated {
		fixed = "!" + fixed
	}
	return n.fix("Write %s.", display.Code(fixed)), true
}

// asWritten returns a rule's patterns as its author wrote them.
func asWritten(rule *loader.File) []string {
	written := make([]string, len(rule.Patterns))
	for i, pattern := range rule.Patterns {
		written[i] = pattern.Written
	}
	return slices.Compact(written)
}

func allPatterns(rule *loader.File) string {
	written := asWritten(rule)
	for i, pattern := range written {
		written[i] = display.Code(pattern)
	}
	return strings.Join(written, ", ")
}

// FixedFolder returns the folders that a pattern starts with, up to its first wildcard.
func LiteralFolder(pattern string) string {
	if i := strings.IndexAny(pattern, `*?[{(\!`); i >= 0 {
		pattern = pattern[:i]
	}
	return strings.Trim(pattern[:strings.LastIndexByte(pattern, '/')+1], "/")
}
