// Package views is the one tree of generated files behind the mount, export and
// the commands:
//
//	prompt.md  why.md  manifest.json
//	for/<path>/{prompt.md,added.md,why.md,manifest.json}
//	layers/<type>.md  layers/<type>/…
//	portable/…  portable/report/index.html
//	at/<rev>/…
//
// A [Folder] is only an address. What it holds is worked out at each call, from
// the snapshot that the caller brings.
package views

import (
	"errors"
	"io/fs"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/ignore"
)

// Folder is a place in the tree. Equal Folders are the same place, and the zero
// Folder is the top.
type Folder struct {
	spec repo.Spec
	area string // The subfolder of the top one that it lies in, if any.
	path string // Within the area.
}

// Node is what a name in a folder is: a File, a Dir or a Link.
type Node struct {
	Kind   source.Kind
	Folder Folder
	Text   loader.Text // A file's content, or a link's target.
	// Fixed is whether the name will always give this node.
	Fixed bool
}

// Gitignore hides a mount or an export from git, wherever it is put.
const Gitignore = "*\n"

// Top returns the top folder of one form of the repository.
func Top(spec repo.Spec) Folder { return Folder{spec: spec} }

// InRevision reports whether f shows a commit. A link in at/ may lead to it.
func (f Folder) InRevision() bool { return f.spec.Commit != "" }

// FileMode returns the permissions for a copy of one of f's files: read-only
// and, unless it is safe to share, for its owner alone.
func (f Folder) FileMode() fs.FileMode {
	if f.spec.Portable {
		return 0o444
	}
	return 0o400
}

func (f Folder) child(name string) Folder {
	f.path = source.Child(f.path, name)
	return f
}

func (f Folder) node(fixed bool) Node { return Node{Kind: source.Dir, Folder: f, Fixed: fixed} }

func file(text loader.Text, err error) (Node, error) {
	if err != nil {
		return Node{}, err
	}
	return Node{Kind: source.File, Text: text}, nil
}

// The folders directly below a top one. Every form of the repository has the
// first two.
const (
	ForFolder      = "for"
	LayersFolder   = "layers"
	portableFolder = "portable"
	atFolder       = "at"
	reportFolder   = "report"
)

// Subfolders returns the names of the folders in a top folder.
func (f Folder) Subfolders() []string {
	switch {
	case f.spec.Portable:
		return []string{ForFolder, LayersFolder, reportFolder}
	case f.spec.Commit != "":
		return []string{ForFolder, LayersFolder, portableFolder}
	}
	return []string{ForFolder, LayersFolder, portableFolder, atFolder}
}

// fixed looks up a name whose answer does not depend on the disk.
func (f Folder) fixed(name string) (Node, bool) {
	switch {
	case f == Folder{} && name == ignore.FileName:
		return Node{Kind: source.File, Text: loader.Text{Gitignore}, Fixed: true}, true
	case f.area == "" && name == portableFolder && !f.spec.Portable:
		f.spec.Portable = true
		return f.node(true), true
	case f.area == "" && slices.Contains(f.Subfolders(), name):
		f.area = name
		return f.node(true), true
	case f.area == ForFolder && isAlwaysFolder(name):
		return f.child(name).node(true), true
	}
	return Node{}, false
}

// Lookup returns what a name is. If it is nothing, the error is [ErrNotFound].
func (f Folder) Lookup(snap *repo.Snapshot, name string) (Node, error) {
	if node, ok := f.fixed(name); ok {
		return node, nil
	}
	switch f.area {
	case ForFolder:
		return f.lookupFor(snap, name)
	case LayersFolder:
		return f.lookupLayers(snap, name)
	case atFolder:
		return f.lookupAt(snap, name)
	case reportFolder:
		return f.lookupReport(snap, name)
	}
	return file(Generate(snap, f.spec, name))
}

// List returns the names to show. Others may resolve too.
func (f Folder) List(snap *repo.Snapshot) ([]source.Entry, error) {
	switch f.area {
	case ForFolder:
		return f.listFor(snap)
	case LayersFolder:
		return f.listLayers(snap)
	case atFolder:
		return f.listAt(snap)
	case reportFolder:
		return []source.Entry{{Name: pageFile, Kind: source.File}}, nil
	}
	var entries []source.Entry
	if f == (Folder{}) {
		entries = append(entries, source.Entry{Name: ignore.FileName, Kind: source.File})
	}
	for _, g := range generatedFiles {
		if !g.needsTarget {
			entries = append(entries, source.Entry{Name: g.name, Kind: source.File})
		}
	}
	for _, name := range f.Subfolders() {
		entries = append(entries, source.Entry{Name: name, Kind: source.Dir})
	}
	return entries, nil
}

// ErrNotFound is the error for a name that the tree does not have. It is not
// fs.ErrNotExist, which a failed read of the disk can be.
var ErrNotFound = errors.New("no such view")
