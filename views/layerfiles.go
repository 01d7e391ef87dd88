package views

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// shownDotClaude keeps Claude Code from loading a copy of the rules that lies
// inside the repository.
const shownDotClaude = "dot-claude"

// Layers is every file that can load, at the start or on some read, under a
// name that mirrors its path: project/dot-claude/rules/go.md.
type Layers struct {
	files   map[string]LayerFile
	folders map[string][]source.Entry
	scanned []string // The folders of the working tree that were looked in.
}

// LayerFile is a file's processed text or, past one of our limits, why it has none.
type LayerFile struct {
	Body string
	Err  error

	path string
}

// File returns the file of that name, if there is one.
func (l *Layers) File(name string) (LayerFile, bool) {
	f, found := l.files[name]
	return f, found
}

// List returns what a folder holds, or nil.
func (l *Layers) List(name string) []source.Entry { return l.folders[name] }

// layersOf returns the files that can load. Their text is fresh, but the search
// for nested ones may be up to maxAge old. It skips folders that git ignores.
func layersOf(form *repo.Form, maxAge time.Duration) (*Layers, error) {
	scanned, err := form.NestedFolders(maxAge)
	if err != nil {
		return nil, err
	}
	kept, _ := repo.Derived(form, func() (*atomic.Pointer[Layers], error) { return new(atomic.Pointer[Layers]), nil })
	if last := kept.Load(); last != nil && slices.Equal(last.scanned, scanned) {
		return last, nil
	}
	l, err := form.Loader()
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, rel := range scanned {
		// A folder of the working tree may be a link in the commit, and no search follows those.
		dir := source.Child(form.Root, rel)
		if at, err := form.Source.Resolve(dir); err != nil {
			return nil, err
		} else if at.Path == dir {
			folders = append(folders, dir)
		}
	}
	all, err := l.Reachable(folders)
	if err != nil {
		return nil, err
	}
	layers := &Layers{make(map[string]LayerFile), make(map[string][]source.Entry), scanned}
	add := func(layer decision.Layer, f LayerFile) {
		name, mirrorErr := mirror(form, l, layer, f.path)
		err = cmp.Or(err, mirrorErr)
		layers.add(name, f)
	}
	for _, f := range all.Files {
		add(f.Layer, LayerFile{Body: f.Body(), path: f.Path})
	}
	for _, d := range all.Decisions {
		if overLimit := l.LimitError(d); overLimit != nil {
			add(d.Layer, LayerFile{Err: overLimit, path: d.Path})
		}
	}
	if err != nil {
		return nil, err
	}
	kept.Store(layers)
	return layers, nil
}

// mirror names a file from its layer's root, which may itself be a link.
func mirror(form *repo.Form, l *loader.Loader, layer decision.Layer, path string) (string, error) {
	at, err := form.Source.Resolve(l.Root(layer))
	rel, inside := source.Rel(l.Root(layer), path)
	if !inside {
		rel, inside = source.Rel(at.Path, path)
	}
	if path == loader.ManagedKeyPath {
		rel = "_managed-settings.md"
	} else if !inside {
		rel = "_outside" + path
	}
	return layer.Name() + "/" + replaceSegments(rel, loader.DotClaude, shownDotClaude), err
}

// unmirror returns the path from the repository's root that a name in the
// project or local layer stands for.
func unmirror(name string) (rel string, ok bool) {
	layer, rel, _ := strings.Cut(name, "/")
	return replaceSegments(rel, shownDotClaude, loader.DotClaude), layer == decision.Project.Name() || layer == decision.Local.Name()
}

func replaceSegments(path, old, with string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if segment == old {
			segments[i] = with
		}
	}
	return strings.Join(segments, "/")
}

func (l *Layers) add(name string, f LayerFile) {
	// Only a real "dot-claude" or "_outside" in the repository can take another's name.
	for ; l.files[name].path != "" || l.folders[name] != nil; name += "~" {
		if l.files[name].path == f.path {
			return
		}
	}
	l.files[name] = f
	for kind := source.File; ; kind = source.Dir {
		dir, base := source.Split(name)
		listed := l.folders[dir] != nil
		l.folders[dir] = append(l.folders[dir], source.Entry{Name: base, Kind: kind})
		if name = dir; listed || dir == "" {
			return
		}
	}
}
