package audit

import (
	"encoding/binary"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/snapshot"
)

// Load returns what reading each of the sorted paths loads. They need not be
// listed. Paths that have the same prompt get the same pointer.
func (l *Listing) Load(paths []string) ([]*loader.Result, error) {
	ld, err := l.project.Loader()
	if err != nil {
		return nil, err
	}
	r := reader{project: l.project, loader: ld, plain: l.plain, folders: make(map[string]*loader.Folder)}
	shared := outcomes{files: make(map[*loader.File]uint32), blocks: make(map[string]uint32), results: make(map[string]*loader.Result)}
	results := make([]*loader.Result, len(paths))
	for i, path := range paths {
		result, err := r.read(path)
		if err != nil {
			return nil, err
		}
		results[i] = shared.first(result)
	}
	return results, nil
}

// reader reads paths in order, by the quick way wherever that is exact.
type reader struct {
	project *snapshot.Project
	loader  *loader.Loader
	plain   []string                  // The regular files that are still ahead.
	folders map[string]*loader.Folder // Nil for one that a link leads to.
}

func (r *reader) read(path string) (*loader.Result, error) {
	if r.isPlain(path) {
		dir, name := source.Split(path)
		folder, err := r.folder(dir)
		if err != nil {
			return nil, err
		}
		if folder != nil {
			return folder.File(name), nil
		}
	}
	return r.loader.For(loader.Target{Path: source.Child(r.project.Dir, path)})
}

// isPlain reports whether path is a regular file, and moves past it.
func (r *reader) isPlain(path string) bool {
	if len(r.plain) > 0 && r.plain[0] != path {
		skip, _ := slices.BinarySearch(r.plain, path)
		r.plain = r.plain[skip:]
	}
	if len(r.plain) == 0 || r.plain[0] != path {
		return false
	}
	r.plain = r.plain[1:]
	return true
}

func (r *reader) folder(dir string) (*loader.Folder, error) {
	folder, met := r.folders[dir]
	if met {
		return folder, nil
	}
	abs := source.Child(r.project.Dir, dir)
	at, err := r.project.Source.Resolve(abs)
	if err == nil && at.Path == abs {
		folder, err = r.loader.Folder(abs)
	}
	r.folders[dir] = folder
	return folder, err
}

// outcomes tells one loader's results apart by the blocks that they add.
type outcomes struct {
	files   map[*loader.File]uint32 // Spares hashing a block for each path.
	blocks  map[string]uint32
	results map[string]*loader.Result
	key     []byte
}

// first returns the first result met that has the prompt, or the error, of this one.
func (o *outcomes) first(result *loader.Result) *loader.Result {
	o.key = binary.AppendUvarint(o.key[:0], uint64(len(result.Added)))
	for _, f := range result.Added {
		o.key = binary.AppendUvarint(o.key, uint64(o.number(f)))
	}
	if err := result.Err(); err != nil {
		o.key = append(o.key, err.Error()...)
	}
	if first := o.results[string(o.key)]; first != nil {
		return first
	}
	o.results[string(o.key)] = result
	return result
}

// number is equal for files with equal blocks.
func (o *outcomes) number(f *loader.File) uint32 {
	if n, met := o.files[f]; met {
		return n
	}
	n, met := o.blocks[f.Block()]
	if !met {
		n = uint32(len(o.blocks))
		o.blocks[f.Block()] = n
	}
	o.files[f] = n
	return n
}
