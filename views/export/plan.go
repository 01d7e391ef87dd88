package export

import (
	"slices"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/ignore"
	"claudemdfs/views"
)

// file is a file to write, and the folder of views that gives its content.
type file struct {
	path string
	in   views.Folder
}

// planner lists the files of an export.
type planner struct {
	snap     *repo.Snapshot
	files    []file
	visited  map[string]bool
	progress Progress
}

// plan returns the files to export, and those of the paths that have no folder.
func plan(snap *repo.Snapshot, form *repo.Form, paths []string, progress Progress) (files []file, skipped []string, err error) {
	p := planner{snap: snap, files: []file{{ignore.FileName, views.Folder{}}}, visited: make(map[string]bool), progress: progress}
	if err := p.add("", views.Top(form.Spec)); err != nil {
		return nil, nil, err
	}
	for _, given := range paths {
		rel, inside := source.Rel(form.Dir, form.Locate(given))
		folder, listed := views.For(form.Spec, rel)
		if !inside || !listed {
			skipped = append(skipped, given)
		} else if err := p.add(source.Child(views.ForFolder, rel), folder); err != nil {
			return nil, nil, err
		}
	}
	// A path that is not written yet can have the name of a generated file, and wins.
	for dir := range p.visited {
		for dir, _ = source.Split(dir); !p.visited[dir]; dir, _ = source.Split(dir) {
			p.visited[dir] = true
		}
	}
	return slices.DeleteFunc(p.files, func(f file) bool { return p.visited[f.path] }), skipped, nil
}

// add lists a folder and those below it. Of a top folder's, it takes only layers/.
func (p *planner) add(dir string, folder views.Folder) error {
	if p.visited[dir] {
		return nil
	}
	p.visited[dir] = true
	p.progress(0, len(p.files))
	entries, err := folder.List(p.snap)
	for _, e := range entries {
		switch name := source.Child(dir, e.Name); {
		case e.Kind == source.File && name != ignore.FileName:
			p.files = append(p.files, file{name, folder})
		case e.Kind == source.Dir && (dir != "" || e.Name == views.LayersFolder):
			node, err := folder.Lookup(p.snap, e.Name)
			if err == nil {
				err = p.add(name, node.Folder)
			}
			if err != nil {
				return err
			}
		}
	}
	return err
}
