package agents

import (
	"slices"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// A view is one form of one working tree, with the paths that it is asked about.
type view struct {
	dir     string // Where Claude Code is taken to start.
	isStart bool   // The agent's own start folder lies in it.
	targets []target
	formDir string // dir as the loader names it, once the view has been loaded.
}

// target is a path that a call touches.
type target struct {
	given string // As the call has it.
	path  string // As the view is asked about it.
	plain bool   // It is a regular file or is missing, and no link leads to it.
}

// whole reports whether the session gets every layer, and not the portable view.
func (s *session) whole() bool { return s.agent.ownFiles || s.place.Private }

// viewsFor sorts paths into the views that govern them. It leaves out folders, and
// whatever the session's connection does not cover.
func (s *session) viewsFor(paths []string) []*view {
	views := []*view{{dir: s.place.root, isStart: true}}
	if s.agent.ownFiles {
		views[0].dir = s.place.dir
	} else if s.place.inner != s.place.root && !s.whole() {
		// A portable view does not enter a submodule, but an agent started there works on it.
		views = append(views, &view{dir: s.place.inner, isStart: true})
	}
	rootOf := make(map[string]string)
	for _, path := range paths {
		at, err := s.disk.Resolve(path)
		if err != nil || at.Kind != source.File && at.Kind != source.Missing || len(path) > source.MaxPath {
			continue
		}
		dir, _ := source.Split(at.Path)
		root, known := rootOf[dir]
		if !known {
			root = s.coveredRoot(dir)
			rootOf[dir] = root
		}
		if root == "" {
			continue
		}
		t := target{given: path, path: path, plain: at.Path == path}
		if !source.Within(root, path) {
			t.path, t.plain = at.Path, true // The repository was named through a link.
		}
		isOtherWorktree := root != s.place.root && !s.agent.ownFiles
		if isOtherWorktree && !slices.ContainsFunc(views, func(v *view) bool { return v.dir == root }) {
			views = append(views, &view{dir: root})
		}
		for i, v := range views {
			if isOtherWorktree && v.dir == root || !isOtherWorktree && v.isStart && (i == 0 || source.Within(v.dir, t.path)) {
				v.targets = append(v.targets, t)
			}
		}
	}
	return views
}

// coveredRoot returns the working tree of the session's repository that a folder lies in,
// or "". The folder need not exist.
func (s *session) coveredRoot(dir string) string {
	for dir != "/" && s.kindAt(dir) != source.Dir {
		dir, _ = source.Split(dir)
	}
	// Most folders lie in the start's working tree, with no other repository in between.
	hasGit := func(folder string) bool { return s.kindAt(source.Child(folder, ".git")) != source.Missing }
	if source.Within(s.place.root, dir) && !slices.ContainsFunc(source.Descend(s.place.root, dir), hasGit) {
		return s.place.root
	}
	at, _, _ := locate(s.disk, []connection{s.place.connection}, dir) // A folder that cannot be read is not covered.
	return at.root
}

// spellAsGit respells the targets for a portable view, in which letter case counts. The
// disk may not count it, and then a write to SRC/a.ts is one to src/a.ts.
func (v *view) spellAsGit(snap *repo.Snapshot) error {
	repository, err := snap.Git()
	if err != nil {
		return nil //nolint:nilerr // Outside git there is no other spelling, and the form has met any other error.
	}
	for i, t := range v.targets {
		if rel, inside := source.Rel(v.dir, t.path); inside {
			if rel, err = repository.Spelling(rel); err != nil {
				return err
			}
			v.targets[i].path = source.Child(v.dir, rel)
		}
	}
	return nil
}

// onDisk is the inverse of [repo.Form.Locate].
func (v *view) onDisk(path string) string {
	if rel, inside := source.Rel(v.formDir, path); inside {
		return source.Child(v.dir, rel)
	}
	return path
}
