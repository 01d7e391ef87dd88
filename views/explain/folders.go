package explain

import (
	"slices"
	"strings"

	"claudemdfs/loader"
)

// This file guesses from the names in a relative path what its files are for.

// IsSample reports whether a relative path is in a folder of fixtures, templates or
// other people's code. Odd names and contents are expected there.
func IsSample(rel string) bool {
	return hasFolder(rel, "fixture", "fixtures", "testdata", "test-data", "test_data", "test-fixtures", "snapshots",
		"template", "templates", "node_modules", "vendor", "third_party")
}

// isForOtherRepositories reports whether a relative path is among files that a project hands to
// its users, so that they are instructions for some other repository.
func isForOtherRepositories(rel string) bool {
	for name := range strings.FieldsFuncSeq(strings.ToLower(rel), func(r rune) bool { return strings.ContainsRune("/-_.", r) }) {
		if slices.Contains([]string{"template", "templates", "scaffold", "scaffolds", "boilerplate", "skeleton", "starter", "starters"}, name) {
			return true
		}
	}
	return IsSample(rel) || hasFolder(rel, "example", "examples", "samples", "stubs", "presets", "assets")
}

// isToolFolder reports whether a relative path is in a hidden folder such as .codex.
func isToolFolder(rel string) bool {
	for name := range strings.SplitSeq(rel, "/") {
		if strings.HasPrefix(name, ".") && name != loader.DotClaude && name != ".github" {
			return true
		}
	}
	return false
}

// isInDocumentation reports whether a relative path is in a folder of pages that are
// named for their subject. An agents.md there is a page about agents.
func isInDocumentation(rel string) bool {
	return hasFolder(rel, "doc", "docs", "documentation", "content", "pages", "blog", "posts", "wiki", "guides",
		"agents", "commands", "prompts", "providers", "references", "rules", "skills")
}

// IsSystemFolder reports whether a name is that of a usual folder at the root of a
// disk. An absolute path that starts there is not meant from the repository's root.
func IsSystemFolder(name string) bool {
	return slices.Contains([]string{"Users", "etc", "home", "mnt", "opt", "root", "tmp", "usr", "var"}, name)
}

// hasFolder reports whether a relative path has one of the names, in any letter case
// and with any underscores around it.
func hasFolder(rel string, names ...string) bool {
	for name := range strings.SplitSeq(rel, "/") {
		if slices.Contains(names, strings.ToLower(strings.Trim(name, "_"))) {
			return true
		}
	}
	return false
}
