package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// Severity is how sure and how costly a finding is. Its values are SARIF's levels.
type Severity string

const (
	levelError   Severity = "error"   // It cannot work as written.
	levelWarning Severity = "warning" // It is very likely not what was meant.
	levelNote    Severity = "note"    // It does no harm.
)

// A kind is a class of finding. Its code never changes, since users disable by it.
type kind struct {
	code     decision.Code
	severity Severity
	summary  string
}

// kinds returns the table of findings. It is built on first use.
var kinds = sync.OnceValue(func() []kind {
	return []kind{
		{decision.CodeForeignKey, levelError, "A rule is scoped with another tool's key, so it is always on"},
		{decision.CodeBrokenFrontmatter, levelError, "A rule's frontmatter is broken or misplaced, so it is always on"},
		{decision.CodeEmptyPaths, levelWarning, "A rule's paths hold no pattern, so it is always on"},
		{decision.CodeImportEscapesScope, levelWarning, "A scoped rule's import loads without the rule"},
		{decision.CodePathsOutsideRule, levelWarning, "A file has paths, but does not load as a rule"},
		{decision.CodeGarbledPattern, levelError, "A pattern is not read as it is written"},
		{decision.CodeUnmatchedRule, levelWarning, "A rule matches no file"},
		{decision.CodeDeadPattern, levelNote, "One pattern of a rule matches no file"},
		{decision.CodeIdleNegation, levelNote, "A negation has no effect"},

		{decision.CodeMissingImport, levelError, "An import names no file"},
		{decision.CodeCutAtSpace, levelError, "An import's path is cut at a space"},
		{decision.CodeMalformedImport, levelWarning, "A mention of a file is not taken as an import"},
		{decision.CodeTooDeep, levelError, "An import is more than " + display.Number(loader.MaxImportDepth) + " deep"},
		{decision.CodeRefusedType, levelError, "An import or a linked rule has a refused extension"},
		{decision.CodeNULInImport, levelError, "An import holds a NUL byte, which drops the whole file"},
		{decision.CodeImportOutside, levelWarning, "An import leads outside the project"},
		{decision.CodeImportIgnored, levelWarning, "An import or a link names a file that git does not share"},
		{decision.CodeCycle, levelNote, "Imports form a cycle"},

		{decision.CodeWrongName, levelWarning, "An instruction file has the wrong letter case or place"},
		{decision.CodeNotARule, levelWarning, "A file in a rules folder does not end in .md"},
		{decision.CodeHiddenAgents, levelWarning, "A CLAUDE file keeps an AGENTS.md from loading"},
		{decision.CodeBrokenLink, levelError, "A link leads nowhere"},
		{decision.CodeLinkAsText, levelError, "A link is checked out as text"},
		{decision.CodeLinkOutside, levelWarning, "A link leaves the repository or the start folder"},
		{decision.CodeNotAFile, levelError, "A folder or a special file has an instruction file's name"},
		{decision.CodeUnreadable, levelError, "Permissions keep a file from being read"},
		{decision.CodeTooLarge, levelError, "A file is over " + explain.Mebibytes(loader.MaxFileSize)},

		{decision.CodeBadEncoding, levelError, "A file is UTF-16, or not valid UTF-8"},
		{decision.CodeLongFile, levelWarning, "A file is over " + display.Count(explain.LongFile, "character")},
		{decision.CodeCut, levelWarning, "Only the start of a file loads"},
		{decision.CodeCommittedLocal, levelWarning, "A CLAUDE.local.md is committed"},
		{decision.CodeOverBudget, levelError, "A prompt is over the budget"},
		{decision.CodeOverLimit, levelError, "A file is past a limit of claudemdfs"},

		{decision.CodeSettingsIgnored, levelError, "Claude Code ignores a settings file"},
		{decision.CodeRelativeExclude, levelNote, "An exclude is relative, so it matches nothing"},
		{decision.CodeUnmatchedExclude, levelNote, "An exclude matches no file"},
		{decision.CodeUnsupportedExclude, levelNote, "An exclude has syntax that claudemdfs does not apply"},
	}
})

func kindIndex(code decision.Code) int {
	return slices.IndexFunc(kinds(), func(k kind) bool { return k.code == code })
}

// kindOf panics on a code that is not listed, which is a bug.
func kindOf(code decision.Code) kind { return kinds()[kindIndex(code)] }

// Codes returns the name of every code, in alphabetical order.
func Codes() []string {
	names := make([]string, len(kinds()))
	for i, k := range kinds() {
		names[i] = string(k.code)
	}
	slices.Sort(names)
	return names
}

// ParseCode returns the code of a name.
func ParseCode(name string) (decision.Code, error) {
	if kindIndex(decision.Code(name)) < 0 {
		return "", fmt.Errorf("unknown code %q: use one of %s", name, strings.Join(Codes(), ", "))
	}
	return decision.Code(name), nil
}
