package git

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Move is a file that was renamed, once or more.
type Move struct {
	Rename
	// Commit is the one that took it from From, and Date is that commit's. Both
	// are "" if that is only staged.
	Commit, Date string
}

// RecentMoves returns where the newest first-parent commits of head, and with staged
// the index too, took the files whose paths wanted accepts. It goes back no more than
// depth commits, and makes the costly search for renames only where such a file went.
func (r *Repo) RecentMoves(head string, staged bool, depth int, wanted func(path string) bool) ([]Move, error) {
	args := []string{"--no-renames", "--diff-filter=D", "--min-parents=1", "--reverse", head}
	if oldest, err := r.Resolve(head + "~" + strconv.Itoa(depth)); err == nil {
		args = append(args, "^"+oldest)
	} else if !errors.Is(err, ErrUnknownRevision) {
		return nil, err
	}
	var commits []*Removal // The oldest first.
	var relevant []string
	deleted := make(map[*Removal][]string)
	if err := r.logChanges(args, func(commit *Removal, paths []string) {
		if deleted[commit] == nil {
			commits = append(commits, commit)
		}
		if deleted[commit] = append(deleted[commit], paths[0]); wanted(paths[0]) {
			relevant = append(relevant, commit.Commit)
		}
	}); err != nil {
		return nil, err
	}
	if staged {
		commits, relevant = append(commits, new(Removal)), append(relevant, "")
	}
	renames, err := r.movesIn(relevant, head)
	if err != nil {
		return nil, err
	}
	moved := make(map[string]Move) // By the path that the file has come to.
	hasMoved := func(path string) bool { return moved[path].To != "" }
	for _, commit := range commits {
		if _, known := renames[commit.Commit]; !known && slices.ContainsFunc(deleted[commit], hasMoved) {
			more, err := r.movesIn([]string{commit.Commit}, head)
			if err != nil {
				return nil, err
			}
			renames[commit.Commit] = more[commit.Commit]
		}
		for _, rename := range renames[commit.Commit] {
			if wanted(rename.From) {
				moved[rename.To] = Move{rename, commit.Commit, commit.Date}
			} else if earlier := moved[rename.From]; hasMoved(rename.From) {
				earlier.To = rename.To
				moved[rename.To] = earlier
			}
		}
		for _, path := range deleted[commit] {
			delete(moved, path)
		}
	}
	return slices.SortedFunc(maps.Values(moved), func(a, b Move) int { return strings.Compare(a.To, b.To) }), nil
}
