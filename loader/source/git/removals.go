package git

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

const (
	// maxMoves is how many moves in a row a path is followed through.
	maxMoves = 8
	// commitsPerRun keeps a list of commit ids within every system's limit on arguments.
	commitsPerRun = 400
)

// A Removal is the last time that a file or a folder left the repository.
type Removal struct {
	// Commit is "" for a removal that is not committed yet, and so is Date.
	Commit, Date string
	// MovedTo is where the path is today, or "" if it did not move or is gone from there too.
	MovedTo string

	before string // A revision that still has the path.
}

// deletions maps each file that a history has deleted, and each folder above one,
// to the newest commit that did so.
type deletions map[string]*Removal

// Removals says what became of paths that present lacks. Present is the files of the
// commit head or, if isWorkTree, of the working tree on top of it. A path that the
// first-parent history never had is left out. A shallow clone gives no answers, since
// they would depend on its depth.
//
// It walks the history once, without the costly search for renames, and then makes
// that search in the few commits that matter.
func (r *Repo) Removals(head string, present Tree, isWorkTree bool, paths []string) (map[string]Removal, error) {
	if at, err := r.system.Disk.Resolve(path.Join(r.CommonDir, "shallow")); at.Exists() || err != nil {
		return nil, err
	}
	deleted, err := r.deletions.Get(head, func() (deletions, error) { return r.listDeletions(head) })
	if err != nil {
		return nil, err
	}
	var committed Tree
	if isWorkTree {
		if committed, err = r.system.Trees.get(r, head); err != nil {
			return nil, err
		}
	}
	uncommitted := &Removal{before: head}
	lastRemoval := func(path string) *Removal {
		if committed.Lookup(path).Kind != source.Missing {
			return uncommitted
		}
		return deleted[path]
	}

	removals := make(map[string]Removal)
	lastKnown := make(map[string]string) // Where each path was last, while that is gone too.
	for _, path := range paths {
		if removal := lastRemoval(path); removal != nil {
			removals[path], lastKnown[path] = *removal, path
		}
	}
	for step := 0; step < maxMoves && len(lastKnown) > 0; step++ {
		var commits []string
		for _, at := range lastKnown {
			commits = append(commits, lastRemoval(at).Commit)
		}
		moves, err := r.movesIn(commits, head)
		if err != nil {
			return nil, err
		}
		for path, at := range lastKnown {
			to := destination(at, moves[lastRemoval(at).Commit])
			delete(lastKnown, path)
			if removal := removals[path]; to != "" && present.Lookup(to).Kind != source.Missing {
				removal.MovedTo = to
				removals[path] = removal
			} else if to != "" && lastRemoval(to) != nil {
				lastKnown[path] = to
			}
		}
	}
	return removals, nil
}

// ReadBefore returns the bytes that a file had just before a removal, or "" if there
// was no such file, it is over limit, or this clone lacks it.
func (r *Repo) ReadBefore(removal Removal, file string, limit int64) (string, error) {
	if strings.ContainsAny(file, "\r\n") {
		return "", nil
	}
	o, err := r.object(removal.before+":"+file, limit)
	if isFatal(err) {
		return "", nil
	}
	return o.data, err
}

func (r *Repo) listDeletions(head string) (deletions, error) {
	deleted := make(deletions)
	err := r.logChanges([]string{"--no-renames", "--diff-filter=D", head}, func(commit *Removal, paths []string) {
		for path := paths[0]; path != "" && deleted[path] == nil; path, _ = source.Split(path) {
			deleted[path] = commit
		}
	})
	return deleted, err
}

// movesIn returns the renames of some commits. The commit "" is the index, on top of head.
func (r *Repo) movesIn(commits []string, head string) (map[string][]Rename, error) {
	moves := r.movesByCommit.Copy()
	found := make(map[string][]Rename)
	for _, commit := range commits {
		if _, known := moves[commit]; !known {
			found[commit] = nil
		}
	}
	var staged []Rename
	if _, wanted := found[""]; wanted {
		delete(found, "")
		var err error
		if staged, err = r.Renames(head, ""); err != nil {
			return nil, err
		}
	}
	for some := range slices.Chunk(slices.Sorted(maps.Keys(found)), commitsPerRun) {
		args := append([]string{"--no-walk", "--diff-filter=R", "--find-renames", "-l1000"}, some...)
		if err := r.logChanges(args, func(commit *Removal, paths []string) {
			found[commit.Commit] = append(found[commit.Commit], Rename{paths[0], paths[1]})
		}); err != nil {
			return nil, err
		}
	}
	for commit, renames := range found {
		moves[commit] = r.movesByCommit.Must(commit, func() []Rename { return renames })
	}
	moves[""] = staged
	return moves, nil
}

// logChanges runs git log along first parents, and calls visit for each change with
// its commit and its path, or the two paths of a rename. Where git cannot go on, as in
// a partial clone or after the time limit, the history ends.
func (r *Repo) logChanges(args []string, visit func(commit *Removal, paths []string)) error {
	if err := r.dependOnHistory(); err != nil {
		return err
	}
	var output strings.Builder
	err := r.stream(invocation{
		// With other values, these two would have git run programs that the configuration names.
		options: []string{"-c", "log.showSignature=false", "-c", "log.diffMerges=separate"},
		args: slices.Concat([]string{"log", "--first-parent", "-m", "-z", "--name-status", "--no-ext-diff", "--no-textconv",
			"--no-color", "--no-notes", "--encoding=UTF-8", "--date=short", "--format=#%H %cd"}, args, []string{"--"}),
	}, &output)
	if err != nil && !isFatal(err) && !errors.Is(err, errTimeout) {
		return err
	}
	var commit *Removal
	for fields := records(output.String()); len(fields) > 0; {
		status, count := strings.TrimPrefix(fields[0], "\n"), 1
		if header, isHeader := strings.CutPrefix(status, "#"); isHeader {
			id, date, _ := strings.Cut(header, " ")
			commit, fields = &Removal{Commit: id, Date: date, before: id + "^"}, fields[1:]
			continue
		}
		if strings.HasPrefix(status, "R") {
			count = 2
		}
		if len(fields) <= count {
			break
		}
		visit(commit, fields[1:1+count])
		fields = fields[1+count:]
	}
	return nil
}

// destination returns where some renames took a file, or most of the files that they
// took out of a folder. It is "" if they did neither.
func destination(path string, renames []Rename) string {
	votes, moved, best := make(map[string]int), 0, ""
	for _, rename := range renames {
		rest, inside := source.Rel(path, rename.From)
		if !inside {
			continue
		}
		if rest == "" {
			return rename.To
		}
		moved++
		if to, keepsName := strings.CutSuffix(rename.To, "/"+rest); keepsName {
			if votes[to]++; votes[to] > votes[best] {
				best = to
			}
		}
	}
	if 2*votes[best] <= moved {
		return ""
	}
	return best
}
