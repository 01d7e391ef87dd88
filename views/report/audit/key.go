package audit

import (
	"encoding/binary"
	"sync/atomic"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
)

// Key stands for a list of blocks, in a byte or two for each.
type Key string

// Numbering gives equal blocks one number, whichever loader they are from. The
// zero Numbering is ready to use, by several goroutines.
type Numbering struct {
	numbers lazy.Map[string, uint64]
	last    atomic.Uint64
}

// Keyer makes keys for one goroutine. Those of one Numbering can be compared.
type Keyer struct {
	// Files are those that it has been given, each once, in order.
	Files []*loader.File

	numbering *Numbering
	numbers   map[*loader.File]uint64 // Spares hashing a block for each path.
	files     map[uint64]*loader.File
	buffer    []byte
}

// Keyer returns a new Keyer.
func (n *Numbering) Keyer() *Keyer {
	return &Keyer{numbering: n, numbers: make(map[*loader.File]uint64), files: make(map[uint64]*loader.File)}
}

// Key returns the key of some files' blocks.
func (k *Keyer) Key(files []*loader.File) Key {
	k.buffer = k.buffer[:0]
	for _, f := range files {
		n, met := k.numbers[f]
		if !met {
			n = k.numbering.numbers.Must(f.Block(), func() uint64 { return k.numbering.last.Add(1) })
			k.numbers[f], k.Files = n, append(k.Files, f)
			if k.files[n] == nil {
				k.files[n] = f
			}
		}
		k.buffer = binary.AppendUvarint(k.buffer, n)
	}
	return Key(k.buffer)
}

// expand returns files with the blocks of a key that k has made.
func (k *Keyer) expand(key Key) []*loader.File {
	var files []*loader.File
	for rest := []byte(key); len(rest) > 0; {
		n, size := binary.Uvarint(rest)
		files, rest = append(files, k.files[n]), rest[size:]
	}
	return files
}
