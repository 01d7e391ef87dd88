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

// The severities.
const (
	Error   Severity = "error"   // It cannot work as written.
	Warning Severity = "warning" // It is very likely not what was meant.
	Note    Severity = "note"    // It does no harm.
)

// The codes that only check gives.
const (
	unmatchedRule    loader.Code = "unmatched-rule"
	idleNegation     loader.Code = "idle-negation"
	unmatchedExclude loader.Code = "unmatched-exclude"
	importOutside    loader.Code = "import-outside"
	importIgnored    loader.Code = "import-ignored"
	committedLocal   loader.Code = "committed-local"
	overBudget       loader.Code = "over-budget"
)

// A kind is a class of finding. Its code never changes, since users disable by it.
type kind struct {
	code     loader.Code
	severity Severity
	summary  string
}

var kinds = []kind{
	{explain.ForeignKey, Error, "A rule is scoped with another tool's key, so it is always on"},
	{explain.BrokenFrontmatter, Error, "A rule's frontmatter is broken or misplaced, so it is always on"},
	{explain.EmptyPaths, Warning, "A rule's paths hold no pattern, so it is always on"},
	{explain.ImportEscapesScope, Warning, "A scoped rule's import loads without the rule"},
	{explain.PathsOutsideRule, Warning, "A file has paths, but does not load as a rule"},
	{explain.GarbledPattern, Error, "A pattern is not read as it is written"},
	{unmatchedRule, Warning, "A rule matches no file"},
	{explain.DeadPattern, Note, "One pattern of a rule matches no file"},
	{idleNegation, Note, "A negation has no effect"},

	{loader.MissingImport, Error, "An import names no file"},
	{explain.CutAtSpace, Error, "An import's path is cut at a space"},
	{loader.MalformedImport, Warning, "A mention of a file is not taken as an import"},
	{loader.TooDeep, Error, "An import is more than four deep"},
	{loader.RefusedType, Error, "An import or a linked rule has a refused extension"},
	{loader.NULInImport, Error, "An import holds a NUL byte, which drops the whole file"},
	{importOutside, Warning, "An import leads outside the project"},
	{importIgnored, Warning, "An import names a file that git ignores"},
	{loader.Cycle, Note, "Imports form a cycle"},

	{explain.WrongName, Warning, "An instruction file has the wrong letter case or place"},
	{loader.NotARule, Warning, "A file in a rules folder does not end in .md"},
	{loader.HiddenAgents, Warning, "A CLAUDE file keeps an AGENTS.md from loading"},
	{loader.BrokenLink, Error, "A link leads nowhere"},
	{explain.LinkAsText, Error, "A link is checked out as text"},
	{explain.LinkOutside, Warning, "A link leaves the repository or the start folder"},
	{loader.NotAFile, Error, "A folder or a special file has an instruction file's name"},
	{loader.Unreadable, Error, "Permissions keep a file from being read"},
	{loader.TooLarge, Error, "A file is over 4 MiB"},

	{explain.BadEncoding, Error, "A file is UTF-16, or not valid UTF-8"},
	{explain.LongFile, Warning, "A file is over 40,000 characters"},
	{explain.Cut, Warning, "Only the start of a file loads"},
	{committedLocal, Warning, "A CLAUDE.local.md is committed"},
	{overBudget, Error, "A prompt is over the budget"},
	{loader.OverLimit, Error, "A file is past a limit of claudemdfs"},

	{loader.SettingsIgnored, Error, "Claude Code ignores a settings file"},
	{loader.RelativeExclude, Note, "An exclude is relative, so it matches nothing"},
	{unmatchedExclude, Note, "An exclude matches no file"},
	{loader.UnsupportedExclude, Note, "An exclude has syntax that claudemdfs does not apply"},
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
