// Package export writes one form of the views as real files, for wherever there
// is no FUSE.
//
// A reader never sees half a file: each is replaced by a rename. An export
// keeps a list of the files that it wrote. It removes only those, and refuses a
// folder that holds anything else.
package export

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views"
)

// Exporter keeps one folder up to date.
type Exporter struct {
	Dir string // From [Prepare].
	// Paths get a folder under for/, and so does all that is listed below them.
	Paths []string

	// What the last update wrote. The same project gives the same content.
	project *repo.Form
	files   []file
}

// Report is what an export did.
type Report struct {
	Files, Written, Removed int
	// Skipped are those of the paths for which the tree has no folder.
	Skipped []string
}

// Prepare checks that a folder may be exported to, and returns its real path. No
// snapshot that feeds the export may enter that path. The first update that has
// something to write makes the folder.
func Prepare(disk source.Disk, given string) (string, error) {
	dir, err := views.Place(disk, given)
	if err != nil {
		return "", err
	}
	if _, err = readOwned(dir); errors.Is(err, fs.ErrNotExist) {
		return dir, nil
	}
	return dir, err
}

// Update brings the folder up to date. If a view cannot be built it stops, and
// the files that it has not reached stay as they were.
func (e *Exporter) Update(snap *repo.Snapshot, spec repo.Spec, progress func(done, total int)) (Report, error) {
	project, result, err := views.Load(snap, spec)
	if err == nil {
		err = result.Err() // Fail before anything is removed.
	}
	if err != nil {
		return Report{}, err
	}
	files, skipped, err := plan(snap, project, e.Paths, progress)
	report := Report{Files: len(files), Skipped: skipped}
	if err != nil || project == e.project && slices.Equal(files, e.files) {
		return report, err
	}
	out, err := openFolder(e.Dir, files, spec.Portable)
	if err != nil {
		return report, err
	}
	defer out.root.Close()
	if report.Removed, err = out.removeOutdated(); err != nil {
		return report, err
	}
	for i, f := range files {
		node, err := f.in.Lookup(snap, path.Base(f.path))
		if err != nil {
			return report, fmt.Errorf("%s: %w", f.path, err)
		}
		written, err := out.put(f.path, node.Text.String())
		if err != nil {
			return report, err
		}
		if written {
			report.Written++
		}
		progress(i+1, len(files))
	}
	e.project, e.files = project, files
	return report, nil
}
