// Package escape rewrites a file's text and path as Claude Code 2.1.358 does, to
// keep them from being mistaken for its own headings and tags.
//
// Every function takes time linear in its input. Letters that look like ASCII
// are recognised by their Unicode decomposition and a short table. Claude Code
// recognises more of them.
package escape

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// Path returns path as the start block prints it. That is the path itself,
// unless it has a line break: then it is a JSON string with every invisible
// character escaped (testdata/cases/name-line-break).
func Path(path string) string {
	if !strings.ContainsFunc(path, isLineBreak) {
		return path
	}
	const special, short = "\b\t\n\f\r\"\\", `btnfr"\`
	quoted := []byte{'"'}
	for _, r := range path {
		if i := strings.IndexRune(special, r); i >= 0 {
			quoted = append(quoted, '\\', short[i])
		} else if !isVisible(r) {
			for _, unit := range utf16.AppendRune(nil, r) {
				quoted = fmt.Appendf(quoted, `\u%04x`, unit)
			}
		} else {
			quoted = append(quoted, string(r)...)
		}
	}
	return string(quoted) + `"`
}

// Memory cleans the text of auto memory: lines end in LF, invisible characters
// are removed, and reserved tags are escaped as by [Tags]
// (testdata/cases/automem-sanitised, automem-reserved-tags).
func Memory(text string) string {
	return Tags(strings.Map(memoryRune, strings.ReplaceAll(text, "\r\n", "\n")))
}

// memoryRune returns what r becomes in auto memory, or -1 if it is removed.
func memoryRune(r rune) rune {
	switch r {
	case '\r', '\u2028', '\u2029':
		return '\n'
	case '\t', '\n', '\u200c', '\u200d', '\ufe0e', '\ufe0f': // Scripts and emoji need the last four.
		return r
	}
	if !isVisible(r) {
		return -1
	}
	return r
}
