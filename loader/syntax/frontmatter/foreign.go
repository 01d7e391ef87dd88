package frontmatter

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// foreignKeys reports the keys by which other tools scope a rule, in a header
// that has no patterns of its own.
func (h header) foreignKeys(lines []string) []Flaw {
	// Other tools are lenient about YAML, so read what the author meant.
	mended := header{strings.Join(mendAll(lines), "\n"), h.above}
	if parseOnce(h.text) != nil {
		mended = h
	}
	root := parse(mended.text)
	if root == nil || root.Kind != yaml.MappingNode {
		return nil
	}
	var (
		keys   []Flaw // every foreign key, as harmless
		scopes []Flaw // those that name files
		manual []Flaw // "alwaysApply: false"
		always bool
	)
	index := mended.lineIndex()
	for pair := range slices.Chunk(root.Content, 2) {
		name, value := pair[0].Value, pair[1]
		if slices.ContainsFunc(keys, func(f Flaw) bool { return strings.EqualFold(f.Key, name) }) {
			continue
		}
		f := Flaw{Kind: ForeignKey, Line: index.start(pair[0]).line, Key: name}
		switch setting := strings.ToLower(name + ": " + value.Value); {
		case isScopeKey(name):
			written := writtenPieces(mended.read(value).patterns)
			if universal(written) {
				always = true
			} else if len(written) > 0 {
				f.Detail = name + " is ignored; only paths scopes a rule"
				f.Fix = pathsKey + ": " + quoteList(written)
				scopes = append(scopes, f)
			}
		case setting == "alwaysapply: false":
			f.Detail = name + ": false is ignored; only paths scopes a rule"
			manual = append(manual, f)
		case setting == "alwaysapply: true", setting == "trigger: always_on", setting == "inclusion: always":
			always = true
		default:
			continue
		}
		keys = append(keys, Flaw{Kind: IgnoredKey, Line: f.Line, Key: name,
			Detail: name + " is ignored, but the rule is always on without it"})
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

// universal reports whether a list of patterns is meant to take in every file.
func universal(patterns []string) bool {
	negated := slices.ContainsFunc(patterns, func(p string) bool { return strings.HasPrefix(p, "!") })
	return !negated && slices.ContainsFunc(patterns, func(p string) bool {
		return p == "*" || p == "**" || p == "**/*" || p == "**/**" || p == "/**"
	})
}

func writtenPieces(patterns []Pattern) []string {
	written := make([]string, len(patterns))
	for i, p := range patterns {
		written[i] = p.Written
	}
	return slices.Compact(written)
}
