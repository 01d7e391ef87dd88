package frontmatter

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parse returns the root of a header. Like Claude Code, it rewrites a header
// that is not valid YAML and parses it a second time. It returns nil if that
// fails too.
func parse(text string) *yaml.Node {
	if root := parseOnce(text); root != nil {
		return root
	}
	if second := rewriteForReparse(text); second != text {
		return parseOnce(second)
	}
	return nil
}

// parseOnce returns the root of text, or nil unless text is one YAML document.
// The values in the tree must go through [restorePlaceholders].
//
// The tree is never decoded into Go values, because that would reject repeated
// keys and apply the types of YAML 1.1.
func parseOnce(text string) *yaml.Node {
	text, ok := translate(text)
	if !ok {
		return nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, another yaml.Node
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return &yaml.Node{Kind: yaml.ScalarNode}
	case err != nil, !errors.Is(decoder.Decode(&another), io.EOF):
		return nil
	}
	return document.Content[0]
}

func followAlias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// lookup finds the key called name in root, which may be nil or not a mapping.
// The last of repeated keys wins (testdata/cases/paths-duplicate-key). If there
// is none, the first that "<<" merges in does
// (testdata/cases/paths-yaml-anchors).
func lookup(root *yaml.Node, name string) (key, value *yaml.Node) {
	if root == nil || root.Kind != yaml.MappingNode {
		return nil, nil
	}
	seen := map[*yaml.Node]bool{}
	for pending := []*yaml.Node{root}; len(pending) > 0; {
		n := followAlias(pending[len(pending)-1])
		pending = pending[:len(pending)-1]
		if seen[n] {
			continue
		}
		seen[n] = true
		for i, child := range slices.Backward(n.Content) {
			switch {
			case n.Kind == yaml.SequenceNode:
				pending = append(pending, child)
			case i%2 == 1: // A value, not a key.
			case followAlias(child).Value == name:
				return child, n.Content[i+1]
			case child.Value == "<<":
				pending = append(pending, n.Content[i+1])
			}
		}
	}
	return nil, nil
}

// isString reports whether n is a string in the core schema of YAML 1.2, where
// "yes" and dates are strings (testdata/cases/paths-yaml-core-schema).
func isString(n *yaml.Node) bool {
	if n.Kind != yaml.ScalarNode {
		return false
	}
	plain := n.Style&^yaml.TaggedStyle == 0
	taggedAsText := n.Style&yaml.TaggedStyle != 0 && (n.Tag == localTag || n.Tag == "!!str")
	return !plain || taggedAsText || !isNull(n.Value) && !isBool(n.Value) && !isNumber(n.Value)
}

func isNull(s string) bool {
	return slices.Contains([]string{"", "~", "null", "Null", "NULL"}, s)
}

func isBool(s string) bool {
	return slices.Contains([]string{"true", "True", "TRUE", "false", "False", "FALSE"}, s)
}

// isNumber reports whether Claude Code reads s as a number. Unlike the core
// schema, it allows a sign before 0x and 0o (testdata/tables/forms.json).
func isNumber(s string) bool {
	const decimal = "0123456789"
	if s == ".nan" || s == ".NaN" || s == ".NAN" {
		return true
	}
	s = trimSign(s)
	if digits, ok := strings.CutPrefix(s, "0x"); ok {
		return consistsOf(digits, decimal+"abcdefABCDEF")
	}
	if digits, ok := strings.CutPrefix(s, "0o"); ok {
		return consistsOf(digits, "01234567")
	}
	if i := strings.IndexAny(s, "eE"); i >= 0 && consistsOf(trimSign(s[i+1:]), decimal) {
		return consistsOf(strings.Replace(s[:i], ".", "", 1), decimal)
	}
	return consistsOf(strings.Replace(s, ".", "", 1), decimal) || s == ".inf" || s == ".Inf" || s == ".INF"
}

func trimSign(s string) string {
	if startsWithAny(s, "+-") {
		return s[1:]
	}
	return s
}

// consistsOf reports whether s is not empty and has only bytes of set.
func consistsOf(s, set string) bool { return s != "" && strings.TrimLeft(s, set) == "" }

func startsWithAny(s, set string) bool { return s != "" && strings.IndexByte(set, s[0]) >= 0 }
