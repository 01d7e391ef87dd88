package source

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// This file has all that is known about names that differ only in letter case.
//
// Whether two such names are one file is up to the disk: a [Source] on the default disk
// of macOS or Windows finds a name in any letter case, and lists it as it is stored.
// Whether Claude Code takes them for one is up to the [Platform].

// Fold returns the form that all spellings of a name or path share on a disk that
// ignores letter case. Those of macOS and Linux ignore how accents are encoded too.
func Fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// RelFold is [Rel] for a dir that p may spell in other letter case.
func RelFold(dir, p string) (string, bool) {
	if rel, ok := Rel(dir, p); ok {
		return rel, true
	}
	for name := range strings.SplitSeq(dir, "/") {
		var first string
		if first, p, _ = strings.Cut(p, "/"); !strings.EqualFold(first, name) {
			return "", false
		}
	}
	return p, true
}

// Stored returns a path that exists, and has no links, as its folders list it, which on a disk that
// ignores letter case may differ from how it was typed. The names down to top are taken
// as they are, and so is any name in a folder that cannot be listed.
func (r *Resolver) Stored(top, p string) (string, error) {
	stored := top
	for _, spelled := range Descend(top, p) {
		_, name := Split(spelled)
		entries, err := r.List(stored)
		if err != nil && !errors.Is(err, fs.ErrPermission) {
			return "", err
		}
		stored = Child(stored, listedName(entries, name))
	}
	return stored, nil
}

// listedName returns the name under which a folder lists one that it is known to hold.
func listedName(entries []Entry, name string) string {
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == name }) {
		folded := Fold(name)
		if i := slices.IndexFunc(entries, func(e Entry) bool { return Fold(e.Name) == folded }); i >= 0 {
			return entries[i].Name
		}
	}
	return name
}

// Key returns a path in the form in which Claude Code remembers that it has seen it.
func (pl Platform) Key(p string) string {
	if pl == Windows {
		return strings.ToLower(p)
	}
	return p
}

// Same reports whether Claude Code takes two paths for one.
func (pl Platform) Same(a, b string) bool { return pl.Key(a) == pl.Key(b) }

// Rel is [Rel] as the platform does it: on Windows, in any letter case.
func (pl Platform) Rel(dir, p string) (string, bool) {
	if pl == Windows {
		return RelFold(dir, p)
	}
	return Rel(dir, p)
}

// ByName returns a copy of entries in the order of their names. On Windows that is the
// order in which NTFS lists them, by their names in upper case. Elsewhere it is [ByName].
func (pl Platform) ByName(entries []Entry) []Entry {
	sorted := ByName(entries)
	if pl == Windows {
		slices.SortStableFunc(sorted, func(a, b Entry) int { return strings.Compare(strings.ToUpper(a.Name), strings.ToUpper(b.Name)) })
	}
	return sorted
}
