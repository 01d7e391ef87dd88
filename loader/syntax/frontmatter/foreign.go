package frontmatter

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// foreignKeyFlaws reports the keys by which other tools scope a rule, in a
// header that has no patterns of its own. Claude Code ignores them all
// (testdata/cases/paths-other-keys).
func (h header) foreignKeyFlaws(lines []string) []Flaw {
	// Other tools are lenient about YAML, so read what the author meant.
	repaired := header{strings.Join(repairLines(lines), "\n"), h.linesAbove}
	if parseOnce(h.text) != nil {
		repaired = h
	}
	root := parse(repaired.text)
	if root == nil || root.Kind != yaml.MappingNode {
		return nil
	}
	var (
		keys   []Flaw // Every foreign key, for when none of them does harm.
		scopes []Flaw // The keys that name files.
		manual []Flaw // "alwaysApply: false".
		always bool   // Whether some key asks for the rule to always load.
	)
	index := repaired.lineIndex()
	for pair := range slices.Chunk(root.Content, 2) {
		name, value := pair[0].Value, pair[1]
		if slices.ContainsFunc(keys, func(f Flaw) bool { return strings.EqualFold(f.Key, name) }) {
			continue
		}
		f := Flaw{Kind: ForeignKey, Line: index.start(pair[0]).line, Key: name}
		switch setting := strings.ToLower(name + ": " + value.Value); {
		case isScopeKey(name):
			written := WrittenTexts(repaired.readPaths(value).patterns)
			if matchesEverything(written) {
				always = true
			} else if len(written) > 0 {
				f.Cause = ScopeKey
				f.Fix = pathsKey + ": " + quoteList(written)
				scopes = append(scopes, f)
			}
		case setting == "alwaysapply: false":
			f.Cause = AlwaysApplyFalse
			manual = append(manual, f)
		case setting == "alwaysapply: true", setting == "trigger: always_on", setting == "inclusion: always":
			always = true
		default:
			continue
		}
		keys = append(keys, Flaw{Kind: IgnoredKey, Cause: RedundantKey, Line: f.Line, Key: name})
	}
	switch {
	case !always && scopes != nil:
		return scopes
	case !always && manual != nil:
		return manual
	}
	return keys
}

// isScopeKey reports whether name is a misspelling of paths, or its counterpart
// in Cursor, Windsurf, Copilot or Kiro.
func isScopeKey(name string) bool {
	return name != pathsKey && slices.Contains(
		[]string{"paths", "path", "globs", "glob", "applyto", "filematchpattern"}, strings.ToLower(name))
}

// matchesEverything reports whether a list of patterns is meant to match every
// file.
func matchesEverything(patterns []string) bool {
	negated := slices.ContainsFunc(patterns, func(p string) bool { return strings.HasPrefix(p, "!") })
	return !negated && slices.ContainsFunc(patterns, func(p string) bool {
		return p == "*" || p == "**" || p == "**/*" || p == "**/**" || p == "/**"
	})
}
