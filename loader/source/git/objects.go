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

// maxCommitSize is the most of a commit that is read. Only its id is needed, but
// git must be started again to skip a reply.
const maxCommitSize = 1 << 16

// object is git's answer about one object. Its id is "" if there is none.
type object struct {
	id   string
	size int64
	data string // Empty if size is over the limit.
}

func (r *Repo) object(name string, limit int64) (o object, err error) {
	if err := r.dependOnHistory(); err != nil {
		return o, err
	}
	err = r.objects.ask(name+"\n", func(reply *bufio.Reader) (messages string, err error) {
		o, messages, err = readObject(reply, name, limit)
		return messages, err
	})
	return o, err
}

// readObject reads the reply about one name, and any messages from git before it.
func readObject(reply *bufio.Reader, name string, limit int64) (o object, messages string, err error) {
	for o.id == "" {
		line, err := reply.ReadString('\n')
		if err != nil || line == name+" missing\n" || line == name+" ambiguous\n" {
			return o, messages, err
		}
		if o = parseHeader(line); o.id == "" {
			messages += line
		}
	}
	if o.size > limit {
		return o, messages, errAbandon
	}
	if o.data, err = readContent(reply, o.size); err != nil {
		return object{}, messages, err
	}
	return o, messages, nil
}

// maxPrefetchBytes bounds what [Commit.Prefetch] reads.
const maxPrefetchBytes = 32 << 20

// Prefetch reads files that are about to be asked for one by one, in a single
// exchange with git. It ignores a failure, which reading the file meets again.
func (c *Commit) Prefetch(files Tree) {
	r := c.repo
	r.prefetching.Lock() // So that the other side of a diff asks only for what differs.
	defer r.prefetching.Unlock()
	var ids []string
	for _, e := range files {
		if _, known := r.blobs.Peek(e.ID); !known {
			ids = append(ids, e.ID)
		}
	}
	if ids == nil || r.dependOnHistory() != nil {
		return
	}
	var read []object
	_ = r.objects.ask(strings.Join(ids, "\n")+"\n", func(reply *bufio.Reader) (string, error) {
		room := int64(maxPrefetchBytes)
		for _, id := range ids {
			o, _, err := readObject(reply, id, room)
			if err != nil {
				return "", err
			}
			read, room = append(read, o), room-o.size
		}
		return "", nil
	})
	for _, o := range read {
		if o.id != "" {
			r.blobs.Must(o.id, func() string { return o.data })
		}
	}
}

// parseHeader reads "ID TYPE SIZE". Any other line gives the zero object.
func parseHeader(line string) object {
	fields := strings.Fields(line)
	if len(fields) != 3 || strings.Trim(fields[0], "0123456789abcdef") != "" {
		return object{}
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return object{}
	}
	return object{id: fields[0], size: size}
}

// Resolve returns the id of the commit that a revision names at this moment.
func (r *Repo) Resolve(revision string) (string, error) {
	var o object
	if !strings.ContainsAny(revision, "\r\n\x00") {
		name := revision + "^{commit}"
		if strings.HasPrefix(revision, ":/") { // A search of messages, which would take the suffix for text.
			name = revision
		}
		var err error
		// Git dies on some names, such as main@{99}, where it could say "missing".
		if o, err = r.object(name, maxCommitSize); err != nil && !isFatal(err) {
			return "", err
		}
	}
	if o.id == "" {
		return "", fmt.Errorf("%w %q", ErrUnknownRevision, revision)
	}
	return o.id, nil
}

// EmptyTree returns an id that stands for a commit with no files.
func (r *Repo) EmptyTree() (string, error) {
	output, err := r.run("hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(output), err
}

// Read returns the bytes of a file, or the target of a link, as git stores them.
func (r *Repo) Read(e Entry, limit int64) (string, error) {
	o, err := r.object(e.ID, limit)
	if isFatal(err) || err == nil && o.id == "" {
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

// readContent takes an object's content from the output of `git cat-file --batch`.
func readContent(reply *bufio.Reader, size int64) (string, error) {
	var content strings.Builder
	content.Grow(int(size))
	for left := int(size); left > 0; left = int(size) - content.Len() {
		part, err := reply.Peek(min(left, reply.Size()))
		if err != nil {
			return "", io.ErrUnexpectedEOF
		}
		content.Write(part)
		_, _ = reply.Discard(len(part)) // It cannot fail for what has been peeked at.
	}
	_, err := reply.ReadByte() // A newline follows.
	return content.String(), err
}
