package audit

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// Reader says what reading a path loads. It keeps no result, since a large
// repository has one for nearly every file.
type Reader struct {
	form    *repo.Form
	loader  *loader.Loader
	regular []string // The regular files, sorted.
	next    int      // The index in regular of the one that is likely to be read next.
}

// Reader returns a reader for one goroutine. Paths in order are the quickest.
func (l *Listing) Reader() (*Reader, error) {
	ld, err := l.form.Loader()
	return &Reader{form: l.form, loader: ld, regular: l.regular}, err
}

// Read returns what reading a path loads. It need not be listed.
func (r *Reader) Read(path string) (*loader.Result, error) {
	return r.loader.For(loader.Target{Path: source.Child(r.form.Dir, path), Regular: r.isRegular(path)})
}

// isRegular reports whether git lists a path as a regular file.
func (r *Reader) isRegular(path string) bool {
	found := r.next < len(r.regular) && r.regular[r.next] == path
	if !found {
		r.next, found = slices.BinarySearch(r.regular, path)
	}
	if found {
		r.next++
	}
	return found
}
