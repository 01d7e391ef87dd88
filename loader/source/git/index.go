package git

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"claudemdfs/loader/source"
)

// maxIndexSize is far above the index of any repository that git can work in.
const maxIndexSize = 1 << 30

// ErrBare means that a repository has no working tree.
var ErrBare = errors.New("this is a bare repository, or git's own folder; run claudemdfs in a clone or a worktree (`git worktree add`)")

// Index is what git tracks in the working tree.
type Index struct {
	Tree
	written time.Time
}

// Index reads git's index.
func (r *Repo) Index() (*Index, error) {
	return r.index.Get(func() (*Index, error) {
		file, written, err := r.readIndexFile("index")
		if errors.Is(err, fs.ErrNotExist) {
			return &Index{}, r.refuseBare()
		}
		entries := file.entries
		if err == nil && strings.Trim(file.sharedID, "0") != "" {
			var shared indexFile
			if shared, _, err = r.readIndexFile("sharedindex." + file.sharedID); err == nil {
				entries, err = file.applyTo(shared.entries)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("read git's index: %w", err)
		}
		entries, err = r.expandSparseFolders(dropConflictSides(entries))
		return &Index{entries, written}, err
	})
}

func (r *Repo) readIndexFile(name string) (file indexFile, written time.Time, err error) {
	name = path.Join(r.GitDir, name)
	if err := r.depend(name); err != nil {
		return file, written, err
	}
	// If the file is replaced after this, the time is too early. That only makes
	// more entries count as edited.
	info, err := os.Stat(source.Native(name))
	if err != nil {
		return file, written, err
	}
	data, err := source.Disk{}.ReadFile(name, maxIndexSize)
	if err == nil {
		file, err = parseIndex(data)
	}
	return file, info.ModTime(), err
}

// refuseBare tells a repository with no index yet from one with no working tree.
func (r *Repo) refuseBare() error {
	settings, err := r.readConfig()
	if r.GitDir == r.CommonDir && settings.isOn("core.bare", false) {
		return ErrBare
	}
	if errors.Is(err, ErrUnavailable) {
		return nil // With no git, nothing can have been added either.
	}
	return err
}

// dropConflictSides keeps one entry for each path. The index has no record of the
// size and times of a path in conflict, so it always counts as edited.
func dropConflictSides(entries Tree) Tree {
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Path == b.Path })
}

// expandSparseFolders replaces each folder of a sparse index by the files in it.
func (r *Repo) expandSparseFolders(entries Tree) (Tree, error) {
	isFolder := func(e Entry) bool { return e.Kind == source.Dir }
	if !slices.ContainsFunc(entries, isFolder) {
		return entries, nil
	}
	var expanded Tree
	for _, e := range entries {
		if !isFolder(e) {
			expanded = append(expanded, e)
			continue
		}
		files, err := r.Tree(e.ID)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			file.Path, file.Frozen = e.Path+file.Path, true // The folder's path ends in a slash.
			expanded = append(expanded, file)
		}
	}
	return expanded, nil
}

// statRecord is a file's times, mode and size as git last saw them, in the bytes
// that the index stores.
type statRecord string

func (s statRecord) field(offset int) uint32 {
	return binary.BigEndian.Uint32([]byte(s[offset : offset+4]))
}

// hasTime compares a recorded time. Some programs record whole seconds only.
func (s statRecord) hasTime(offset int, t time.Time) bool {
	nanoseconds := s.field(offset + 4)
	return s.field(offset) == uint32(t.Unix()) && (nanoseconds == 0 || nanoseconds == uint32(t.Nanosecond()))
}

// Status is how a file in the working tree compares with git's record of its size
// and times. Its content plays no part, since git would have to run filters on it.
type Status uint8

// The statuses.
const (
	// Edited differs from the record, or is missing. It may still have the same content.
	Edited Status = iota
	// Racy matches the record, but was saved in the same instant as the index. So it
	// could have been saved again, to the same size, with no change in its times.
	Racy
	// Unchanged matches the record.
	Unchanged
)

// Status compares an entry of the index with the working tree.
func (r *Repo) Status(e Entry) (Status, error) {
	index, err := r.Index()
	if err != nil || e.record == "" {
		return Edited, err
	}
	if kind, err := r.system.Disk.Peek(r.abs(e.Path)); kind != source.File && kind != source.Link {
		return Edited, err
	}
	if err := r.depend(r.abs(e.Path)); err != nil {
		return Edited, err
	}
	now, err := lstat(source.Native(r.abs(e.Path)))
	if err != nil {
		return Edited, err
	}
	if matches, err := r.matchesRecord(now, e.record); !matches {
		return Edited, err
	}
	if now.modified.Before(index.written) {
		return Unchanged, nil
	}
	return Racy, nil
}

// matchesRecord compares as much of a file's size and times as git is configured to.
func (r *Repo) matchesRecord(now fileStat, record statRecord) (bool, error) {
	if record.field(sizeField) != uint32(now.size) || record.field(mtimeField) != uint32(now.modified.Unix()) {
		return false, nil
	}
	sameMtime := record.hasTime(mtimeField, now.modified)
	if sameMtime && (now.changed.IsZero() || record.hasTime(ctimeField, now.changed)) {
		return true, nil
	}
	settings, err := r.readConfig()
	if err != nil {
		return false, err
	}
	return strings.EqualFold(settings["core.checkstat"], "minimal") || sameMtime && !settings.isOn("core.trustctime", true), nil
}

// fileStat is what a [statRecord] is compared with.
type fileStat struct {
	size     int64
	modified time.Time
	changed  time.Time // The inode's ctime; zero where the system keeps none.
}
