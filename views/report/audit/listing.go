package audit

import (
	"sync"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// Listing is what one form of the repository has at and below the start folder.
type Listing struct {
	Paths      []string // Files and links.
	Submodules []string

	form    *repo.Form
	start   string   // The start folder, from the repository's root.
	regular []string // Those of Paths that are regular files.
}

// List lists the files of a form.
func List(form *repo.Form) (*Listing, error) {
	// The walk of a working tree takes as long as loading its instructions, so they overlap.
	var prefetch sync.WaitGroup
	prefetch.Go(form.PrefetchInstructions)
	tree, err := form.Files()
	prefetch.Wait()
	if err != nil {
		return nil, err
	}
	return ListFrom(form, tree), nil
}

// ListFrom is [List] for a caller that already has the form's files.
func ListFrom(form *repo.Form, tree git.Tree) *Listing {
	start, _ := source.Rel(form.Root, form.Dir)
	tree = tree.Below(start)
	l := &Listing{form: form, start: start, Paths: make([]string, 0, len(tree)), regular: make([]string, 0, len(tree))}
	for _, e := range tree {
		path, _ := l.Path(e.Path)
		if e.Kind == source.Submodule {
			l.Submodules = append(l.Submodules, path)
			continue
		}
		l.Paths = append(l.Paths, path)
		if e.Kind == source.File {
			l.regular = append(l.regular, path)
		}
	}
	return l
}

// Path returns a path from the repository's root as one from the start folder,
// and whether it lies there.
func (l *Listing) Path(fromRoot string) (string, bool) {
	if l.start == "" {
		return fromRoot, true
	}
	return source.Rel(l.start, fromRoot)
}
