package explain

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/views/display"
)

// scopeNotes reports where a file is not scoped as its author seems to have meant.
func (in *inspector) scopeNotes(f *loader.File) []Note {
	if f.Origin != loader.FromRule {
		return append(in.pathsOutsideRule(f), lateFrontmatterNotes(f)...)
	}
	var notes []Note
	for _, pattern := range f.Patterns {
		if n, dead := DeadPattern(f, pattern); dead {
			notes = append(notes, n)
		}
	}
	notes = slices.Compact(notes)
	name := f.RuleName()
	if f.Parent == nil || f.Scoped() || name != "" {
		for _, flaw := range frontmatter.Diagnose(jstext.Decode(f.Raw)) {
			notes = append(notes, in.flawNote(f, flaw))
		}
	} else if f.Parent.Scoped() {
		notes = append(notes, Note{Code: decision.CodeImportEscapesScope, Path: f.Parent.Real, Line: f.Line}.
			because("An import does not inherit this rule's `paths:`, so %s %s.", in.quote(f.Path), in.whenAndCost(f)).
			fix("Put its text in the rule, in place of the import, or give it the same `paths:`."))
	}
	if !f.Scoped() && name != "" && notes == nil {
		return unscopedRuleNotes(f, name)
	}
	return notes
}

// scopeInText matches a label near the top of a rule, such as "Applies to:" or
// "## Glob Pattern", and the pattern in backticks that follows it.
var scopeInText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?im)^[#>*_ -]*(?:globs?|glob patterns?|file patterns?|paths|scope|applies to)[*_:\\s-]*`([^`\\n]*\\*[^`\\n]*)`")
})

// unscopedRuleNotes points out a rule with no frontmatter flaw that was probably not
// meant to load every time. name is its path in the rules folder.
func unscopedRuleNotes(f *loader.File, name string) []Note {
	const topOfFile = 1000 // Bytes.
	switch scope := scopeInText().FindStringSubmatch(f.Text[:min(len(f.Text), topOfFile)]); {
	case strings.EqualFold(path.Base(name), "README.md"):
		return []Note{remark("A README in a rules folder loads like any other rule. If it is for people, rename it to `README.txt`.")}
	case IsSample(name):
		return []Note{remark("Every `.md` file under a rules folder is a rule, at any depth.")}
	case scope != nil:
		return []Note{remark("Its text names the pattern %s, but only `paths:` in frontmatter scopes a rule.", display.Code(scope[1]))}
	}
	return nil
}

// lateFrontmatter matches the start of frontmatter that is not at the top of a file.
var lateFrontmatter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\n---\r?\n(?:name|description|paths|globs|applyTo|alwaysApply|tools):`)
})

// lateFrontmatterNotes points out a subagent or a rule that a generator has appended
// to a file, frontmatter and all (testdata/cases/report-subagents-concatenated).
func lateFrontmatterNotes(f *loader.File) []Note {
	if !strings.Contains(f.Text, "\n---") {
		return nil
	}
	at := lateFrontmatter().FindStringIndex(f.Text)
	if at == nil || strings.Count(f.Text[:at[0]], "```")%2 == 1 { // An example in a code block.
		return nil
	}
	return []Note{remark("It has frontmatter in the middle, which has no effect there. That and the text after it load with the rest of the file.")}
}

// pathsOutsideRule reports paths in a file that does not load as a rule.
func (in *inspector) pathsOutsideRule(f *loader.File) []Note {
	if f.Patterns == nil || f.Origin == loader.FromMemory {
		return nil
	}
	n := Note{Code: decision.CodePathsOutsideRule, Path: f.Real, Line: f.Patterns[0].Line}
	rules := display.Code(in.Name(path.Join(f.Base, loader.RulesFolder)) + "/")
	if f.Layer == decision.User {
		rules = display.Code(in.Name(path.Join(in.loader.Root(decision.User), "rules")) + "/")
	}
	if f.Parent == nil && strings.Contains(f.Path, "/"+loader.RulesFolder+"/") {
		return nil // A rule called CLAUDE.md is also a nested file, for reads in the rules folder.
	}
	if f.Parent == nil {
		return []Note{n.because("`paths:` works only in a rule, so this file %s.", in.whenAndCost(f)).fix("Move it into %s.", rules)}
	}
	n = n.because("`paths:` has no effect, because %s imports this file. It %s.", in.quoteLine(f.Parent.Path, f.Line), in.whenAndCost(f))
	if f.RuleName() != "" {
		return []Note{n.fix("Remove that import. A rule loads without one.")}
	}
	return []Note{n.fix("Remove that import, and move this file into %s.", rules)}
}

// DeadPattern returns a note, and true, if one of a rule's patterns can never match
// whatever files exist.
func DeadPattern(rule *loader.File, pattern frontmatter.Pattern) (Note, bool) {
	defect := glob.DefectOf(pattern.Text)
	if defect == glob.NoDefect {
		return Note{}, false
	}
	n := Note{Code: decision.CodeDeadPattern, Path: rule.Real, Line: pattern.Line}.
		because("%s can never match, because %s.", display.Code(pattern.Written), defectClause(defect))
	fixed := glob.WithoutLeadingDot(strings.ReplaceAll(pattern.Written, `\`, "/"))
	if fixed == pattern.Written || glob.DefectOf(fixed) != glob.NoDefect {
		return n.fix("Correct it or remove it."), true
	}
	return n.fix("Write %s.", display.Code(fixed)), true
}
