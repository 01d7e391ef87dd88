package git

import (
	"slices"
)

// Rename is a file that git takes to have moved.
type Rename struct{ From, To string }

// Renames returns the files that moved between two commits or, if to is "",
// between a commit and the index. It reads no file of the working tree, for
// which git would run the repository's filters.
func (r *Repo) Renames(from, to string) ([]Rename, error) {
	command, sides := []string{"diff-tree", "-r"}, []string{"--end-of-options", from, to}
	if to == "" {
		command, sides = []string{"diff-index", "--cached"}, sides[:2]
	}
	find := func(similarity string) (string, error) {
		return r.run(slices.Concat(command, []string{"-z", "--name-status", "--diff-filter=R", "--no-ext-diff", "--no-textconv",
			"--ignore-submodules", "-l1000", "--find-renames=" + similarity}, sides)...)
	}
	output, err := find("50%")
	// A partial clone lacks the contents, but equal files have equal ids.
	if isFatal(err) {
		output, err = find("100%")
	}
	var renames []Rename
	for record := range slices.Chunk(records(output), 3) { // Status, old path and new path.
		renames = append(renames, Rename{record[1], record[2]})
	}
	return renames, err
}
