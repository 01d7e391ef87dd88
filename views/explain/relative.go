package explain

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// relative returns the path of p from the folder dir, with ".." as needed.
func relative(dir, p string) string {
	var up string
	for !source.Within(dir, p) {
		dir, up = path.Dir(dir), source.Child(up, "..")
	}
	rel, _ := source.Rel(dir, p)
	return cmp.Or(source.Child(up, rel), ".")
}

// linkTarget returns, as a code span, what a symbolic link at link must hold to point at file.
func linkTarget(link, file string) string { return display.Code(relative(path.Dir(link), file)) }

// LinkDestination returns what a Markdown link in one file needs to lead to another.
func LinkDestination(from, to string) string {
	return (&url.URL{Path: relative(path.Dir(from), to)}).String()
}

// importOf returns the mention by which f would import a file, as a code span.
func importOf(f *loader.File, file string) string {
	return display.Code("@" + strings.ReplaceAll(importPath(f, file), " ", `\ `))
}

// importPath returns the path by which f would import a file.
func importPath(f *loader.File, file string) string {
	rel := relative(path.Dir(f.Real), file)
	if !isLetter(rel[0]) && rel[0] != '.' {
		return "./" + rel
	}
	return rel
}
