package frontmatter

import "strings"

// Negated reports whether p starts with "!", and so excludes what it matches.
func (p Pattern) Negated() bool { return strings.HasPrefix(p.Text, "!") }

// A WrittenPattern is one pattern as its author wrote it. Its braces may expand to
// several, as "*.{js,ts}" does to two.
type WrittenPattern struct {
	Pattern // The first of the expansions.
	// Globs has the text of each expansion, without any "!".
	Globs []string
}

// AsWritten groups patterns by the item that they were expanded from. An item that
// repeats the one before it joins that group.
func AsWritten(patterns []Pattern) []WrittenPattern {
	var groups []WrittenPattern
	for i, p := range patterns {
		if i == 0 || p.Written != patterns[i-1].Written {
			groups = append(groups, WrittenPattern{Pattern: p})
		}
		last := &groups[len(groups)-1]
		last.Globs = append(last.Globs, strings.TrimPrefix(p.Text, "!"))
	}
	return groups
}

// WrittenTexts returns the text of each group of [AsWritten], with its braces and any
// final "/**".
func WrittenTexts(patterns []Pattern) []string {
	texts := []string{}
	for _, group := range AsWritten(patterns) {
		texts = append(texts, group.Written)
	}
	return texts
}
