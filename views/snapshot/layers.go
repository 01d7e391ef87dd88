package snapshot

import (
	"slices"
	"strings"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

// shownDotClaude keeps Claude Code from loading a copy of the rules that lies
// inside the repository.
const shownDotClaude = "dot-claude"

// Layers is every file that can load, at the start or on some read, under a
// name that mirrors its path: project/dot-claude/rules/go.md.
type Layers struct {
	files   map[string]*loader.File
	folders map[string][]source.Entry
	scanned []string // The folders of the working tree that were looked in.
}

// File returns the file of that name, or nil.
func (l *Layers) File(name string) *loader.File { return l.files[name] }

// List returns what a folder holds, or nil.
func (l *Layers) List(name string) []source.Entry { return l.folders[name] }

// Layers returns the files that can load. Their text is fresh, but the search
// for nested ones may be up to maxAge old. It skips folders that git ignores.
func (p *Project) Layers(maxAge time.Duration) (*Layers, error) {
	var scanned []string
	if p.Commit == "" || !p.Portable {
		var err error
		if scanned, err = p.worktree.nestedFolders(maxAge); err != nil {
			return nil, err
		}
	}
	if last := p.layers.Load(); last != nil && slices.Equal(last.scanned, scanned) {
		return last, nil
	}
	l, err := p.Loader()
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, rel := range slices.Concat(InstructionFolders(p.tree), scanned) {
		// A folder of the working tree may be a link in the commit, and no search follows those.
		dir := source.Child(p.Root, rel)
		if at, err := p.Source.Resolve(dir); err != nil {
			return nil, err
		} else if at.Path == dir {
			folders = append(folders, dir)
		}
	}
	all, err := l.Survey(folders)
	if err != nil {
		return nil, err
	}
	layers := &Layers{make(map[string]*loader.File), make(map[string][]source.Entry), scanned}
	for _, f := range all.Files {
		name, err := p.mirror(l.Root(f.Layer), f)
		if err != nil {
			return nil, err
		}
		if first := layers.files[name]; first == nil || first.Path != f.Path {
			layers.add(name, f)
		}
	}
	p.layers.Store(layers)
	return layers, nil
}

// mirror names a file from its layer's root, which may itself be a link.
func (p *Project) mirror(root string, f *loader.File) (string, error) {
	at, err := p.Source.Resolve(root)
	rel, inside := source.Rel(root, f.Path)
	if !inside {
		rel, inside = source.Rel(at.Path, f.Path)
	}
	if f.Origin == loader.FromSettings {
		rel = "_managed-settings.md"
	} else if !inside {
		rel = "_outside" + f.Path
	}
	return f.Layer.Name() + "/" + replaceSegments(rel, loader.DotClaude, shownDotClaude), err
}

// Unmirror returns the path from the repository's root that a name in the
// project or local layer stands for.
func Unmirror(name string) (rel string, ok bool) {
	layer, rel, _ := strings.Cut(name, "/")
	return replaceSegments(rel, shownDotClaude, loader.DotClaude), layer == loader.Project.Name() || layer == loader.Local.Name()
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

func (l *Layers) add(name string, f *loader.File) {
	// Only a real "dot-claude" or "_outside" in the repository can take a name.
	for l.files[name] != nil || l.folders[name] != nil {
		name += "~"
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
