package git

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"claudemdfs/loader/lazy"
)

// maxHistoryReaders bounds the git processes that a History keeps for attributes.
const maxHistoryReaders = 4

// A Revision is one commit of a [History]. The zero Revision has no files, and stands
// for the time before the first commit.
type Revision struct {
	ID      string
	Date    time.Time // The committer's.
	Subject string

	root string // The content of its tree object.
}

// A History walks from a commit along first parents. It never lists a commit: it
// reads only the folders that are asked about, and notes what was asked. So it can
// tell, without reading any file, that an older commit would give the same answers.
//
// Its memory does not grow with the number of commits. It is for one goroutine,
// though a [Commit] that it opens is safe for concurrent use.
type History struct {
	repo    *Repo
	log     *logStream
	pending []Revision // Read from the log, and not yet returned.
	last    string     // The id of the commit returned last.

	objects objectCache
	readers lazy.Map[string, *attributeReader]
	trace   *trace // Of the commit that was opened last.
}

// History starts a walk at the commit with an id from [Repo.Resolve]. The caller must close it.
func (r *Repo) History(id string) (*History, error) {
	if err := r.dependOnHistory(); err != nil {
		return nil, err
	}
	log, err := r.startLog(id)
	if err != nil {
		return nil, err
	}
	return &History{repo: r, log: log, objects: objectCache{repo: r, idSize: len(id) / 2}}, nil
}

// Close ends the git processes of the walk.
func (h *History) Close() {
	h.log.close()
	h.closeReaders()
}

func (h *History) closeReaders() {
	for _, reader := range h.readers.Copy() {
		reader.close()
	}
	h.readers.Clear()
}

// Next returns the next older commit. After the oldest, the error is [io.EOF].
func (h *History) Next() (next Revision, err error) {
	if len(h.pending) == 0 {
		if h.pending, err = h.log.next(); err != nil {
			return next, err
		}
		h.prefetch()
	}
	next, h.pending = h.pending[0], h.pending[1:]
	h.last = next.ID
	return next, nil
}

// prefetch fetches the folders that [History.Unchanged] is likely to need for the pending commits.
func (h *History) prefetch() {
	if h.trace == nil {
		return
	}
	roots := make([]string, len(h.pending))
	for i, revision := range h.pending {
		roots[i] = revision.root
	}
	h.trace.prefetch(h.trace.root, roots)
}

// Shallow reports, once [History.Next] has returned [io.EOF], whether the oldest
// commit has a parent that this clone lacks.
func (h *History) Shallow() (bool, error) {
	commit, err := h.repo.object(h.last, maxTreeSize)
	_, afterTree, _ := strings.Cut(commit.data, "\n")
	return strings.HasPrefix(afterTree, "parent "), err
}

// Open returns the files of a commit, which has no [Commit.Tree]. It must not be used
// after the next call of Open, or of any other method but [History.Err].
func (h *History) Open(revision Revision) *Commit {
	if len(h.readers.Copy()) > maxHistoryReaders {
		h.closeReaders()
	}
	h.trace = newTrace(&h.objects, revision.root)
	return &Commit{contents: h.trace, repo: h.repo, attributeReaders: &h.readers}
}

// Err returns the first failure to read the commit that was opened last. Its lookups
// cannot report one, so whatever was worked out from them is then void.
func (h *History) Err() error { return h.trace.err }

// Unchanged reports whether a commit is like the one that was opened last in everything
// that was asked of that one, including the names that it did not have.
func (h *History) Unchanged(revision Revision) (bool, error) {
	return h.trace.matches(h.trace.root, revision.root)
}

// errNoTree is a folder that a partial clone has not fetched.
var errNoTree = errors.New("git does not have every folder of the older commits, and claudemdfs never fetches: " +
	"in a partial clone, run `git log --first-parent --raw` once")

// ParseDate returns the time that git takes a text such as "2 weeks ago" for.
func (r *Repo) ParseDate(text string) (time.Time, error) {
	// Unlike --since, this form refuses a text that is no date.
	output, err := r.output(invocation{args: []string{"config", "--type=expiry-date", "--default=" + text, "--file=-", "--get", "any.date"}})
	if err != nil && !isFatal(err) {
		return time.Time{}, err
	}
	var seconds int64
	if _, scanErr := fmt.Sscan(output, &seconds); scanErr != nil {
		return time.Time{}, fmt.Errorf("%q is not a date: write one as 2025-01-31 or \"2 weeks ago\"", text)
	}
	return time.Unix(seconds, 0), nil
}
