package confine

import (
	"cmp"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// Commit is a commit's files as git stores them, less those under a filter.
type Commit struct {
	Commit *git.Commit
	// WorkTree is asked only why an import is missing. None of its bytes are read.
	WorkTree WorkTree
}

func (c Commit) kind(path string) (source.Kind, error) { return c.Commit.Lookup(path).Kind, nil }

func (c Commit) names(dir string) ([]string, error) { return c.Commit.Names(dir), nil }

func (c Commit) readLink(path string) (string, error) {
	return c.Commit.Read(c.Commit.Lookup(path), source.MaxPath)
}

func (c Commit) readFile(path string, limit int64) (string, error) {
	if filtered, err := c.Commit.HasFilter(path); filtered || err != nil {
		return "", cmp.Or(err, source.ErrFiltered)
	}
	return c.Commit.Read(c.Commit.Lookup(path), limit)
}

// absence counts a file on disk only if git ignores it, as .git/info/exclude may.
// Such a file stays through a switch, so the commit is explained as its clean
// checkout would be.
func (c Commit) absence(path string) (source.Absence, error) {
	absence, err := c.WorkTree.absence(path)
	if absence != source.Untracked || err != nil {
		return source.NoSuchFile, err
	}
	if ignored, err := c.WorkTree.Repo.IsIgnored(path); !ignored {
		return source.NoSuchFile, err
	}
	return source.Untracked, nil
}
