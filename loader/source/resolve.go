package source

import (
	"path"
	"strings"

	"claudemdfs/loader/lazy"
)

// The limits of Linux, past which a path names nothing.
const (
	MaxPath  = 4096
	maxLinks = 40
)

// Resolved is where a path leads.
type Resolved struct {
	// Path has no links in it. Past the first missing part it is as spelled.
	Path string
	// Kind is what is at Path. It is Link only for a loop.
	Kind Kind
	// Link is whether the last part of the given path is itself a link.
	Link bool
}

// Exists reports whether the given path is known to name something, if only a
// broken link.
func (r Resolved) Exists() bool { return r.Link || r.Kind != Missing && !r.Kind.opaque() }

// Resolver follows links in a source that does not change.
type Resolver struct {
	Source
	folders lazy.Map[string, Resolved]
}

// NewResolver returns a Resolver over src.
func NewResolver(src Source) *Resolver { return &Resolver{Source: src} }

// Resolve follows every link in p.
func (r *Resolver) Resolve(p string) (Resolved, error) {
	if p == "/" {
		return Resolved{Path: p, Kind: Dir}, nil
	}
	if len(p) > MaxPath {
		return Resolved{Path: p}, nil
	}
	dir, name := Split(p)
	parent, err := r.folder(dir)
	if err != nil {
		return Resolved{}, err
	}
	return r.step(parent, name, new(int))
}

// ResolveAsFile is Resolve for a path that is taken to name a regular file. If its
// folder is a real one, with no link above it, the file itself is not looked at.
func (r *Resolver) ResolveAsFile(p string) (Resolved, error) {
	dir, _ := Split(p)
	if ok, err := r.isRealFolder(dir); ok || err != nil {
		return Resolved{Path: p, Kind: File}, err
	}
	return r.Resolve(p)
}

// folder is Resolve with a memory, which ends at the first part that is no folder.
func (r *Resolver) folder(dir string) (Resolved, error) {
	at, known := r.folders.Peek(dir)
	if known {
		return at, nil
	}
	at = Resolved{Path: "/", Kind: Dir}
	for start := 1; start < len(dir); {
		name, _, _ := strings.Cut(dir[start:], "/")
		if at.Kind != Dir {
			return r.step(at, dir[start:], nil)
		}
		var err error
		if at, err = r.folders.Get(dir[:start+len(name)], func() (Resolved, error) { return r.step(at, name, new(int)) }); err != nil {
			return at, err
		}
		start += len(name) + 1
	}
	return at, nil
}

// step goes from a resolved folder to one name in it. From anything else it
// takes the whole rest of a path at once.
func (r *Resolver) step(from Resolved, name string, links *int) (Resolved, error) {
	p := Child(from.Path, name)
	switch {
	case from.Kind.opaque():
		return Resolved{Path: p, Kind: from.Kind}, nil
	case from.Kind != Dir:
		return Resolved{Path: path.Clean(p)}, nil
	case name == "" || name == ".":
		return from, nil
	case name == "..":
		return Resolved{Path: path.Dir(from.Path), Kind: Dir}, nil
	}
	kind, err := r.Lstat(p)
	if kind != Link || err != nil {
		return Resolved{Path: p, Kind: kind}, err
	}
	if *links++; *links > maxLinks {
		return Resolved{Path: p, Kind: Link, Link: true}, nil
	}
	target, err := r.ReadLink(p)
	if err != nil {
		return Resolved{}, err
	}
	if strings.HasPrefix(target, "/") {
		from.Path = "/"
	}
	for rest, more := target, true; more; {
		part := rest
		if more = false; from.Kind == Dir {
			part, rest, more = strings.Cut(rest, "/")
		}
		if from, err = r.step(from, part, links); err != nil {
			return Resolved{}, err
		}
	}
	from.Link = true
	return from, nil
}

// Peek is Lstat for a path whose parents may be anything. Below a link, nothing is there.
func (r *Resolver) Peek(p string) (Kind, error) {
	dir, _ := Split(p)
	if ok, err := r.isRealFolder(dir); !ok {
		return Missing, err
	}
	return r.Lstat(p)
}

// List is ReadDir for any path. Only a folder that no link leads to has entries.
func (r *Resolver) List(dir string) ([]Entry, error) {
	if ok, err := r.isRealFolder(dir); !ok {
		return nil, err
	}
	return r.ReadDir(dir)
}

func (r *Resolver) isRealFolder(dir string) (bool, error) {
	at, err := r.folder(dir)
	return err == nil && at.Kind == Dir && at.Path == dir, err
}

// Load returns the bytes of the regular file that p leads to, and whether there
// is one.
func (r *Resolver) Load(p string, limit int64) (data string, found bool, err error) {
	at, err := r.Resolve(p)
	if err != nil || at.Kind != File {
		return "", false, err
	}
	data, err = r.ReadFile(at.Path, limit)
	return data, true, err
}
