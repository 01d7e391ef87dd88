package views

import (
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/page"
)

// pageFile is the one name in report/.
const pageFile = "index.html"

// lookupReport builds the page anew each time. It lists every file, and since a
// snapshot does not watch every folder, one that was kept could be stale.
func (f Folder) lookupReport(snap *repo.Snapshot, name string) (Node, error) {
	if name != pageFile {
		return Node{}, ErrNotFound
	}
	form, err := snap.Form(f.spec)
	if err != nil {
		return Node{}, err
	}
	return file(page.Build(form, page.Options{}))
}
