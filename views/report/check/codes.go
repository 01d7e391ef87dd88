package check

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/explain"
)

// Severity is how sure and how costly a finding is. Its values are SARIF's levels.
type Severity string

const (
	levelError   Severity = "error"   // It cannot work as written.
	levelWarning Severity = "warning" // It is very likely not what was meant.
	levelNote    Severity = "note"    // It does no harm.
)

// The codes that only check gives.
const (
	unmatchedRule  loader.Code = "unmatched-rule"
	idleNegation   loader.Code = "idle-negation"
	importOutside  loader.Code = "import-outside"
	importIgnored  loader.Code = "import-ignored"
	committedLocal loader.Code = "committed-local"
	overBudget     loader.Code = "over-budget"
)

// A kind is a class of finding. Its code never changes, since users disable by it.
type kind struct {
	code     loader.Code
	severity Severity
	summary  string
}

var kinds = []kind{
	{explain.ForeignKey, levelError, "A rule is scoped with another tool's key, so it is always on"},
	{explain.BrokenFrontmatter, levelError, "A rule's frontmatter is broken or misplaced, so it is always on"},
	{explain.EmptyPaths, levelWarning, "A rule's paths hold no pattern, so it is always on"},
	{explain.ImportEscapesScope, levelWarning, "A scoped rule's import loads without the rule"},
	{explain.PathsOutsideRule, levelWarning, "A file has paths, but does not load as a rule"},
	{explain.GarbledPattern, levelError, "A pattern is not read as it is written"},
	{unmatchedRule, levelWarning, "A rule matches no file"},
	{explain.DeadPattern, levelNote, "One pattern of a rule matches no file"},
	{idleNegation, levelNote, "A negation has no effect"},

	{loader.MissingImport, levelError, "An import names no file"},
	{explain.CutAtSpace, levelError, "An import's path is cut at a space"},
	{loader.MalformedImport, levelWarning, "A mention of a file is not taken as an import"},
	{loader.TooDeep, levelError, "An import is more than four deep"},
	{loader.RefusedType, levelError, "An import or a linked rule has a refused extension"},
	{loader.NULInImport, levelError, "An import holds a NUL byte, which drops the whole file"},
	{importOutside, levelWarning, "An import leads outside the project"},
	{importIgnored, levelWarning, "An import names a file that git ignores"},
	{loader.Cycle, levelNote, "Imports form a cycle"},

	{explain.WrongName, levelWarning, "An instruction file has the wrong letter case or place"},
	{loader.NotARule, levelWarning, "A file in a rules folder does not end in .md"},
	{loader.HiddenAgents, levelWarning, "A CLAUDE file keeps an AGENTS.md from loading"},
	{loader.BrokenLink, levelError, "A link leads nowhere"},
	{explain.LinkAsText, levelError, "A link is checked out as text"},
	{explain.LinkOutside, levelWarning, "A link leaves the repository or the start folder"},
	{loader.NotAFile, levelError, "A folder or a special file has an instruction file's name"},
	{loader.Unreadable, levelError, "Permissions keep a file from being read"},
	{loader.TooLarge, levelError, "A file is over 4 MiB"},

	{explain.BadEncoding, levelError, "A file is UTF-16, or not valid UTF-8"},
	{explain.LongFile, levelWarning, "A file is over 40,000 characters"},
	{explain.Cut, levelWarning, "Only the start of a file loads"},
	{committedLocal, levelWarning, "A CLAUDE.local.md is committed"},
	{overBudget, levelError, "A prompt is over the budget"},
	{loader.OverLimit, levelError, "A file is past a limit of claudemdfs"},

	{loader.SettingsIgnored, levelError, "Claude Code ignores a settings file"},
	{loader.RelativeExclude, levelNote, "An exclude is relative, so it matches nothing"},
	{explain.UnmatchedExclude, levelNote, "An exclude matches no file"},
	{loader.UnsupportedExclude, levelNote, "An exclude has syntax that claudemdfs does not apply"},
}

func kindIndex(code loader.Code) int {
	return slices.IndexFunc(kinds, func(k kind) bool { return k.code == code })
}

// kindOf panics on a code that is not listed, which is a bug.
func kindOf(code loader.Code) kind { return kinds[kindIndex(code)] }

// Codes returns the name of every code, in alphabetical order.
func Codes() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = string(k.code)
	}
	slices.Sort(names)
	return names
}

// ParseCode returns the code of a name.
func ParseCode(name string) (loader.Code, error) {
	if kindIndex(loader.Code(name)) < 0 {
		return "", fmt.Errorf("unknown code %q: use one of %s", name, strings.Join(Codes(), ", "))
	}
	return loader.Code(name), nil
}
