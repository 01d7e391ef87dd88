// Package escape rewrites a file's text and path as Claude Code 2.1.358 does to
// keep them from posing as its own headings and tags.
//
// Every function takes time linear in its input. Look-alike letters are matched
// through compatibility decomposition and a short table, which covers fewer of
// them than Claude Code does.
package escape

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// Path returns path as the start block prints it: as it is or, if it holds a
// line break, as a JSON string in which nothing is invisible.
func Path(path string) string {
	if !strings.ContainsFunc(path, isLineBreak) {
		return path
	}
	const special, short = "\b\t\n\f\r\"\\", `btnfr"\`
	quoted := []byte{'"'}
	for _, r := range path {
		if i := strings.IndexRune(special, r); i >= 0 {
			quoted = append(quoted, '\\', short[i])
		} else if !shows(r) {
			for _, unit := range utf16.AppendRune(nil, r) {
				quoted = fmt.Appendf(quoted, `\u%04x`, unit)
			}
		} else {
			quoted = append(quoted, string(r)...)
		}
	}
	return string(quoted) + `"`
}

// Memory sanitises the text of auto memory: lines end in LF, characters that do
// not show are dropped, and reserved tags are escaped as by [Tags].
func Memory(text string) string {
	return Tags(strings.Map(sanitise, strings.ReplaceAll(text, "\r\n", "\n")))
}

// sanitise returns what r becomes in auto memory, or -1 for nothing.
func sanitise(r rune) rune {
	switch r {
	case '\r', '\u2028', '\u2029':
		return '\n'
	case '\t', '\n', '\u200c', '\u200d', '\ufe0e', '\ufe0f': // Scripts and emoji need the last four.
		return r
	}
	if !shows(r) {
		return -1
	}
	return r
}
