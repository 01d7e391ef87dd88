package glob

import (
	"slices"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// maxSlashClasses is how many classes of one pattern may match a slash, as
// `[.-9]` does (testdata/tables/matrix.json). Each one doubles the routes, so
// any further ones match only inside a name.
const maxSlashClasses = 4

// A pattern matches a path if any of its routes does. Nearly all have one.
type pattern struct {
	negated bool
	routes  []route
}

// A route is a sequence of steps that matches a path from the root, one name at
// a time.
type route struct {
	steps       []step
	foldersOnly bool
}

// A step matches one name of a path.
type step struct {
	segment
	deep bool // Whether any number of folders may come before that name.
}

// parse reads one pattern. If it has no route, defect says why. A pattern with a
// slash at its start or in its middle is anchored at the root, and any other
// matches at any depth (testdata/cases/glob-anchoring).
func parse(text string) (p pattern, defect Defect) {
	if jstext.Blank(text) {
		return p, Blank
	}
	if text[0] == '#' {
		return p, Comment
	}
	text, p.negated = strings.CutPrefix(text, "!")
	anchored := strings.Contains(strings.TrimSuffix(text, "/"), "/")
	if text = trimTrailingSpace(text); text == "" {
		text = "*" // A lone "!" negates everything (testdata/cases/glob-negation-bare).
	}
	tokens, defect := tokenize(closeBracketAtStar(text))
	if defect != NoDefect {
		return p, defect
	}
	if tokens[0].kind == slash {
		tokens, anchored = tokens[1:], true
	}
	for _, variant := range slashVariants(tokens) {
		routes, reason := findRoutes(splitNames(variant), anchored)
		p.routes, defect = append(p.routes, routes...), reason
	}
	if len(p.routes) == 0 {
		return p, defect
	}
	return p, NoDefect
}

// trimTrailingSpace removes the white space at the end of text, except for a
// space that a backslash escapes (testdata/cases/glob-hash-and-spaces).
func trimTrailingSpace(text string) string {
	trimmed := strings.TrimRightFunc(text, jstext.IsSpace)
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if trimmed != text && backslashes%2 == 1 {
		return trimmed + " "
	}
	return trimmed
}

// slashVariants returns every way to read tokens, where a class that holds a
// slash is either a character of a name or a separator.
func slashVariants(tokens []token) [][]token {
	variants := [][]token{tokens}
	for i, t := range tokens {
		if t.class.has('/') && len(variants) < 1<<maxSlashClasses {
			for _, variant := range variants {
				variant = slices.Clone(variant)
				variant[i] = token{kind: slash}
				for j := max(i-1, 0); j < min(i+2, len(variant)); j++ {
					variant[j].count = min(variant[j].count, 1) // Only a written slash makes `**` special.
				}
				variants = append(variants, variant)
			}
		}
	}
	return variants
}

// splitNames splits tokens at the slashes.
func splitNames(tokens []token) [][]token {
	var names [][]token
	start := 0
	for i, t := range tokens {
		if t.kind == slash {
			names, start = append(names, tokens[start:i]), i+1
		}
	}
	return append(names, tokens[start:])
}

// starCount returns the number of stars in a name that holds nothing else.
func starCount(name []token) int {
	if len(name) != 1 {
		return 0
	}
	return name[0].count
}

// findRoutes turns the names between a pattern's slashes into routes, or says
// why there are none. `**` matches across folders only as a whole name
// (testdata/cases/glob-globstar). The rarer forms below are in
// testdata/tables/matrix.json.
func findRoutes(names [][]token, anchored bool) (routes []route, defect Defect) {
	foldersOnly := len(names) > 1 && len(names[len(names)-1]) == 0
	if foldersOnly {
		names = names[:len(names)-1]
	}
	steps := make([]step, 0, len(names))
	deep := !anchored
	for i, name := range names {
		last := i == len(names)-1
		// Directly after a leading `**/`, a second one acts as `*/`.
		globstar := starCount(name) == 2 && (i != 1 || len(steps) > 0)
		if globstar && !last {
			deep = true
			continue
		}
		// A final `**` is any name at any depth, but `/**` stays at the top.
		deep = deep || globstar && (i > 0 || foldersOnly)
		// `x/**/` and `x/***` match the folder x as well as what is in it.
		if last && len(steps) > 0 && (globstar && foldersOnly || starCount(name) > 2 && !foldersOnly) {
			routes = append(routes, route{steps, true})
		}
		next := step{newSegment(name), deep}
		switch {
		case len(name) == 0:
			return nil, EmptySegment
		case next.glob == "." || next.glob == "..":
			return nil, DotSegment
		case i == 0 && !deep && strings.HasPrefix(next.glob, ".."):
			return nil, LeadingDots
		}
		steps, deep = append(steps, next), false
	}
	return append(routes, route{steps, foldersOnly}), NoDefect
}

// closeBracketAtStar rewrites a pattern with a "[" that is never closed. That is
// what the first item of `[src/*, **/*.ts]` becomes, since the list is not valid
// YAML. In Claude Code the first star closes the bracket, and the text between
// them matches any run of its own characters (testdata/cases/glob-open-bracket).
// Only two such runs are likely in a real path, the text itself and the empty
// string, so only those are mirrored.
func closeBracketAtStar(text string) string {
	inside, opened := strings.CutPrefix(text, "[")
	before, after, starred := strings.Cut(inside, "*")
	switch {
	case !opened || !starred || strings.ContainsAny(inside, `]\?`):
		return text
	case after == "" && strings.Trim(before, "/") != "":
		return strings.TrimSuffix(before, "/")
	case after != "" && !strings.Contains(inside, "/"):
		return after
	}
	return text
}
