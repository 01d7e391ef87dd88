// Package gitdir finds the git repository around a folder from its files alone, as
// Claude Code does. It runs no git command, so it works on any source.
package gitdir

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// maxPointerSize bounds git's one-line files, such as .git and commondir.
const maxPointerSize = 1 << 16

// Repository is where a start folder lies in git, found from files alone.
type Repository struct {
	Dir  string // The start folder, with links resolved.
	Root string // The nearest folder with a .git; outside git, Dir.
	// Main is the main checkout if Root is a linked worktree, and otherwise Root.
	// Claude Code keeps auto memory and approvals under this name.
	Main string
	// GitDir holds Root's index, and CommonDir its refs. Both are "" outside git.
	GitDir, CommonDir string
}

// Find locates the start folder dir.
func Find(src *source.Resolver, platform source.Platform, dir string) (Repository, error) {
	at, err := src.Resolve(dir)
	if err != nil {
		return Repository{}, err
	}
	switch at.Kind {
	case source.Dir:
	case source.Output:
		return Repository{}, fmt.Errorf("the start folder %s is in a claudemdfs mount or export: name the repository with -C", platform.Native(dir))
	default:
		return Repository{}, fmt.Errorf("the start folder %s does not exist or cannot be read", platform.Native(dir))
	}
	if platform == source.MacOS { // There a process learns its folder as the disk stores it.
		if at.Path, err = src.Stored("/", at.Path); err != nil {
			return Repository{}, err
		}
	}
	repo := Repository{Dir: at.Path, Root: at.Path, Main: at.Path}
	for _, folder := range slices.Backward(source.Descend("/", at.Path)) {
		dotGit, err := src.Resolve(source.Child(folder, ".git"))
		if err != nil {
			return Repository{}, err
		}
		if dotGit.Kind == source.Unreadable && !dotGit.Link {
			return Repository{}, fmt.Errorf("the start folder %s cannot be entered: permission denied", platform.Native(dir))
		}
		if dotGit.Kind == source.Dir || dotGit.Kind == source.File {
			repo.Root, repo.Main, repo.GitDir, repo.CommonDir = folder, folder, dotGit.Path, dotGit.Path
			if dotGit.Kind == source.File {
				repo.followGitFile(pointers{src, platform})
			}
			break
		}
	}
	return repo, nil
}

// followGitFile finds the main checkout of a linked worktree. A submodule has no
// commondir (testdata/cases/worktree-submodule), and nothing points back to a worktree
// that was moved (testdata/cases/worktree-moved), so each is its own main checkout.
func (r *Repository) followGitFile(p pointers) {
	dotGit := r.GitDir
	gitDir := p.read(r.Root, ".git", "gitdir:")
	if gitDir == "" {
		return
	}
	r.GitDir, r.CommonDir = gitDir, gitDir
	common := p.read(gitDir, "commondir", "")
	if common == "" {
		return
	}
	r.CommonDir = common
	if !p.platform.Same(p.read(gitDir, "gitdir", ""), dotGit) {
		return
	}
	if r.Main = common; path.Base(common) == ".git" {
		r.Main = path.Dir(common)
	}
}

// pointers reads git's one-line files that name a path.
type pointers struct {
	src      *source.Resolver
	platform source.Platform
}

// read returns the real path that a file in dir names after a prefix, or "" if it
// names none.
func (p pointers) read(dir, name, prefix string) string {
	text, found, err := p.src.Load(source.Child(dir, name), maxPointerSize)
	target, prefixed := strings.CutPrefix(text, prefix)
	if err != nil || !found || !prefixed {
		return ""
	}
	target = p.platform.Abs(dir, strings.TrimSpace(target))
	// A drive letter keeps the case that the start folder has
	// (testdata/cases/windows/worktree-drive-letter).
	if rel, ok := p.platform.Rel(p.platform.Root(dir), target); ok {
		target = source.Child(p.platform.Root(dir), rel)
	}
	at, err := p.src.Resolve(target)
	if err != nil {
		return ""
	}
	return at.Path
}

// InMainCheckout reports whether dir belongs to the main checkout around a
// nested worktree, whose project files would repeat the worktree's own.
func (r Repository) InMainCheckout(dir string) bool {
	return source.Within(r.Main, r.Root) && source.Within(r.Main, dir) && !source.Within(r.Root, dir)
}
