package explain

import (
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
)

// LiteralFolder returns the folders that a pattern starts with, up to its first wildcard.
func LiteralFolder(pattern string) string {
	if i := strings.IndexAny(pattern, `*?[{(\!`); i >= 0 {
		pattern = pattern[:i]
	}
	return strings.Trim(pattern[:strings.LastIndexByte(pattern, '/')+1], "/")
}

// patternsApart returns a set that tests each of a rule's patterns by itself, so that
// one cannot undo another. Each has prefix in front, and loses any "!".
func patternsApart(rule *loader.File, prefix string) *glob.Set {
	lists := make([][]string, len(rule.Patterns))
	for i, pattern := range rule.Patterns {
		lists[i] = []string{prefix + strings.TrimPrefix(pattern.Text, "!")}
	}
	return glob.NewSet(lists)
}

// A ruleTarget is a target as the patterns of one rule see it.
type ruleTarget struct {
	rel      string // From the folder that the patterns are matched from.
	isFolder bool
}

// targetOf returns the one target of a result as a rule sees it, and false if there
// is none or it is outside the rule's folder. A target that is outside but links
// inside is taken by its real path, to show that its patterns are not at fault.
func (in *inspector) targetOf(result *loader.Result, rule *loader.File) (ruleTarget, bool) {
	targets := result.Targets()
	if len(targets) != 1 {
		return ruleTarget{}, false
	}
	rel, inside := result.PathFrom(rule, 0)
	if !inside {
		rel, inside = source.Rel(rule.Base, in.resolve(targets[0].Path).Path)
	}
	return ruleTarget{rel, targets[0].Folder}, inside
}

// matching returns those of a rule's patterns that match the target in a set from
// patternsApart. For a folder, they are those that match every file in it.
func (t ruleTarget) matching(rule *loader.File, set *glob.Set) []frontmatter.Pattern {
	matches := set.Match(t.rel)
	if t.isFolder {
		matches = set.Folder(t.rel).MatchAll()
	}
	patterns := make([]frontmatter.Pattern, len(matches))
	for i, m := range matches {
		patterns[i] = rule.Patterns[m.Rule]
	}
	return patterns
}
