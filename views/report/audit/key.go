package audit

import (
	"cmp"
	"encoding/binary"
	"sync/atomic"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
)

// A Block is one file's part of a prompt. Within one [Blocks], files that give the
// same text have the same *Block, whichever loader they are from.
type Block struct {
	Number uint64       // From 1.
	File   *loader.File // One of the files that give it.
}

// Blocks numbers the different blocks. The zero Blocks is ready to use, by several
// goroutines.
type Blocks struct {
	byText lazy.Map[blockText, *Block]
	last   atomic.Uint64
}

// blockText tells blocks apart. A portable prompt drops the "@" of some mentions,
// but a clone's own Claude Code would see a file that gains one as changed.
type blockText struct{ sent, written string }

// Of returns a file's block.
func (b *Blocks) Of(f *loader.File) *Block {
	text := blockText{sent: f.Block()}
	if written := f.SentAsWritten(); len(written) != len(f.Sent()) {
		text.written = written
	}
	return b.byText.Must(text, func() *Block { return &Block{b.last.Add(1), f} })
}

// Key stands for a list of blocks, in a byte or two for each.
type Key string

// Keyer makes keys for one goroutine. Keys from one [Blocks] can be compared.
type Keyer struct {
	// Files are those that it has been given, each once, in order.
	Files []*loader.File

	blocks   *Blocks
	byFile   map[*loader.File]*Block // So that a file's text is hashed once, and not for each path.
	byNumber []*loader.File          // The first of Files that gives each block.
	buffer   []byte
}

// Keyer returns a new Keyer.
func (b *Blocks) Keyer() *Keyer {
	return &Keyer{blocks: b, byFile: make(map[*loader.File]*Block)}
}

// Block is [Blocks.Of], but quicker for a file that k has seen.
func (k *Keyer) Block(f *loader.File) *Block {
	block := k.byFile[f]
	if block == nil {
		block = k.blocks.Of(f)
		k.byFile[f], k.Files = block, append(k.Files, f)
		for uint64(len(k.byNumber)) <= block.Number {
			k.byNumber = append(k.byNumber, nil)
		}
		k.byNumber[block.Number] = cmp.Or(k.byNumber[block.Number], f)
	}
	return block
}

// Key returns the key of some files' blocks.
func (k *Keyer) Key(files []*loader.File) Key {
	k.buffer = k.buffer[:0]
	for _, f := range files {
		k.buffer = binary.AppendUvarint(k.buffer, k.Block(f).Number)
	}
	return Key(k.buffer)
}

// expand returns files with the blocks of a key that k has made.
func (k *Keyer) expand(key Key) []*loader.File {
	files := make([]*loader.File, 0, len(key))
	for rest := []byte(key); len(rest) > 0; {
		number, size := binary.Uvarint(rest)
		files, rest = append(files, k.byNumber[number]), rest[size:]
	}
	return files
}
