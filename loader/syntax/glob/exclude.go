package glob

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// maxExcludeLength bounds the cost of a match. No path is longer.
const maxExcludeLength = 4096

// An Exclude is one pattern of `claudeMdExcludes`. Parentheses in it make a group,
// so `**/(shop)/*` finds the folder `shop` and not `(shop)`; `[(]shop[)]` does.
type Exclude struct {
	text    string
	negated bool
	expr    *regexp.Regexp // Nil if the pattern is empty or malformed.
	tree    *syntax.Regexp // The syntax tree of expr.
	literal string         // Text that is in every path that expr matches, and is much quicker to search for.
}

// NewExclude compiles a pattern. An empty or malformed pattern is not an error:
// it matches nothing. The only error is an [UnsupportedError].
func NewExclude(pattern string) (*Exclude, error) {
	if len(pattern) > maxExcludeLength {
		return nil, UnsupportedError{Feature: LongPattern}
	}
	e := &Exclude{text: forwardSlashes(pattern)}
	body := e.text
	for strings.HasPrefix(body, "!") && !strings.HasPrefix(body, "!(") {
		body, e.negated = body[1:], !e.negated
	}
	if body == "" {
		return e, nil
	}
	expr, err := translate(mapUnits(strings.TrimPrefix(body, "./"), unitRune))
	if err != nil {
		return nil, err
	}
	// Both fail for a malformed pattern, such as `[z-a]`.
	e.expr, _ = regexp.Compile(expr)
	e.tree, _ = syntax.Parse(expr, syntax.Perl)
	for _, literal := range e.literalParts() {
		if len(literal) > len(e.literal) {
			e.literal = literal
		}
	}
	return e, nil
}

// literalParts returns texts that are in everything that expr matches.
func (e *Exclude) literalParts() (literals []string) {
	if e.tree == nil || e.tree.Op != syntax.OpConcat {
		return nil
	}
	for _, part := range e.tree.Sub {
		if part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 {
			literals = append(literals, string(part.Rune))
		}
	}
	return literals
}

// Literals returns texts that each excluded path holds, for searching many paths at
// once. Only a pattern that starts with a wildcard has any.
func (e *Exclude) Literals() []string {
	if !strings.HasPrefix(e.text, "*") {
		return nil
	}
	return slices.DeleteFunc(e.literalParts(), func(literal string) bool { return !isASCII(literal) })
}

// Match reports whether the file at absPath is excluded. A path that equals the
// pattern always matches, even if it holds special characters. A pattern that
// starts with "!" excludes every file that the rest does not match
// (testdata/cases/excludes-negation).
func (e *Exclude) Match(absPath string) bool {
	if absPath == e.text {
		return true
	}
	if !isASCII(absPath) {
		absPath = mapUnits(absPath, unitRune)
	}
	return e.expr != nil && (strings.Contains(absPath, e.literal) && e.expr.MatchString(absPath)) != e.negated
}

// Relative reports whether the pattern can match only relative paths. It then
// excludes nothing, since it is tested against absolute ones
// (testdata/cases/excludes-relative).
func (e *Exclude) Relative() bool {
	if e.negated || strings.HasPrefix(e.text, "/") || e.expr == nil {
		return false
	}
	leadingSlash, _ := matchesAtStart(e.tree)
	return !leadingSlash
}

// matchesAtStart reports whether re can match text that starts with a slash, and
// whether it can match the empty string.
func matchesAtStart(re *syntax.Regexp) (leadingSlash, empty bool) {
	switch re.Op {
	case syntax.OpLiteral:
		return re.Rune[0] == '/', false
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true, false
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			leadingSlash = leadingSlash || re.Rune[i] <= '/' && '/' <= re.Rune[i+1]
		}
		return leadingSlash, false
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			subSlash, subEmpty := matchesAtStart(sub)
			leadingSlash, empty = leadingSlash || subSlash, empty || subEmpty
		}
		return leadingSlash, empty
	}
	empty = true
	for i := 0; i < len(re.Sub) && empty && !leadingSlash; i++ {
		leadingSlash, empty = matchesAtStart(re.Sub[i])
	}
	return leadingSlash, empty || re.Op == syntax.OpStar || re.Op == syntax.OpQuest
}

// ExcludeBase splits an absolute pattern at the last slash before its first
// wildcard, or at its last slash if it has none. Claude Code resolves the
// symbolic links in dir, and tries rest in the result too
// (testdata/cases/excludes-symlink-prefix). If there is no folder to resolve,
// dir is "".
func ExcludeBase(pattern string) (dir, rest string) {
	pattern = forwardSlashes(pattern)
	if !strings.HasPrefix(pattern, "/") {
		return "", pattern
	}
	fixed := pattern
	if i := strings.IndexAny(pattern, "*?{["); i >= 0 {
		fixed = pattern[:i]
	}
	end := strings.LastIndexByte(fixed, '/')
	if end == 0 {
		return "", pattern
	}
	return pattern[:end], pattern[end+1:]
}

// forwardSlashes turns each backslash into a separator, as Claude Code does on
// every system. So an exclude has no escapes.
func forwardSlashes(pattern string) string { return strings.ReplaceAll(pattern, `\`, "/") }
