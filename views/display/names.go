package display

import (
	"fmt"
	"strings"
)

// Names lists paths as `git diff --name-only` does: each ends in NUL or, quoted
// if it is unusual, in a newline.
func Names(paths []string, nul bool) string {
	var out strings.Builder
	for _, path := range paths {
		if nul {
			out.WriteString(path + "\x00")
		} else {
			out.WriteString(gitQuote(path) + "\n")
		}
	}
	return out.String()
}

// gitQuote differs from strconv.Quote: git writes each byte past ASCII in octal.
func gitQuote(path string) string {
	unusual := func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }
	if !strings.ContainsFunc(path, unusual) {
		return path
	}
	const escaped, letters = "\a\b\t\n\v\f\r\"\\", `abtnvfr"\`
	quoted := []byte{'"'}
	for _, b := range []byte(path) {
		if i := strings.IndexByte(escaped, b); i >= 0 {
			quoted = append(quoted, '\\', letters[i])
		} else if unusual(rune(b)) {
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		} else {
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
