package main

import (
	"slices"
	"strconv"
	"testing"
)

// FuzzSplitList requires that any name survives quoting, among other lines.
func FuzzSplitList(f *testing.F) {
	for _, name := range []string{"a b.ts", "café\n\"x\"\\", "\xff", "`x`"} {
		f.Add(name)
	}
	never := func(string) bool { return false }
	f.Fuzz(func(t *testing.T, name string) {
		splitList(name, false, never)
		list := "\uFEFFfirst \r\n \r\n\t" + strconv.Quote("./"+name) + " \r\n`last`"
		if got, want := splitList(list, false, never), []string{"first", "./" + name, "`last`"}; !slices.Equal(got, want) {
			t.Errorf("splitList(%q) = %q", list, got)
		}
	})
}
