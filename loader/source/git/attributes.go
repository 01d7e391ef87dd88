package git

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

const (
	attributesName = ".gitattributes"
	// maxAttributesSize is the size over which git ignores an attributes file.
	maxAttributesSize = 100 << 20
)

// attributeNames are the attributes that make a file's bytes in the working tree
// differ from those that git stores.
var attributeNames = []string{"filter", "eol", "ident", "working-tree-encoding"}

// attributes has the value of each of attributeNames that is set for a file.
type attributes map[string]string

func (a attributes) hasFilter() bool { return a["filter"] != "" }

// An attributeReader asks git for the attributes in one working tree: the real
// one, or a scratch folder that holds only a commit's attributes files. The oldest
// git that we support cannot read them from a commit.
type attributeReader struct {
	child
	scratch string // A native path, or "".
}

func newAttributeReader(r *Repo, scratch string) *attributeReader {
	in := invocation{args: append([]string{"check-attr", "--stdin", "-z"}, attributeNames...), dir: scratch}
	if scratch != "" {
		// Git falls back on the index for a missing file, so it is given an index that does not exist.
		in.env = []string{"GIT_DIR=" + source.Native(r.GitDir), "GIT_WORK_TREE=" + scratch, "GIT_INDEX_FILE=" + filepath.Join(scratch, ".git")}
	}
	return &attributeReader{child{repo: r, invocation: in}, scratch}
}

func (a *attributeReader) read(file string) (attributes, error) {
	const fieldsPerAttribute = 3 // The path, name and value.
	var fields []string
	if err := a.ask("./"+file+"\x00", readFields(fieldsPerAttribute*len(attributeNames), &fields)); err != nil {
		return nil, err
	}
	set := make(attributes)
	for reply := range slices.Chunk(fields, fieldsPerAttribute) {
		if name, value := reply[1], reply[2]; value != "unspecified" && value != "unset" {
			set[name] = value
		} else if name == "filter" {
			// Git gives the same reply for a filter that has one of those words as its name.
			settings, err := a.repo.readConfig()
			if err != nil {
				return nil, err
			}
			if settings.definesFilter(value) {
				set[name] = value
			}
		}
	}
	return set, nil
}

func (a *attributeReader) close() {
	a.child.close()
	if a.scratch != "" {
		os.RemoveAll(a.scratch)
	}
}

// attributeFiles returns the attributes files of a tree that bear on one file.
func attributeFiles(lookup func(path string) Entry, file string) Tree {
	var files Tree
	dir, _ := source.Split(file)
	for _, name := range filesAbove(dir, attributesName) {
		if e := lookup(name); e.Kind == source.File {
			files = append(files, e)
		}
	}
	return files
}

// key is equal for trees with the same paths and contents.
func (t Tree) key() string {
	var key strings.Builder
	for _, e := range t {
		key.WriteString(e.ID + e.Path + "\x00")
	}
	return key.String()
}

// committedAttributes returns a reader for some attributes files of a commit.
// Commits that have the same files share it.
func (c *Commit) committedAttributes(files Tree) (*attributeReader, error) {
	r := c.repo
	return c.attributeReaders.Get("commit:"+files.key(), func() (*attributeReader, error) {
		if err := r.dependOnSettings("attributes"); err != nil {
			return nil, err
		}
		scratch, err := os.MkdirTemp("", "claudemdfs-attributes-")
		if err != nil {
			return nil, err
		}
		reader := newAttributeReader(r, scratch)
		if err = errors.Join(r.copyInto(scratch, files), r.closed.Err()); err != nil {
			reader.close()
		}
		return reader, err
	})
}

// copyInto writes files through an os.Root, so that no name in a commit leads
// out of dir.
func (r *Repo) copyInto(dir string, files Tree) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, e := range files {
		data, err := r.Read(e, maxAttributesSize)
		if err == nil {
			err = root.MkdirAll(path.Dir(e.Path), 0o700)
		}
		if err == nil {
			err = root.WriteFile(e.Path, []byte(data), 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// HasFilter reports whether a file of the working tree is under a filter attribute.
func (r *Repo) HasFilter(file string) (bool, error) {
	set, err := r.attributes(file)
	return set.hasFilter(), err
}

// IsOnlyConverted reports whether a file of the working tree differs from its entry
// in the index only by the $Id$ or the encoding that git gave it on checkout.
func (r *Repo) IsOnlyConverted(e Entry) (bool, error) {
	set, err := r.attributes(e.Path)
	if err != nil || set.hasFilter() || set["ident"] == "" && set["working-tree-encoding"] == "" {
		return false, err
	}
	id, err := r.run("hash-object", "--", e.Path) // It runs no program, since the file has no filter.
	if isFatal(err) {
		return false, nil // Git cannot read or convert it, so it is not what git wrote.
	}
	return strings.TrimSpace(id) == e.ID, err
}

// attributes returns those of a file in the working tree.
func (r *Repo) attributes(file string) (attributes, error) {
	dir, _ := source.Split(file)
	if err := r.dependOnFilesAbove(dir, attributesName); err != nil {
		return nil, err
	}
	if err := r.dependOnSettings("attributes"); err != nil {
		return nil, err
	}
	return r.attributeReaders.Must("working tree", func() *attributeReader { return newAttributeReader(r, "") }).read(file)
}

// MayHaveFilter reports whether one of the repository's attributes files that bear
// on a file of the working tree could give it a filter. In most repositories none
// does, and git need not be started. The user's and the system's files are not read.
func (r *Repo) MayHaveFilter(file string) (bool, error) {
	index, err := r.Index()
	if err != nil {
		return false, err
	}
	dir, _ := source.Split(file)
	for _, name := range filesAbove(dir, attributesName) {
		mentioned, found, err := r.mentionsFilter(r.abs(name))
		// Git reads one that is missing from the working tree from the index.
		if mentioned || !found && index.Lookup(name).Kind == source.File || err != nil {
			return true, err
		}
	}
	mentioned, _, err := r.mentionsFilter(path.Join(r.CommonDir, "info/attributes"))
	return mentioned, err
}

// mentionsFilter looks for the word in an attributes file on disk.
func (r *Repo) mentionsFilter(abs string) (mentioned, found bool, err error) {
	text, found, err := r.system.Disk.Load(abs, maxAttributesSize)
	if errors.Is(err, fs.ErrPermission) {
		return false, false, nil
	}
	return strings.Contains(text, "filter"), found, err
}
