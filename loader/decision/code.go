package decision

// Code names a cause or a finding in manifest.json and in the output of check.
// Programs and users' --disable flags depend on the values, so they never change.
type Code string

// The codes of the loader's decisions: one for each [Cause].
const (
	CodeScoped             Code = "scoped"
	CodeNotMatched         Code = "not-matched"
	CodeDuplicate          Code = "duplicate"
	CodeIsTarget           Code = "is-target"
	CodeEmpty              Code = "empty"
	CodeTooLarge           Code = "too-large"
	CodeExcluded           Code = "excluded"
	CodeDenied             Code = "denied"
	CodeExternal           Code = "external"
	CodeExternalOnRead     Code = "external-on-read"
	CodeBrokenLink         Code = "broken-link"
	CodeNotAFile           Code = "not-a-file"
	CodeUnreadable         Code = "unreadable"
	CodeOwnOutput          Code = "own-output"
	CodeNetworkShare       Code = "network-share"
	CodeInSubmodule        Code = "in-submodule"
	CodeWithheld           Code = "withheld"
	CodeNotARule           Code = "not-a-rule"
	CodeOverLimit          Code = "over-limit"
	CodeMissingImport      Code = "missing-import"
	CodeMalformedImport    Code = "malformed-import"
	CodeTooDeep            Code = "too-deep"
	CodeRefusedType        Code = "refused-type"
	CodeCycle              Code = "cycle"
	CodeNULInImport        Code = "nul-in-import"
	CodeSwitchedOff        Code = "switched-off"
	CodeMainCheckout       Code = "main-checkout"
	CodeHiddenAgents       Code = "hidden-agents"
	CodeSameText           Code = "same-text"
	CodeOutsideStart       Code = "outside-start"
	CodeSettingsIgnored    Code = "settings-ignored"
	CodeManagedPreferences Code = "managed-preferences"
	CodeRelativeExclude    Code = "relative-exclude"
	CodeUnsupportedExclude Code = "unsupported-exclude"
)

// The codes of the mistakes that explain finds in and around the files that load.
const (
	CodeForeignKey         Code = "foreign-key"
	CodeBrokenFrontmatter  Code = "broken-frontmatter"
	CodeEmptyPaths         Code = "empty-paths"
	CodeGarbledPattern     Code = "garbled-pattern"
	CodeDeadPattern        Code = "dead-pattern"
	CodePathsOutsideRule   Code = "paths-outside-rule"
	CodeImportEscapesScope Code = "import-escapes-scope"
	CodeCutAtSpace         Code = "cut-at-space"
	CodeDriftedCopy        Code = "drifted-copy"
	CodeWrongName          Code = "wrong-name"
	CodeLinkAsText         Code = "link-as-text"
	CodeLinkOutside        Code = "link-outside"
	CodeBadEncoding        Code = "bad-encoding"
	CodeLongFile           Code = "long-file"
	CodeCut                Code = "cut"
	CodeWildcardImport     Code = "wildcard-import"
	CodeOpenFence          Code = "open-fence"
	CodeDuplicateText      Code = "duplicate-text"
	CodeUnmatchedExclude   Code = "unmatched-exclude"
)

// The codes that only check gives.
const (
	CodeUnmatchedRule  Code = "unmatched-rule"
	CodeIdleNegation   Code = "idle-negation"
	CodeImportOutside  Code = "import-outside"
	CodeImportIgnored  Code = "import-ignored"
	CodeCommittedLocal Code = "committed-local"
	CodeOverBudget     Code = "over-budget"
	CodeStaleLink      Code = "stale-link"
	CodeStalePath      Code = "stale-path"
	CodeNotInGit       Code = "not-in-git"
	CodeCaseDependent  Code = "case-dependent"
)
