package views

import (
	"errors"
	"strings"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// How old the search for nested files may be, since it walks the repository.
const (
	listingAge = 1500 * time.Millisecond // With the search itself, within 2 s.
	anyAge     = time.Duration(1<<63 - 1)
)

func (f Folder) lookupLayers(snap *repo.Snapshot, name string) (Node, error) {
	if f.path == "" {
		return f.lookupLayer(snap, name)
	}
	form, err := snap.Form(f.spec)
	if err != nil {
		return Node{}, err
	}
	want := f.child(name)
	node, err := want.inLayers(form, anyAge)
	if errors.Is(err, ErrNotFound) {
		return want.inLayers(form, want.maxAgeOnMiss(form))
	}
	return node, err
}

func (f Folder) inLayers(form *repo.Form, maxAge time.Duration) (Node, error) {
	layers, err := layerTreeOf(form, maxAge)
	if err != nil {
		return Node{}, err
	}
	if found, ok := layers.files[f.path]; ok {
		return file(loader.Text{found.body}, found.err)
	}
	if layers.folders[f.path] != nil {
		return f.node(false), nil
	}
	return Node{}, ErrNotFound
}

// maxAgeOnMiss returns how old the search may be for a name that it did not find.
// If that is a real folder or Markdown file, the search is made again, so that a
// nested file can be read by name as soon as it is written.
func (f Folder) maxAgeOnMiss(form *repo.Form) time.Duration {
	if rel, ok := repositoryPath(f.path); ok && !strings.Contains("/"+f.path, "/.") {
		at, _ := form.Source.Resolve(source.Child(form.Root, rel)) // Ignore err: the search hits it again.
		if at.Kind == source.Dir || at.Kind == source.File && strings.HasSuffix(rel, ".md") {
			return 0
		}
	}
	return listingAge
}

// lookupLayer looks up <type> or <type>.md.
func (f Folder) lookupLayer(snap *repo.Snapshot, name string) (Node, error) {
	layerName, isFile := strings.CutSuffix(name, ".md")
	layer, err := decision.ParseLayer(layerName)
	if err != nil {
		return Node{}, ErrNotFound
	}
	if !isFile {
		return f.child(name).node(true), nil
	}
	_, result, err := Load(snap, f.spec)
	if err != nil {
		return Node{}, err
	}
	return file(Selection{Layer: layer}.Of(result))
}

func (f Folder) listLayers(snap *repo.Snapshot) ([]source.Entry, error) {
	var entries []source.Entry
	if f.path == "" {
		for _, layer := range decision.Layers() {
			entries = append(entries, source.Entry{Name: layer.Name(), Kind: source.Dir},
				source.Entry{Name: layer.Name() + ".md", Kind: source.File})
		}
		return entries, nil
	}
	form, err := snap.Form(f.spec)
	if err != nil {
		return nil, err
	}
	layers, err := layerTreeOf(form, listingAge)
	if err != nil {
		return nil, err
	}
	return layers.folders[f.path], nil
}
