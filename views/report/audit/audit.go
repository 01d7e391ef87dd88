// Package audit groups a repository's paths by the instructions that reading
// them loads. The other reports are built on it.
//
// Paths are from the start folder, in byte order. A path's result is the one
// that [loader.Loader.For] gives, but no prompt is built and no regular file is
// looked at: the work grows with the number of folders and of different outcomes.
package audit

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
)

const (
	// chunkSize is how many neighbouring paths one core takes at a time.
	chunkSize = 128
	// batchSize is how many paths are read before their results are grouped and let go.
	batchSize = 32 * chunkSize
)

// Group is the paths that have one prompt, or one error in place of it.
type Group struct {
	Paths []string
	Bytes int // Of the whole prompt.
	Err   error
	Key   Key // Of what a read adds.

	keyer *Keyer
}

// Added returns the files that reading one of the paths adds.
func (g Group) Added() []*loader.File { return g.keyer.expand(g.Key) }

// Group returns a group with a result's prompt, and no paths.
func (k *Keyer) Group(result *loader.Result) Group { return k.group(k.Key(result.Added), result) }

func (k *Keyer) group(key Key, result *loader.Result) Group {
	bytes, err := result.Size()
	return Group{Bytes: bytes, Err: err, Key: key, keyer: k}
}

// Groups divides the files at and below the start folder, in the order of each
// group's first path.
func (l *Listing) Groups() ([]Group, error) { return l.groups(new(Blocks)) }

func (l *Listing) groups(blocks *Blocks) ([]Group, error) {
	type outcome struct {
		key     Key
		refusal error
	}
	var groups []Group
	keyer, index := blocks.Keyer(), make(map[outcome]int)
	err := l.readAll(func(path string, result *loader.Result) {
		o := outcome{keyer.Key(result.Added), result.Err()}
		i, met := index[o]
		if !met {
			i, index[o], groups = len(groups), len(groups), append(groups, keyer.group(o.key, result))
		}
		groups[i].Paths = append(groups[i].Paths, path)
	})
	return groups, err
}

// readAll reads the paths on several cores, and calls visit with each in order.
func (l *Listing) readAll(visit func(path string, result *loader.Result)) error {
	type read struct {
		path   string
		result *loader.Result
		err    error
	}
	shared, err := l.Reader()
	if err != nil {
		return err
	}
	reads := make([]read, 0, min(len(l.Paths), batchSize))
	for paths := range slices.Chunk(l.Paths, batchSize) {
		reads = reads[:len(paths)]
		for i, path := range paths {
			reads[i].path = path
		}
		lazy.Prefetch(slices.Collect(slices.Chunk(reads, chunkSize)), func(chunk []read) {
			reader := *shared // Each has its own place in the list.
			for i := range chunk {
				chunk[i].result, chunk[i].err = reader.Read(chunk[i].path)
			}
		})
		for _, r := range reads {
			if r.err != nil {
				return r.err
			}
			visit(r.path, r.result)
		}
	}
	return nil
}
