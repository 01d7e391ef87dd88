package views

import (
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// For returns the folder of views for a clean path from the start folder, and
// whether the tree lists anything there.
func For(spec repo.Spec, rel string) (Folder, bool) {
	f := Folder{spec, ForFolder, rel}
	return f, !f.inDotClaude() && !source.InGitDir(rel)
}

// isAlwaysFolder reports whether a name below for/ is a folder of views, whether or
// not the repository has it.
func isAlwaysFolder(name string) bool {
	return !strings.HasPrefix(name, ".") && !isGenerated(name)
}

// inDotClaude marks the folders that list nothing. Otherwise Claude Code would
// take an export inside the repository for a folder of rules.
func (f Folder) inDotClaude() bool { return strings.Contains("/"+f.path+"/", "/"+loader.DotClaude+"/") }

// lookupFor lets a real name win over a generated one. A missing name with a dot
// does not resolve, so that tools which probe for .git or .ignore find none.
func (f Folder) lookupFor(snap *repo.Snapshot, name string) (Node, error) {
	switch exists, err := f.hasRealName(snap, name); {
	case exists && name != ".git":
		return f.child(name).node(false), nil
	case isGenerated(name): // Ignore err: Generate hits it again, and why.md reports it.
		return file(Generate(snap, f.spec, name, f.path))
	case err != nil:
		return Node{}, err
	}
	return Node{}, ErrNotFound
}

func (f Folder) hasRealName(snap *repo.Snapshot, name string) (bool, error) {
	form, err := snap.Form(f.spec)
	if err != nil {
		return false, err
	}
	at, err := form.Source.Resolve(source.Child(form.Dir, f.child(name).path))
	return err == nil && at.Exists(), err
}

func (f Folder) listFor(snap *repo.Snapshot) ([]source.Entry, error) {
	if f.inDotClaude() {
		return nil, nil
	}
	form, err := snap.Form(f.spec)
	if err != nil {
		return nil, err
	}
	names, err := form.List(source.Child(form.Dir, f.path))
	if err != nil {
		return nil, err
	}
	var entries []source.Entry
	for _, g := range generatedFiles {
		if exists, err := f.hasRealName(snap, g.name); err != nil {
			return nil, err
		} else if !exists {
			entries = append(entries, source.Entry{Name: g.name, Kind: source.File})
		}
	}
	for _, e := range names {
		// Lookup cannot tell that a submodule with a dot in front exists.
		if e.Name != loader.DotClaude && (isAlwaysFolder(e.Name) || (source.Resolved{Kind: e.Kind}).Exists()) {
			entries = append(entries, source.Entry{Name: e.Name, Kind: source.Dir})
		}
	}
	return entries, nil
}
