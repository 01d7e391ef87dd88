package audit

import (
	"slices"
	"sync"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// Listing is what one form of the repository has at and below the start folder.
type Listing struct {
	Paths      []string // Files and links.
	Submodules []string

	project *repo.Form
	start   string   // The start folder, from the repository's root.
	plain   []string // Those of Paths that are regular files.
}

// List lists the files of p.
func List(p *repo.Form) (*Listing, error) {
	start, _ := source.Rel(p.Root, p.Dir)
	// Git's walk of a working tree takes as long as the loader's, so they overlap.
	var ahead sync.WaitGroup
	if tracked, err := p.Tracked(); err == nil {
		ahead.Go(func() { readAhead(p, tracked.Below(start)) })
	}
	tree, err := p.Files()
	ahead.Wait()
	if err != nil {
		return nil, err
	}
	return ListFrom(p, tree), nil
}

// ListFrom is [List] for a caller that already has p's files.
func ListFrom(p *repo.Form, tree git.Tree) *Listing {
	start, _ := source.Rel(p.Root, p.Dir)
	tree = tree.Below(start)
	l := &Listing{project: p, start: start, Paths: make([]string, 0, len(tree)), plain: make([]string, 0, len(tree))}
	for _, e := range tree {
		path, _ := l.Path(e.Path)
		if e.Kind == source.Submodule {
			l.Submodules = append(l.Submodules, path)
			continue
		}
		l.Paths = append(l.Paths, path)
		if e.Kind == source.File {
			l.plain = append(l.plain, path)
		}
	}
	return l
}

// readAhead has the loader visit the folders of some files, on several cores. It leaves
// an error to whoever needs that folder.
func readAhead(p *repo.Form, files git.Tree) {
	l, err := p.Loader()
	if err != nil {
		return
	}
	lazy.Prefetch(slices.Collect(slices.Chunk(files, chunkSize)), func(chunk git.Tree) {
		last := "/" // No file's folder.
		for _, e := range chunk {
			if dir, _ := source.Split(e.Path); dir != last {
				if _, err := l.For(loader.Target{Path: source.Child(p.Root, e.Path), Regular: true}); err != nil {
					return
				}
				last = dir
			}
		}
	})
}

// Path returns a path from the repository's root as one from the start folder,
// and whether it lies there.
func (l *Listing) Path(fromRoot string) (string, bool) {
	if l.start == "" {
		return fromRoot, true
	}
	return source.Rel(l.start, fromRoot)
}
