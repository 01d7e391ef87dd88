package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"claudemdfs/loader/source"
)

// ErrUnknownRevision means that a name is no commit of this repository.
var ErrUnknownRevision = errors.New("unknown revision")

// object is git's answer about one object. Its id is "" if there is none.
type object struct {
	id   string
	size int64
	data string // Empty if size is over the limit.
}

func (r *Repo) object(name string, limit int64) (o object, err error) {
	err = r.objects.ask(name+"\n", func(reply *bufio.Reader) error {
		header, err := reply.ReadString('\n')
		if err != nil || strings.HasSuffix(header, " missing\n") || strings.HasSuffix(header, " ambiguous\n") {
			return err
		}
		fields := strings.Fields(header) // Id, type and size.
		if len(fields) != 3 {
			return fmt.Errorf("unexpected reply %q", header)
		}
		if o.size, err = strconv.ParseInt(fields[2], 10, 64); err != nil {
			return err
		}
		if o.id = fields[0]; o.size > limit {
			return errAbandon
		}
		data := make([]byte, o.size+1) // A newline follows.
		_, err = io.ReadFull(reply, data)
		o.data = string(data[:o.size])
		return err
	})
	return o, err
}

// Commit returns the id of the commit that a revision names at this moment.
func (r *Repo) Commit(revision string) (string, error) {
	var o object
	if !strings.ContainsAny(revision, "\r\n\x00") {
		name := revision + "^{commit}"
		if strings.HasPrefix(revision, ":/") { // A search of messages, which would take the suffix for text.
			name = revision
		}
		var err error
		o, err = r.object(name, 1<<16)
		// Git dies on some names, such as main@{99}, in place of saying "missing".
		if _, refused := errors.AsType[*refusal](err); err != nil && !refused {
			return "", err
		}
	}
	if o.id == "" {
		return "", fmt.Errorf("%w %q", ErrUnknownRevision, revision)
	}
	return o.id, nil
}

// EmptyTree returns an id that [Repo.Tree] takes for a commit with no files.
func (r *Repo) EmptyTree() (string, error) {
	output, err := r.run("hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(output), err
}

// Read returns the bytes of a file, or the target of a link, as git stores them.
func (r *Repo) Read(e Entry, limit int64) (string, error) {
	o, err := r.object(e.ID, limit)
	if _, refused := errors.AsType[*refusal](err); refused || err == nil && o.id == "" {
		return "", fmt.Errorf("git does not have the content of %s, and claudemdfs never fetches: "+
			"in a partial clone, run `git show %s` once, or `git diff REV` for all that REV lacks", e.Path, e.ID)
	}
	if err != nil {
		return "", err
	}
	return o.data, source.CheckSize(e.Path, o.size, limit)
}

// MergeBase returns the best common ancestor of two commits.
func (r *Repo) MergeBase(a, b string) (string, error) {
	output, err := r.run("merge-base", "--end-of-options", a, b)
	if err != nil {
		return "", fmt.Errorf("no common ancestor; in a shallow clone, run `git fetch --unshallow` (%w)", err)
	}
	return strings.TrimSpace(output), nil
}

// RefFolders are the folders below refs/ that [Repo.Refs] lists, in the order in
// which git tries them for a short name.
var RefFolders = []string{"tags", "heads", "remotes"}

// Refs returns the full names of the tags, branches and remote branches.
func (r *Repo) Refs() ([]string, error) {
	args := []string{"for-each-ref", "--format=%(if:equals=tag)%(objecttype)%(then)%(type)%(else)%(objecttype)%(end) %(refname)"}
	for _, folder := range RefFolders {
		args = append(args, "refs/"+folder)
	}
	output, err := r.run(args...)
	var refs []string
	for line := range strings.Lines(output) {
		// A tag can name a tree or a blob, which is no revision.
		if kind, ref, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); kind == "commit" || kind == "tag" {
			refs = append(refs, ref)
		}
	}
	return refs, err
}
