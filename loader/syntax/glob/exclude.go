package glob

import (
	"regexp"
	"regexp/syntax"
	"strings"
)

// maxExcludeLength bounds the cost of a match. No path is longer.
const maxExcludeLength = 4096

// An Exclude is one pattern of `claudeMdExcludes`. Parentheses in it make a group,
// so `**/(shop)/*` finds the folder `shop` and not `(shop)`; `[(]shop[)]` does.
type Exclude struct {
	text    string
	negated bool
	expr    *regexp.Regexp // nil if the pattern is empty or malformed
	tree    *syntax.Regexp // of expr
	literal string         // in every path that expr matches, and far quicker to look for
}

// NewExclude prepares a pattern. One that is empty or malformed is harmless; the
// error is an [UnsupportedError], for one that Claude Code may understand and this
// package does not.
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
	if e.tree, _ = syntax.Parse(expr, syntax.Perl); e.tree != nil && e.tree.Op == syntax.OpConcat {
		for _, part := range e.tree.Sub {
			if part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 && len(part.Rune) > len(e.literal) {
				e.literal = string(part.Rune)
			}
		}
	}
	return e, nil
}

// Match reports whether the file at absPath is excluded. A pattern always matches
// the path that it spells, whatever syntax that holds.
func (e *Exclude) Match(absPath string) bool {
	if absPath == e.text {
		return true
	}
	if !isASCII(absPath) {
		absPath = mapUnits(absPath, unitRune)
	}
	return e.expr != nil && (strings.Contains(absPath, e.literal) && e.expr.MatchString(absPath)) != e.negated
}

// Relative reports whether the pattern is of no use because nothing that it
// matches starts with a slash.
func (e *Exclude) Relative() bool {
	if e.negated || strings.HasPrefix(e.text, "/") || e.expr == nil {
		return false
	}
	rooted, _ := opening(e.tree)
	return !rooted
}

// opening reports whether re can match text that starts with a slash, and
// whether it can match no text.
func opening(re *syntax.Regexp) (rooted, empty bool) {
	switch re.Op {
	case syntax.OpLiteral:
		return re.Rune[0] == '/', false
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return true, false
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			rooted = rooted || re.Rune[i] <= '/' && '/' <= re.Rune[i+1]
		}
		return rooted, false
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			subRooted, subEmpty := opening(sub)
			rooted, empty = rooted || subRooted, empty || subEmpty
		}
		return rooted, empty
	}
	empty = true
	for i := 0; i < len(re.Sub) && empty && !rooted; i++ {
		rooted, empty = opening(re.Sub[i])
	}
	return rooted, empty || re.Op == syntax.OpStar || re.Op == syntax.OpQuest
}

// ExcludeBase splits an absolute pattern at the last slash before its first
// wildcard, or at its last slash if it has none. Claude Code also tries rest in
// the folder that dir resolves to. If there is no folder to resolve, dir is "".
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

// forwardSlashes reads each backslash as a separator, as Claude Code does on
// every system. So this dialect has no escapes.
func forwardSlashes(pattern string) string { return strings.ReplaceAll(pattern, `\`, "/") }
