package git

import (
	"cmp"
	"path"
	"runtime"
	"strings"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// Commit is the files of one commit. It is safe for concurrent use.
type Commit struct {
	contents
	Tree Tree  // Every entry. A commit of a [History] has none.
	repo *Repo // Nil for a submodule that is not checked out.

	attributeReaders *lazy.Map[string, *attributeReader] // Shared with other commits.
	filterMentions   lazy.Map[string, bool]              // By folder.
	submodules       lazy.Map[string, *Commit]
	foldedFolders    lazy.Map[string, map[string][]string] // See [Commit.spellings].
}

// contents finds and reads the files of a commit.
type contents interface {
	Lookup(path string) Entry
	Names(dir string) []string
	read(e Entry, limit int64) (string, error)
}

// listing is the contents of a commit that has been listed whole.
type listing struct {
	Tree
	repo *Repo
}

// read shares each file with the other commits that have it, as the two sides of a
// diff have nearly all of theirs.
func (l listing) read(e Entry, limit int64) (string, error) {
	data, err := l.repo.blobs.Get(e.ID, func() (string, error) { return l.repo.Read(e, limit) })
	return data, cmp.Or(err, source.CheckSize(e.Path, int64(len(data)), limit))
}

// Commit lists the commit with an id from [Repo.Resolve] or [Repo.EmptyTree].
func (r *Repo) Commit(id string) (*Commit, error) {
	tree, err := r.system.Trees.get(r, id)
	return &Commit{contents: listing{tree, r}, Tree: tree, repo: r, attributeReaders: &r.attributeReaders}, err
}

// Read returns the bytes of a file, or the target of a link, as git stores them.
func (c *Commit) Read(e Entry, limit int64) (string, error) { return c.read(e, limit) }

// HasFilter reports whether the commit's own attributes put a file under a filter.
// As with [Repo.MayHaveFilter], git is asked only if the word appears in them.
func (c *Commit) HasFilter(file string) (bool, error) {
	dir, _ := source.Split(file)
	mentioned, err := c.filterMentions.Get(dir, func() (bool, error) { return c.mentionsFilter(file) })
	if !mentioned || err != nil {
		return false, err
	}
	_, set, err := c.attributes(file)
	return set.hasFilter(), err
}

// mentionsFilter looks for the word in the attributes files that bear on a file.
func (c *Commit) mentionsFilter(file string) (bool, error) {
	for _, e := range attributeFiles(c.Lookup, file) {
		if text, err := c.Read(e, maxAttributesSize); strings.Contains(text, "filter") || err != nil {
			return true, err
		}
	}
	mentioned, _, err := c.repo.mentionsFilter(path.Join(c.repo.CommonDir, "info/attributes"))
	return mentioned, err
}

func (c *Commit) attributes(file string) (*attributeReader, attributes, error) {
	reader, err := c.committedAttributes(attributeFiles(c.Lookup, file))
	if err != nil {
		return nil, nil, err
	}
	set, err := reader.read(file)
	return reader, set, err
}

// checkOut returns the bytes that a file would have in the working tree after a
// switch to the commit. No filter is run: a filtered file is taken from the disk
// if that has this very version, and is otherwise withheld.
func (c *Commit) checkOut(e Entry, limit int64) (string, error) {
	status, sameAttributes, err := c.compareWithWorkTree(e)
	if err != nil {
		return "", err
	}
	fromDisk := func() (string, error) { return c.repo.system.Disk.ReadFile(c.repo.abs(e.Path), limit) }
	if status == Edited && sameAttributes && c.repo.isStoredAsIs(e) { // It was only touched or copied.
		return c.Read(e, limit)
	}
	if status != Edited && sameAttributes {
		if data, err := fromDisk(); status == Unchanged || err == nil && e.Holds(strings.ReplaceAll(data, "\r\n", "\n")) {
			return data, err
		}
	}
	reader, set, err := c.attributes(e.Path)
	switch {
	case err != nil:
		return "", err
	case set.hasFilter() && status != Edited:
		return fromDisk()
	case set.hasFilter():
		return "", source.ErrFiltered
	}
	stored, err := c.Read(e, limit)
	if err != nil {
		return "", err
	}
	if converts, err := c.repo.convertsOnCheckout(set); !converts {
		return stored, err
	}
	// Despite the flag's name this runs no program, since the file has no filter.
	convert := reader.invocation
	convert.args = []string{"cat-file", "--filters", "--path=" + e.Path, e.ID}
	converted, err := c.repo.output(convert)
	if err != nil {
		return "", err
	}
	return converted, source.CheckSize(e.Path, int64(len(converted)), limit)
}

// compareWithWorkTree says whether the disk holds the commit's version of a file,
// and whether the commit has the same attributes files for it as the index.
func (c *Commit) compareWithWorkTree(e Entry) (status Status, sameAttributes bool, err error) {
	index, err := c.repo.Index()
	if err != nil || index.Lookup(e.Path).ID != e.ID {
		return Edited, false, err
	}
	status, err = c.repo.Status(index.Lookup(e.Path))
	return status, attributeFiles(index.Lookup, e.Path).key() == attributeFiles(c.Lookup, e.Path).key(), err
}

// convertsOnCheckout reports whether git might change the line ends, encoding or
// $Id$ of a file with these attributes.
func (r *Repo) convertsOnCheckout(set attributes) (bool, error) {
	settings, err := r.readConfig()
	return err == nil && (set["eol"] == "crlf" || set["ident"] != "" || set["working-tree-encoding"] != "" ||
		settings.isOn("core.autocrlf", false) || settings["core.eol"] == "crlf" || runtime.GOOS == "windows"), err
}
