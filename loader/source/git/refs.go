package git

import (
	"path"
	"strings"

	"claudemdfs/loader/source"
)

// Refs returns the full name of every ref that names a commit.
func (r *Repo) Refs() ([]string, error) {
	return r.refs.Get(func() ([]string, error) {
		if err := r.dependOnRefs(); err != nil {
			return nil, err
		}
		output, err := r.run("for-each-ref", "--format=%(if:equals=tag)%(objecttype)%(then)%(type)%(else)%(objecttype)%(end) %(refname)")
		var refs []string
		for line := range strings.Lines(output) {
			// A tag can name a tree or a blob, which is no revision.
			if kind, ref, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); kind == "commit" || kind == "tag" {
				refs = append(refs, ref)
			}
		}
		return refs, err
	})
}

// dependOnRefs depends on where HEAD and every ref point.
func (r *Repo) dependOnRefs() error {
	if err := r.dependOnHistory(); err != nil {
		return err
	}
	if err := r.depend(path.Join(r.GitDir, "HEAD")); err != nil {
		return err
	}
	return r.dependOnFolders(path.Join(r.CommonDir, "refs"), path.Join(r.GitDir, "refs"), path.Join(r.GitDir, "reftable"))
}

// dependOnHistory depends on whatever changes the meaning of a name or an id, and
// that a running git reads only once: its configuration, replace refs, grafts, and
// the depth of a shallow clone.
func (r *Repo) dependOnHistory() error {
	if r.system.Depend == nil {
		return nil
	}
	_, err := r.history.Get(func() (struct{}, error) {
		in := func(name string) string { return path.Join(r.CommonDir, name) }
		_, err := r.readConfig()
		if err == nil {
			err = r.depend(in("packed-refs"), in("shallow"), in("info/grafts"), in("objects/info/alternates"))
		}
		if err == nil {
			err = r.dependOnFolders(in("refs/replace"), in("reftable"))
		}
		return struct{}{}, err
	})
	return err
}

// dependOnFolders depends on every file below some folders, and on their names.
func (r *Repo) dependOnFolders(folders ...string) error {
	for ; r.system.Depend != nil && len(folders) > 0; folders = folders[1:] {
		entries, err := r.system.Disk.List(folders[0])
		if err != nil {
			return err
		}
		for _, e := range entries {
			if name := source.Child(folders[0], e.Name); e.Kind == source.Dir {
				folders = append(folders, name)
			} else if err := r.depend(name); err != nil {
				return err
			}
		}
	}
	return nil
}
