package audit

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// Reader says what reading a path loads, by the quick way wherever that is exact.
// It keeps no result, since a large repository has one for nearly every file.
type Reader struct {
	project *repo.Form
	loader  *loader.Loader
	plain   []string                  // The regular files,
	next    int                       // and the one that is likely to be read next.
	folders map[string]*loader.Folder // Nil for one that a link leads to.
}

// Reader returns a reader for one goroutine. Paths in order are the quickest.
func (l *Listing) Reader() (*Reader, error) {
	ld, err := l.project.Loader()
	return &Reader{project: l.project, loader: ld, plain: l.plain, folders: make(map[string]*loader.Folder)}, err
}

// Read returns what reading a path loads. It need not be listed.
func (r *Reader) Read(path string) (*loader.Result, error) {
	if r.isPlain(path) {
		dir, name := source.Split(path)
		folder, err := r.folder(dir)
		if err != nil {
			return nil, err
		}
		if folder != nil {
			return folder.File(name), nil
		}
	}
	return r.loader.For(loader.Target{Path: source.Child(r.project.Dir, path)})
}

func (r *Reader) isPlain(path string) bool {
	found := r.next < len(r.plain) && r.plain[r.next] == path
	if !found {
		r.next, found = slices.BinarySearch(r.plain, path)
	}
	if found {
		r.next++
	}
	return found
}

func (r *Reader) folder(dir string) (*loader.Folder, error) {
	folder, met := r.folders[dir]
	if met {
		return folder, nil
	}
	abs := source.Child(r.project.Dir, dir)
	at, err := r.project.Source.Resolve(abs)
	if err == nil && at.Path == abs {
		folder, err = r.loader.Folder(abs)
	}
	r.folders[dir] = folder
	return folder, err
}
