package repo

import "claudemdfs/loader/source"

// Variant returns a form that has f's files and configuration, but reads through
// another source, usually one that wraps f.Source. It lets the loader say what would
// load after an edit, or on another kind of disk.
func (f *Form) Variant(src source.Source) *Form {
	return &Form{Spec: f.Spec, Source: source.NewResolver(src), Root: f.Root, Dir: f.Dir,
		inventory: f.inventory, workTree: f.workTree, ignores: f.ignores, config: f.config}
}
