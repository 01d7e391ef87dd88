package source

import "strings"

// Fold returns the form that all spellings of a name or path share on a disk that
// ignores letter case.
func Fold(name string) string { return strings.ToLower(name) }
