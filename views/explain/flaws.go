package explain

import (
	"fmt"
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/views/display"
)

// flawNote explains a flaw in the frontmatter of a rule.
func (in *inspector) flawNote(f *loader.File, flaw frontmatter.Flaw) Note {
	cause, remedy := flawText(flaw)
	n := Note{Code: decision.CodeBrokenFrontmatter, Path: f.Real, Line: flaw.Line}.because("%s The rule %s.", cause, in.whenAndCost(f))
	switch flaw.Kind {
	case frontmatter.IgnoredKey:
		return remark("%s", cause)
	case frontmatter.ForeignKey:
		n.Code = decision.CodeForeignKey
	case frontmatter.EmptyPaths:
		n.Code = decision.CodeEmptyPaths
	case frontmatter.LostItem, frontmatter.Garbled, frontmatter.BraceBudget:
		n.Code = decision.CodeGarbledPattern
		n = n.because("%s So the rule does not apply to the files that it was meant for.", cause)
	}
	switch {
	case flaw.Fix != "":
		return n.fix("Write %s.", display.Code(strings.TrimSpace(flaw.Fix)))
	case flaw.Cause == frontmatter.AlwaysApplyFalse:
		return n.fix("If it is about a task, move it to %s, which loads only when its `description:` fits the task. %s", in.quote(in.skillFor(f)), remedy)
	}
	return n.fix("%s", remedy)
}

// skillFor returns where a skill with the name of a rule would be.
func (in *inspector) skillFor(rule *loader.File) string {
	folder := source.Child(rule.Base, loader.DotClaude)
	if rule.Layer == decision.User {
		folder = in.loader.Root(decision.User)
	}
	return path.Join(folder, "skills", strings.TrimSuffix(path.Base(rule.Path), ".md"), "SKILL.md")
}

// flawText returns the sentence that says what is wrong with a rule's frontmatter,
// and the remedy for when the flaw has no exact fix.
func flawText(flaw frontmatter.Flaw) (cause, remedy string) {
	const (
		onlyPaths = " is ignored; only `paths:` scopes a rule."
		listFiles = "list them, as in `paths: [\"src/**\"]`."
		quoteEach = "Write each pattern as a list item of its own, in quotes."
	)
	switch flaw.Cause {
	case frontmatter.ScopeKey:
		return display.Code(flaw.Key) + onlyPaths, "Rename the key to `paths`."
	case frontmatter.AlwaysApplyFalse:
		return display.Code(flaw.Key+": false") + onlyPaths, "If it is about certain files, " + listFiles
	case frontmatter.RedundantKey:
		return display.Code(flaw.Key) + " is ignored, but the rule always loads without it.", ""
	case frontmatter.InvalidYAML:
		return "The frontmatter is not valid YAML, so its `paths:` is not read.", "Correct the YAML, with each value in quotes."
	case frontmatter.NoPattern:
		return "`paths:` holds no pattern.", "If it should always load, remove the key. If it is about certain files, " + listFiles
	case frontmatter.NumberOrBoolean:
		return "YAML reads this value as a number or a boolean, and not as a pattern.", quoteEach
	case frontmatter.Mapping:
		return "YAML reads this value as a mapping, and not as a pattern.", quoteEach
	case frontmatter.UnquotedNegation:
		return "YAML reads an unquoted `!` as the start of a tag, and not as a negation.", quoteEach
	case frontmatter.QuotedWhole:
		return "The frontmatter is not valid YAML, so Claude Code reads this value as plain text, " +
			"and its brackets, quotes or comment become part of the patterns.", quoteEach
	case frontmatter.JoinedPatterns:
		return "Several patterns are read as one, because only a comma or a new list item separates patterns.", quoteEach
	case frontmatter.TooManyBraces:
		return fmt.Sprintf("These braces are not expanded, because a rule's braces may give at most %s and take %s to expand.",
				display.Count(frontmatter.MaxBracePatterns, "pattern"), display.Count(frontmatter.MaxBraceUnits, "character")),
			"Use wildcards in place of some braces, or split the rule."
	case frontmatter.HeaderTooLong:
		return "The frontmatter has over " + display.Count(frontmatter.MaxHeader, "character") + ", so it is not read.", "Shorten it."
	case frontmatter.TooManyAliases:
		return "The YAML aliases in `paths:` form a cycle, or expand too far to follow.", "Write the patterns without aliases."
	case frontmatter.NoOpeningFence:
		return "The frontmatter has no opening `---`.", "Add the line `---` at the top of the file."
	case frontmatter.NoClosingFence:
		return "The frontmatter has no closing `---`.", "Add the line `---` after its last key."
	case frontmatter.TextAboveFence:
		return "Frontmatter counts only if it starts on the first line.", "Move everything above this line to below the frontmatter."
	case frontmatter.TextOnFenceLine:
		return "The first line must be `---` and nothing else.", "Remove the rest of the line."
	case frontmatter.FenceInsideLine:
		return "The `---` inside this line ends the frontmatter before its `paths:`.", "Remove those dashes."
	case frontmatter.CRLineEnds:
		return "The lines end in CR alone, and frontmatter needs LF or CRLF.", "Save the file with LF line ends."
	}
	return "", "" // TestEveryFlawAndDefectHasWording fails for a cause that gets here.
}

// defectClause says why a pattern can never match.
func defectClause(defect glob.Defect) string {
	switch defect {
	case glob.Blank:
		return "it is empty"
	case glob.Comment:
		return "a leading `#` makes it a comment"
	case glob.HomePrefix:
		return "`~` is not expanded to the home folder"
	case glob.BackslashSeparator:
		return "a backslash does not separate folders"
	case glob.DotSegment:
		return "the paths that it is tested against have no `.` or `..` in them"
	case glob.LeadingDots:
		return "Claude Code does not test a path that starts with `..`"
	case glob.EmptySegment:
		return "a name next to a slash is empty"
	case glob.UnclosedClass:
		return "a `[` is never closed"
	case glob.InvalidClass:
		return "a `[...]` class is empty or malformed"
	case glob.TrailingBackslash:
		return "it ends in a backslash"
	case glob.EscapedQuestionMark:
		return "a backslash cannot escape `?`"
	}
	return ""
}
