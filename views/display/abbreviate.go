package display

import (
	"slices"
	"strings"
)

// Abbreviate fits a path in some columns by putting "…" in place of a run of its
// folders. The result could stand for none of the other paths, so it keeps what
// tells the path apart from them. If no such form fits, it returns the whole path.
func Abbreviate(path string, others []string, columns int) string {
	if Width(path) <= columns {
		return path
	}
	segments := strings.Split(path, "/")
	for dropped := 1; dropped < len(segments); dropped++ {
		// The outer folders say most about where a file is, so inner ones go first.
		for first := len(segments) - 1 - dropped; first >= 0; first-- {
			head := strings.Join(append(slices.Clip(segments[:first]), ""), "/")
			tail := "/" + strings.Join(segments[first+dropped:], "/")
			alsoFits := func(other string) bool {
				return other != path && len(other) > len(head)+len(tail) && strings.HasPrefix(other, head) && strings.HasSuffix(other, tail)
			}
			if short := head + "…" + tail; Width(short) <= columns && !slices.ContainsFunc(others, alsoFits) {
				return short
			}
		}
	}
	return path
}
