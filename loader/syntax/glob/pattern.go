package glob

import (
	"slices"
	"strings"

	"claudemdfs/loader/syntax/jstext"
)

// maxSlashClasses is how many classes of one pattern may stand for a slash, as
// `[.-9]` can. Each doubles the routes, so any later ones stay within a name.
const maxSlashClasses = 4

// A pattern matches a path if any of its routes does. Nearly all have one.
type pattern struct {
	negated bool
	routes  []route
}

// A route leads from the root to a file or folder, a name at a time.
type route struct {
	steps       []step
	foldersOnly bool
}

type step struct {
	segment
	deep bool // any number of folders may come before it
}

// Dead says, in a short phrase, why a pattern of a [Set] can match nothing
// whatever the files, and returns "" if it can match. It takes for granted that
// no folder is called `~`, and that `src\api` is not meant to find `srcapi`.
func Dead(pattern string) (reason string) {
	text := strings.TrimPrefix(pattern, "!")
	switch {
	case separatesWithBackslash(text):
		return "a backslash does not separate folders"
	case strings.HasPrefix(text, "~/"):
		return "~ does not stand for the home folder"
	}
	_, reason = parse(pattern)
	return reason
}

// separatesWithBackslash tells a Windows path from an escape, such as `v\d.txt`
// or `a\*b`, by what follows the backslash: the start of a name or of a glob.
func separatesWithBackslash(text string) bool {
	for i := 1; i+2 < len(text); i++ {
		next := text[i+1 : i+3]
		if text[i] == '\\' && (next == "**" || next == "*." || isWord(rune(next[0])) && isWord(rune(next[1]))) {
			return true
		}
	}
	return false
}

// parse reads one pattern. If that leaves no route, dead says why.
func parse(text string) (p pattern, dead string) {
	if jstext.Blank(text) {
		return p, "it is empty"
	}
	if text[0] == '#' {
		return p, "a leading # makes it a comment"
	}
	text, p.negated = strings.CutPrefix(text, "!")
	anchored := strings.Contains(strings.TrimSuffix(text, "/"), "/")
	if text = trimTrailingSpace(text); text == "" {
		text = "*"
	}
	tokens, dead := tokenize(closeByStar(text))
	if dead != "" {
		return p, dead
	}
	if tokens[0].kind == slash {
		tokens, anchored = tokens[1:], true
	}
	for _, variant := range slashVariants(tokens) {
		routes, reason := findRoutes(splitNames(variant), anchored)
		p.routes, dead = append(p.routes, routes...), reason
	}
	if len(p.routes) == 0 {
		return p, dead
	}
	return p, ""
}

// trimTrailingSpace drops the space that ends text, but for one after a backslash.
func trimTrailingSpace(text string) string {
	trimmed := strings.TrimRightFunc(text, jstext.IsSpace)
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if trimmed != text && backslashes%2 == 1 {
		return trimmed + " "
	}
	return trimmed
}

// slashVariants returns tokens with each class that holds a slash read both
// ways: as a unit of a name, and as a separator.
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
// why there are none.
func findRoutes(names [][]token, anchored bool) (routes []route, dead string) {
	foldersOnly := len(names) > 1 && len(names[len(names)-1]) == 0
	if foldersOnly {
		names = names[:len(names)-1]
	}
	steps := make([]step, 0, len(names))
	deep := !anchored
	for i, name := range names {
		last := i == len(names)-1
		// Straight after a leading `**/`, a second is a mere `*/`.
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
			return nil, "a name next to a slash is empty"
		case next.glob == "." || next.glob == "..":
			return nil, "paths are matched without . or .. in them"
		case i == 0 && !deep && strings.HasPrefix(next.glob, ".."):
			return nil, "a path that starts with .. never matches"
		}
		steps, deep = append(steps, next), false
	}
	return append(routes, route{steps, foldersOnly}), ""
}

// closeByStar rewrites the first piece of a list that YAML has rejected, such as
// `[src/*, **/*.ts]`. In Claude Code 2.1.358 the first star closes the stray
// bracket, and what lies between stands for any run of its own characters. Of
// those runs, real paths have only the text itself and the empty one.
func closeByStar(text string) string {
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
