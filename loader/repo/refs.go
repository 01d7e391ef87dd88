package repo

import (
	"slices"
	"strings"

	"claudemdfs/loader/source/git"
)

// Refs is the names of a repository's revisions, nested at slashes.
type Refs struct {
	listed    git.Tree // Each ref under its shortest name that means it.
	spellings git.Tree // Each ref under every name: main, heads/main, refs/heads/main.
}

// IsFolder reports whether some ref's name starts with name and a slash.
func (r Refs) IsFolder(name string) bool { return len(r.spellings.Below(name)) > 0 }

// has reports whether a revision is plainly the name of a ref.
func (r Refs) has(revision string) bool {
	_, found := slices.BinarySearchFunc(r.spellings, revision, func(e git.Entry, name string) int { return strings.Compare(e.Path, name) })
	return revision == "HEAD" || found
}

// Names returns the names to list in a folder of refs.
func (r Refs) Names(dir string) []string { return r.listed.Names(dir) }

// All returns the shortest name of each branch and tag.
func (r Refs) All() []string {
	names := make([]string, len(r.listed))
	for i, e := range r.listed {
		names[i] = e.Path
	}
	return names
}

// Refs returns the names of the repository's refs.
func (s *Snapshot) Refs() (Refs, error) {
	repository, err := s.Git()
	if err != nil {
		return Refs{}, err
	}
	return s.refs.Get(func() (Refs, error) {
		names, err := repository.Refs()
		return nestRefs(names), err
	})
}

// listedRefFolders are the folders below refs/ whose refs have short names, in the
// order in which git tries them. Other refs, such as pull/1/head, resolve but are
// not listed.
var listedRefFolders = []string{"tags", "heads", "remotes"}

func nestRefs(fullNames []string) Refs {
	var r Refs
	for _, ref := range fullNames {
		qualified := strings.TrimPrefix(ref, "refs/")
		r.spellings = append(r.spellings, git.Entry{Path: ref}, git.Entry{Path: qualified})
		if folder, short, _ := strings.Cut(qualified, "/"); slices.Contains(listedRefFolders, folder) {
			r.spellings = append(r.spellings, git.Entry{Path: short})
		}
	}
	r.spellings.Sort()
	// A branch that a tag or a folder of refs hides is listed as heads/NAME.
	taken := map[string]bool{"HEAD": true}
	for _, folder := range listedRefFolders {
		for _, ref := range fullNames {
			if name, inFolder := strings.CutPrefix(ref, "refs/"+folder+"/"); inFolder {
				if taken[name] || r.IsFolder(name) {
					name = folder + "/" + name
				}
				taken[name], r.listed = true, append(r.listed, git.Entry{Path: name})
			}
		}
	}
	r.listed.Sort()
	return r
}
