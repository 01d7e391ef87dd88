package check

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
)

// Severity is how certain and how costly a finding is. Its values are SARIF's levels.
type Severity string

const (
	severityError   Severity = "error"   // It cannot work as written.
	severityWarning Severity = "warning" // It is very likely not what was meant.
	severityNote    Severity = "note"    // It does no harm.
)

// A findingKind describes the findings that have one code.
type findingKind struct {
	code     decision.Code
	severity Severity
	summary  string // What is wrong, as a title.
	help     string // What to do about it, in Markdown.
}

// findingKinds is the table of everything that check reports. To add a finding,
// declare its code in package decision, add a row here, list it in docs/check.md, and
// plant it in testdata/script/check.txtar. The tests fail until all four agree.
//
// The texts give no limits in figures. Each finding's own message does.
var findingKinds = []findingKind{
	// Rules.
	{decision.CodeForeignKey, severityError, "A rule is scoped with another tool's key, so it always loads",
		"Claude Code scopes a rule only by `paths:`. Replace `globs:` or `applyTo:` with it. A rule that is about a task, and not about files, belongs in a skill."},
	{decision.CodeBrokenFrontmatter, severityError, "A rule's frontmatter is invalid or misplaced, so it always loads",
		"Start the file with `---`, then `paths:` with each pattern in quotes, then `---`."},
	{decision.CodeEmptyPaths, severityWarning, "A rule's paths hold no pattern, so it always loads",
		"List the rule's patterns in quotes. If it should always load, remove `paths:`."},
	{decision.CodeImportEscapesScope, severityWarning, "A file that a scoped rule imports loads without the rule",
		"An import does not inherit the rule's `paths:`. Give the imported file the same `paths:`, or move its text into the rule."},
	{decision.CodePathsOutsideRule, severityWarning, "A file has paths, but does not load as a rule",
		"`paths:` works only in `.claude/rules/`. Keep the file there, and do not import it from a CLAUDE.md."},
	{decision.CodeGarbledPattern, severityError, "A pattern is not read as it is written",
		"Write each pattern as a list item of its own, in quotes."},
	{decision.CodeUnmatchedRule, severityWarning, "A rule matches no file",
		"Patterns are matched from the folder that holds `.claude`. Correct them, or remove the rule."},
	{decision.CodeDeadPattern, severityNote, "One pattern of a rule names a missing folder, or can never match",
		"Correct the pattern or remove it."},
	{decision.CodeIdleNegation, severityNote, "A negated pattern has no effect",
		"A negation excludes only files that an earlier pattern matched by name. Put it last, after patterns such as `src/**/*.ts`."},

	// Imports.
	{decision.CodeMissingImport, severityError, "An import names a file that does not exist",
		"An import's path starts from the folder of the file that holds it. Correct the path, or remove the `@`."},
	{decision.CodeCutAtSpace, severityError, "An import's path is cut off at a space",
		"Put a backslash before each space in the path."},
	{decision.CodeMalformedImport, severityWarning, "Claude Code does not recognise an import",
		"Put a space after the path. If the path starts with anything but an ASCII letter or digit, put `./` before it."},
	{decision.CodeTooDeep, severityError, "A chain of imports is too long",
		"Import the file from an earlier file of the chain."},
	{decision.CodeRefusedType, severityError, "An import or a linked rule has an extension that Claude Code does not load",
		"Rename the file to end in `.md`, or import it through a symbolic link whose name does."},
	{decision.CodeNULInImport, severityError, "An import holds a NUL byte, so the whole file is skipped",
		"Remove the byte, or save the file as UTF-8."},
	{decision.CodeImportOutside, severityWarning, "An import leads outside the project",
		"Move the file into the repository. If it is only for you, import it from `CLAUDE.local.md`."},
	{decision.CodeImportIgnored, severityWarning, "An import or a link names a file that is not in git",
		"Commit the file. If it is only for you, import it from `CLAUDE.local.md`."},
	{decision.CodeWildcardImport, severityError, "An import names a glob or a folder",
		"An import loads one file. Import each file by name, or move the files into `.claude/rules/`."},
	{decision.CodeOpenFence, severityError, "A code fence never closes, and hides an import",
		"Close the fence. A code block that holds another needs a longer fence than the inner one."},
	{decision.CodeCycle, severityNote, "Imports form a cycle",
		"Remove the import that closes the cycle. Each file still loads once."},

	// Files that never load.
	{decision.CodeWrongName, severityWarning, "An instruction file has a name or a place that Claude Code does not look for",
		"Rename or move the file. Letter case matters."},
	{decision.CodeCaseDependent, severityNote, "A file loads on macOS and Windows, but not on Linux",
		"If the file holds instructions, correct the letter case of its path. If not, give it another name."},
	{decision.CodeNotARule, severityWarning, "A file in a rules folder does not end in .md",
		"Rename the file to end in `.md`."},
	{decision.CodeHiddenAgents, severityWarning, "Claude Code ignores an AGENTS.md because a CLAUDE.md exists",
		"Put a CLAUDE.md beside it that is a symbolic link to it, or that has the line `@AGENTS.md`."},
	{decision.CodeDriftedCopy, severityWarning, "An AGENTS.md that Claude Code ignores is nearly a copy, but has lines of its own",
		"Merge the two files, and make one a symbolic link to the other."},
	{decision.CodeBrokenLink, severityError, "A symbolic link leads nowhere",
		"Point the link at a file that exists, or remove it."},
	{decision.CodeLinkAsText, severityError, "A symbolic link is checked out as a text file",
		"Set git's `core.symlinks` to true and check the file out again, or replace the link with an import."},
	{decision.CodeLinkOutside, severityWarning, "A symbolic link leaves the repository or the start folder",
		"Put the file in the repository, and link to it by a relative path."},
	{decision.CodeNotAFile, severityError, "A folder or a special file has an instruction file's name",
		"Replace it with a regular file."},
	{decision.CodeUnreadable, severityError, "A file's permissions keep it from being read",
		"Make the file readable."},
	{decision.CodeTooLarge, severityError, "A file is too large for Claude Code to load",
		"Split the file or shorten it."},

	// Text and size.
	{decision.CodeBadEncoding, severityError, "A file is not valid UTF-8",
		"Save the file as UTF-8."},
	{decision.CodeLongFile, severityWarning, "A file is long enough to be cut on some models",
		"Shorten the file, or move parts of it into rules with `paths:`."},
	{decision.CodeCut, severityWarning, "Only the start of a file loads",
		"Split the file into smaller ones."},
	{decision.CodeCommittedLocal, severityWarning, "A CLAUDE.local.md is committed",
		"Remove the file from git with `git rm --cached`, and add it to `.gitignore`."},
	{decision.CodeNotInGit, severityNote, "An instruction file loads here, but other clones lack it",
		"If the team should have the file, add it to git."},
	{decision.CodeDuplicateText, severityNote, "One prompt holds a long passage twice",
		"Keep the text in one file, which loads for all the paths that need it."},
	{decision.CodeOverBudget, severityError, "A prompt is over the budget",
		"Shorten the largest files or narrow their `paths:`. `claudemdfs cost` lists them."},
	{decision.CodeOverLimit, severityError, "A file is past a limit of claudemdfs",
		"Simplify or split the file. Until then claudemdfs cannot show a prompt that includes it."},

	// Paths in the text.
	{decision.CodeStaleLink, severityWarning, "A link leads to a path that does not exist",
		"Correct the link or remove it. Claude wastes a step on a file that is not there, and may guess at what it said."},
	{decision.CodeStalePath, severityNote, "A path in backticks was removed or moved",
		"Update the path, or remove the text that depends on it."},

	// Settings.
	{decision.CodeSettingsIgnored, severityError, "Claude Code ignores a settings file",
		"Correct the file. It must be strict JSON, with no comments or trailing commas."},
	{decision.CodeRelativeExclude, severityNote, "An exclude is relative, so it matches nothing",
		"`claudeMdExcludes` is matched against absolute paths. Start the pattern with `**/`."},
	{decision.CodeUnmatchedExclude, severityNote, "An exclude matches no file",
		"Correct the pattern or remove it. Letter case matters."},
	{decision.CodeUnsupportedExclude, severityNote, "An exclude has syntax that claudemdfs does not support",
		"Write the pattern with only `*`, `**`, `?`, `[…]` and `{…}`."},
}

// kindIndex returns the row of findingKinds for a code, or -1.
func kindIndex(code decision.Code) int {
	return slices.IndexFunc(findingKinds, func(k findingKind) bool { return k.code == code })
}

// severityOf returns the severity of a code. The tests make sure that each code
// has a row; one that slips past them is still reported, as a note.
func severityOf(code decision.Code) Severity {
	if i := kindIndex(code); i >= 0 {
		return findingKinds[i].severity
	}
	return severityNote
}

// Codes returns the name of every code, in alphabetical order.
func Codes() []string {
	names := make([]string, len(findingKinds))
	for i, k := range findingKinds {
		names[i] = string(k.code)
	}
	slices.Sort(names)
	return names
}

// ParseCode returns the code that has the given name.
func ParseCode(name string) (decision.Code, error) {
	if kindIndex(decision.Code(name)) < 0 {
		return "", fmt.Errorf("unknown code %q: use one of %s", name, strings.Join(Codes(), ", "))
	}
	return decision.Code(name), nil
}
