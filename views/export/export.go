// Package export writes one form of the views as real files, for wherever there
// is no FUSE.
//
// A reader never sees half a file: each is replaced by a rename. Files are
// read-only, since equal ones are hard links. An export keeps a list of the files
// that it wrote, and replaces or removes only those.
package export

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"time"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views"
)

// Exporter keeps one folder up to date.
type Exporter struct {
	Dir string // From [Prepare].
	// Spec chooses the form of the repository, anew for each update.
	Spec func(*repo.Snapshot) (repo.Spec, error)
	// Paths get a folder under for/, and so does all that is listed below them.
	Paths []string

	// What the last update wrote, and when. The same form gives the same content.
	form    *repo.Form
	written map[string]bool
	ended   time.Time
}

// Report is what an update did.
type Report struct {
	Files, Written, Removed int
	// Skipped are those of the paths for which the tree has no folder.
	Skipped []string
	// LeftOut are the instruction files that a portable export does not hold.
	LeftOut []string
}

// Progress is told how many of the files known so far are done.
type Progress func(done, total int)

// Prepare checks that a folder is new, empty or an earlier export, and returns
// its real path. No snapshot that feeds the export may enter that path.
func Prepare(disk source.Disk, given string) (string, error) {
	dir, err := views.Place(disk, given)
	if err != nil {
		return "", err
	}
	if kind, _ := disk.Lstat(source.FromNative(dir)); kind == source.Output { // Place would have hit any error.
		return "", fmt.Errorf("%s is a claudemdfs mount; unmount it, or name another folder", given)
	}
	entries, err := os.ReadDir(dir)
	if len(entries) == 0 {
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return dir, err
	}
	if _, err := os.Lstat(filepath.Join(dir, listName)); err != nil {
		return "", fmt.Errorf("%s holds %s, which no export wrote; name a new or empty folder", given, entries[0].Name())
	}
	return dir, nil
}

// Update brings the folder up to date, after any other export into it has ended.
// If a view cannot be built it stops, and the files that it has not reached stay
// as they were.
func (e *Exporter) Update(store *repo.Store, progress Progress) (report Report, err error) {
	// Fail before a folder is made for nothing.
	if err := store.Use(func(snap *repo.Snapshot) error { _, err := e.open(snap); return err }); err != nil {
		return report, err
	}
	list, err := openList(e.Dir)
	if err != nil {
		return report, err
	}
	defer list.file.Close()
	// The snapshot is taken with the list locked, or an export that had to wait
	// would replace newer text with older.
	err = store.Use(func(snap *repo.Snapshot) error { return e.update(snap, list, &report, progress) })
	return report, err
}

// update is one attempt, and adds what it does to report.
func (e *Exporter) update(snap *repo.Snapshot, list *list, report *Report, progress Progress) error {
	form, err := e.open(snap)
	if err != nil {
		return err
	}
	files, skipped, err := plan(snap, form, e.Paths, progress)
	if err != nil {
		return err
	}
	report.Files, report.Skipped = len(files), skipped
	if report.LeftOut, err = form.AllLeftOut(); err != nil {
		return err
	}
	wanted := make(map[string]bool, len(files))
	for _, f := range files {
		wanted[f.path] = true
	}
	out, err := openFolder(e.Dir, list, e.written)
	if err != nil {
		return err
	}
	defer out.root.Close()
	if form == e.form && list.modified.Equal(e.ended) && maps.Equal(wanted, out.own) {
		return nil // Neither the repository nor the folder has changed.
	}

	e.form = nil
	removed, err := out.begin(wanted, views.Top(form.Spec).FileMode())
	if report.Removed += removed; err != nil {
		return err
	}
	written, err := writeFiles(snap, out, files, progress)
	if report.Written += written; err != nil {
		return err
	}
	if err := list.keepOnly(wanted); err != nil {
		return err
	}
	e.form, e.written, e.ended = form, wanted, list.modified
	return nil
}

// open returns the form to export, or an error if its start prompt cannot be built.
func (e *Exporter) open(snap *repo.Snapshot) (*repo.Form, error) {
	spec, err := e.Spec(snap)
	if err != nil {
		return nil, err
	}
	form, result, err := views.Load(snap, spec)
	if err != nil {
		return nil, err
	}
	return form, result.Err()
}

// writeFiles returns how many of the files were missing or out of date.
func writeFiles(snap *repo.Snapshot, out *folder, files []file, progress Progress) (written int, err error) {
	for i, f := range files {
		node, err := f.in.Lookup(snap, path.Base(f.path))
		if err != nil {
			return written, fmt.Errorf("%s: %w", f.path, err)
		}
		changed, err := out.put(f.path, node.Text.String())
		if err != nil {
			return written, err
		}
		if changed {
			written++
		}
		progress(i+1, len(files))
	}
	return written, nil
}
