package explain

import (
	"fmt"

	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/views/display"
)

// flawCause returns the sentence that says what is wrong with a rule's frontmatter.
func flawCause(flaw frontmatter.Flaw) string {
	switch flaw.Cause {
	case frontmatter.ScopeKey:
		return display.Code(flaw.Key) + " is ignored; only `paths:` scopes a rule."
	case frontmatter.AlwaysApplyFalse:
		return display.Code(flaw.Key+": false") + " is ignored; only `paths:` scopes a rule."
	case frontmatter.RedundantKey:
		return display.Code(flaw.Key) + " is ignored, but the rule is always on without it."
	case frontmatter.InvalidYAML:
		return "The frontmatter is not valid YAML, so its paths are not read."
	case frontmatter.NoPattern:
		return "`paths:` holds no pattern."
	case frontmatter.NumberOrBoolean:
		return "YAML reads the value as a number or a boolean, not as a pattern."
	case frontmatter.Mapping:
		return "YAML reads the value as a mapping, not as a pattern."
	case frontmatter.UnquotedNegation:
		return `YAML reads an unquoted "!" as the start of a tag, not as a negation.`
	case frontmatter.QuotedWhole:
		return "The frontmatter is not valid YAML, so this line is read as plain text, " +
			"and its list marks, quotes or comment become part of the patterns."
	case frontmatter.JoinedPatterns:
		return "Several patterns are read as one, because only a comma or a new list item parts them."
	case frontmatter.TooManyBraces:
		return fmt.Sprintf("The braces stay literal, because a rule's braces may give only %d patterns and take %d characters to expand.",
			frontmatter.MaxBracePatterns, frontmatter.MaxBraceUnits)
	case frontmatter.HeaderTooLong:
		return fmt.Sprintf("The frontmatter is over %d characters long, so it is not read.", frontmatter.MaxHeader)
	case frontmatter.TooManyAliases:
		return "The aliases in paths repeat without end, or too often to follow."
	case frontmatter.NoOpeningFence:
		return "The frontmatter has no opening ---."
	case frontmatter.NoClosingFence:
		return "The frontmatter has no closing ---."
	case frontmatter.TextAboveFence:
		return "Frontmatter counts only on the first line, with nothing above it."
	case frontmatter.TextOnFenceLine:
		return "The opening line must be --- and nothing else."
	case frontmatter.FenceInsideLine:
		return "The --- inside this line closes the frontmatter above its paths."
	case frontmatter.CRLineEnds:
		return "The lines end in CR alone, and frontmatter needs LF or CRLF."
	}
	return ""
}

// defectCause returns the clause that says why a pattern can never match.
func defectCause(defect glob.Defect) string {
	switch defect {
	case glob.Blank:
		return "it is empty"
	case glob.Comment:
		return "a leading # makes it a comment"
	case glob.HomePrefix:
		return "`~` does not stand for the home folder"
	case glob.BackslashSeparator:
		return "a backslash does not separate folders"
	case glob.DotSegment:
		return "paths are matched without . or .. in them"
	case glob.LeadingDots:
		return "a path that starts with .. never matches"
	case glob.EmptySegment:
		return "a name next to a slash is empty"
	case glob.UnclosedClass:
		return "a `[` is never closed"
	case glob.InvalidClass:
		return "a `[...]` class is empty or malformed"
	case glob.TrailingBackslash:
		return "it ends in a backslash"
	case glob.EscapedQuestionMark:
		return "a backslash cannot escape ?"
	}
	return ""
}
