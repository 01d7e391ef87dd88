package views

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// shownDotClaude keeps Claude Code from loading a copy of the rules that lies
// inside the repository.
const shownDotClaude = "dot-claude"

// layerTree is every file that can load, at the start or on some read, under a
// name that mirrors its path: project/dot-claude/rules/go.md.
type layerTree struct {
	files   map[string]layerFile
	folders map[string][]source.Entry
}

// layerFile is a file's processed text or, past one of our limits, why it has none.
type layerFile struct {
	path string
	body string
	err  error
}

// cachedLayerTree is the tree for one result of the search for nested files.
type cachedLayerTree struct {
	nested []string
	tree   lazy.Value[*layerTree]
}

// layerTreeOf returns the files that can load. Their text is fresh, but the search
// for nested ones may be up to maxAge old. It skips folders that git ignores.
func layerTreeOf(form *repo.Form, maxAge time.Duration) (*layerTree, error) {
	nested, err := form.NestedFolders(maxAge)
	if err != nil {
		return nil, err
	}
	latest, _ := repo.Derived(form, func() (*atomic.Pointer[cachedLayerTree], error) {
		return new(atomic.Pointer[cachedLayerTree]), nil
	})
	cached := latest.Load()
	for cached == nil || !slices.Equal(cached.nested, nested) {
		latest.CompareAndSwap(cached, &cachedLayerTree{nested: nested})
		cached = latest.Load()
	}
	return cached.tree.Get(func() (*layerTree, error) { return buildLayerTree(form, nested) })
}

func buildLayerTree(form *repo.Form, nested []string) (*layerTree, error) {
	l, err := form.Loader()
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, rel := range nested {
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
	layers := &layerTree{make(map[string]layerFile), make(map[string][]source.Entry)}
	add := func(layer decision.Layer, f layerFile) {
		name, nameErr := layerTreeName(form, l, layer, f.path)
		err = cmp.Or(err, nameErr)
		layers.add(name, f)
	}
	for _, f := range all.Files {
		add(f.Layer, layerFile{body: f.Body(), path: f.Path})
	}
	for _, d := range all.Decisions {
		if overLimit := l.LimitError(d); overLimit != nil {
			add(d.Layer, layerFile{err: overLimit, path: d.Path})
		}
	}
	if err != nil {
		return nil, err
	}
	return layers, nil
}

// layerTreeName names a file from its layer's root, which may itself be a link.
func layerTreeName(form *repo.Form, l *loader.Loader, layer decision.Layer, path string) (string, error) {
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

// repositoryPath returns the path from the repository's root that a name in the
// project or local layer stands for.
func repositoryPath(name string) (rel string, ok bool) {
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

// add puts a file in the tree, with the folders above it.
func (l *layerTree) add(name string, f layerFile) {
	// Only a real "dot-claude" or "_outside" in the repository can take another file's name.
	// The later file then gets a ~.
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
