package fix

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// A Change is a new text for one file.
type Change struct {
	File          string // From the repository's root.
	Before, After string

	root string // The repository's root on this machine.
}

// readChecked returns a file's bytes on disk, and whether those are what the form has
// shown. They are not for a file that is taken from git's index whatever the disk has,
// or that git stores in another encoding.
func readChecked(form *repo.Form, file string) (text string, wasChecked bool, err error) {
	worktree, err := form.Worktree()
	if err != nil {
		return "", false, err
	}
	tracked, err := form.Tracked()
	if err != nil || tracked.Lookup(file).Frozen || source.IsLocalFile(file) {
		return "", false, err
	}
	onDisk := source.Child(worktree.Root, file)
	if kind, err := worktree.Source.Peek(onDisk); kind != source.File { // Peek follows no link.
		return "", false, err
	}
	shown, found, err := form.Source.Load(source.Child(form.Root, file), loader.MaxFileSize)
	if !found || err != nil {
		return "", false, err
	}
	text, err = worktree.Source.ReadFile(onDisk, loader.MaxFileSize)
	if _, isLarge := errors.AsType[*source.TooLargeError](err); isLarge {
		return "", false, nil
	}
	return text, err == nil && asPortable(text) == shown, err
}

func changesBetween(form *repo.Form, before, after map[string]string) ([]Change, error) {
	worktree, err := form.Worktree()
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, file := range slices.Sorted(maps.Keys(before)) {
		if before[file] != after[file] {
			changes = append(changes, Change{file, before[file], after[file], source.Native(worktree.Root)})
		}
	}
	return changes, nil
}

// Write replaces the file in one step, and keeps its mode and its owner. It fails, and
// changes nothing, if the file is not as it was checked. It cannot reach outside the
// repository, even through a link that is made meanwhile.
func (c Change) Write() error {
	root, err := os.OpenRoot(c.root)
	if err == nil {
		err = errors.Join(c.replaceIn(root), root.Close())
	}
	if err != nil {
		return fmt.Errorf("fix %s: %w", c.File, err)
	}
	return nil
}

func (c Change) replaceIn(root *os.Root) (err error) {
	info, err := root.Lstat(c.File)
	if err != nil {
		return err
	}
	// The name does not end in .md, so a session that starts meanwhile loads no second rule.
	scratch := path.Join(path.Dir(c.File), ".claudemdfs-"+rand.Text())
	file, err := root.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, root.Remove(scratch))
		}
	}()
	_, err = file.WriteString(c.After)
	copyOwner(file, info)
	if err = errors.Join(err, file.Chmod(info.Mode()), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := c.checkUnchanged(root, info); err != nil {
		return err
	}
	return root.Rename(scratch, c.File)
}

func (c Change) checkUnchanged(root *os.Root, info fs.FileInfo) error {
	if info.Mode().IsRegular() {
		if current, err := root.ReadFile(c.File); err != nil || string(current) == c.Before {
			return err
		}
	}
	return errors.New("it has changed since it was checked; run the command again")
}

// Patch returns the change as `git apply` takes it at the repository's root.
func (c Change) Patch() string {
	from, to := quotePath("a/"+c.File), quotePath("b/"+c.File)
	header := "diff --git " + from + " " + to + "\n"
	if strings.Contains(c.File, " ") { // A tab tells patch(1) where the name ends.
		from, to = from+"\t", to+"\t"
	}
	return header + udiff.Unified(from, to, c.Before, c.After)
}

// quotePath quotes a name as git does, if it needs that.
func quotePath(name string) string {
	var escaped strings.Builder
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			escaped.WriteString(`\` + string(c))
		case c < ' ' || c > '~':
			fmt.Fprintf(&escaped, `\%03o`, c)
		default:
			escaped.WriteByte(c)
		}
	}
	if escaped.Len() == len(name) {
		return name
	}
	return `"` + escaped.String() + `"`
}
