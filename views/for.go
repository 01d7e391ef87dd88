package views

import (
	"slices"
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

// isPlainName reports whether a name below for/ is a folder of views, whether or
// not the repository has it.
func isPlainName(name string) bool {
	return !strings.HasPrefix(name, ".") && !slices.Contains(targetFiles, name)
}

// inDotClaude marks the folders that list nothing. Otherwise Claude Code would
// take a mount inside the repository for a folder of rules.
func (f Folder) inDotClaude() bool { return strings.Contains("/"+f.path+"/", "/"+loader.DotClaude+"/") }

// lookupFor lets a real name win over a generated one. A missing name with a dot
// does not resolve, so that tools which probe for .git or .ignore find none.
func (f Folder) lookupFor(snap *repo.Snapshot, name string) (Node, error) {
	generated := slices.Contains(targetFiles, name)
	switch exists, err := f.hasRealName(snap, name); {
	case exists && name != ".git":
		return f.child(name).node(false), nil
	case generated: // Which meets the same error, and may explain it.
		return file(Generate(snap, f.spec, name, f.path))
	case err != nil:
		return Node{}, err
	}
	return Node{}, ErrNotFound
}

func (f Folder) hasRealName(snap *repo.Snapshot, name string) (bool, error) {
	p, err := snap.Form(f.spec)
	if err != nil {
		return false, err
	}
	at, err := p.Source.Resolve(source.Child(p.Dir, f.child(name).path))
	return err == nil && at.Exists(), err
}

func (f Folder) listFor(snap *repo.Snapshot) ([]source.Entry, error) {
	if f.inDotClaude() {
		return nil, nil
	}
	p, err := snap.Form(f.spec)
	if err != nil {
		return nil, err
	}
	names, err := p.List(source.Child(p.Dir, f.path))
	if err != nil {
		return nil, err
	}
	var entries []source.Entry
	for _, name := range targetFiles {
		if exists, err := f.hasRealName(snap, name); err != nil {
			return nil, err
		} else if !exists {
			entries = append(entries, source.Entry{Name: name, Kind: source.File})
		}
	}
	for _, e := range names {
		// Lookup cannot tell that a submodule with a dot in front exists.
		if e.Name != loader.DotClaude && (isPlainName(e.Name) || (source.Resolved{Kind: e.Kind}).Exists()) {
			entries = append(entries, source.Entry{Name: e.Name, Kind: source.Dir})
		}
	}
	return entries, nil
}
