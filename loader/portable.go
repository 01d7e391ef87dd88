package loader

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
)

// A Confinement is the knowledge of a source that shows only the repository, at
// [source.PortableRoot]. The source alone keeps secrets out; the loader asks only so
// that it can say what was withheld.
type Confinement interface {
	// Withholds reports whether a path could never be shown, whether or not
	// anything is there.
	Withholds(path string) (bool, error)
}

// PortableConfig is Claude Code as it starts in a fresh clone on a fresh
// machine, in the folder dir of the repository.
func PortableConfig(dir string, confinement Confinement) Config {
	return Config{
		Dir: source.Child(source.PortableRoot, dir), Home: "/#home", ManagedDir: "/#managed",
		Without: Sources{User: true, Local: true}, Confinement: confinement,
	}
}

// Portable reports whether the loader gives a portable view.
func (l *Loader) Portable() bool { return l.config.Confinement != nil }

// portableName gives no hint of anything outside the repository.
func portableName(p string) string {
	switch rel, inside := source.Rel(source.PortableRoot, p); {
	case !path.IsAbs(p):
		return p
	case !inside:
		return "(outside the repository)"
	case rel == "":
		return "."
	default:
		return rel
	}
}

// withheld reports whether c, which leads nowhere, would load but for the
// confinement. It must not depend on what is on this machine's disk, so a path
// that git does not track counts if it is not Markdown and is not prose.
func (l *Loader) withheld(c candidate, at source.Resolved) (bool, error) {
	if !l.Portable() || at.Kind != source.Missing || c.from == nil && !at.Link {
		return false, nil
	}
	if !isMarkdown(at.Path) && (at.Link || looksLikePath(c.mention.Path)) {
		return true, nil
	}
	return l.config.Confinement.Withholds(at.Path)
}

// portableBody returns f's text with LF line ends, and without the "@" of each
// mention that loads a file or is withheld, so that no other agent imports it.
func (l *Loader) portableBody(f *File) (string, error) {
	var offsets []int
	for _, m := range f.Mentions[:min(len(f.Mentions), maxWalkPaths)] {
		c := candidate{path: f.ImportPath(m.Path), from: f, mention: m}
		at, err := l.src.Resolve(c.path)
		if err != nil {
			return "", err
		}
		withheld, err := l.withheld(c, at)
		if err != nil {
			return "", err
		}
		loads := at.Kind == source.File && m.Fault == markdown.None && IsText(c.path) && l.inStart(c.path) && l.inStart(at.Path)
		if (loads || withheld || at.Kind == source.Submodule) && m.Offset >= 0 {
			offsets = append(offsets, m.Offset)
		}
	}
	slices.Sort(offsets)
	var body strings.Builder
	copied := 0
	for _, offset := range slices.Compact(offsets) {
		body.WriteString(f.Text[copied:offset])
		copied = offset + len("@")
	}
	body.WriteString(f.Text[copied:])
	return strings.ReplaceAll(body.String(), "\r", "\n"), nil
}
