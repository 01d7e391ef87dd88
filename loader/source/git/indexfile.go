package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
)

// This file parses git's index, whose format is described in gitformat-index(5).
// No git command will do: `ls-files` prints the recorded sizes and times only in
// a format that may change, and the commands that compare them with the working
// tree run the repository's filters.

var errBadIndex = errors.New("it is damaged, or has a format that claudemdfs does not know")

// Where the fields are in the fixed part of an entry, which the object's id follows.
const (
	ctimeField = 0
	mtimeField = 8
	modeField  = 24
	sizeField  = 36
	recordSize = 40
)

// The flags of an entry, and its extended flags.
const (
	assumeUnchangedFlag = 0x8000
	hasExtendedFlags    = 0x4000
	nameLengthMask      = 0x0fff
	skipWorktreeFlag    = 0x4000
)

// indexFile is one index file, as it is stored.
type indexFile struct {
	entries Tree // A path in conflict comes once for each side.
	// A split index holds only the changes to the index file named by sharedID.
	sharedID          string
	deleted, replaced []int // Positions in that file.
}

// parseIndex reads an index of version 2, 3 or 4. The file does not say which hash
// the repository uses, but its lengths add up for only one of them.
func parseIndex(data string) (indexFile, error) {
	file, err := parseIndexWith(data, sha1.Size)
	if err != nil {
		return parseIndexWith(data, sha256.Size)
	}
	return file, nil
}

func parseIndexWith(data string, idSize int) (indexFile, error) {
	in := &indexReader{rest: data}
	signature, version, count := in.take(4), in.uint32(), int(in.uint32())
	if signature != "DIRC" || version < 2 || version > 4 || count < 0 || count > len(data)/recordSize {
		return indexFile{}, errBadIndex
	}
	file := indexFile{entries: make(Tree, count)}
	var ids strings.Builder // One allocation holds them all.
	ids.Grow(hex.EncodedLen(idSize) * count)
	previous, digits := "", make([]byte, hex.EncodedLen(idSize))
	for i := 0; i < count && !in.failed; i++ {
		e, id := in.entry(version, idSize, previous)
		hex.Encode(digits, []byte(id))
		ids.Write(digits)
		e.ID = ids.String()[ids.Len()-len(digits):]
		file.entries[i], previous = e, e.Path
	}
	for len(in.rest) > idSize && !in.failed { // A checksum ends the file.
		name := in.take(4)
		extension := &indexReader{rest: in.take(int(in.uint32()))}
		switch {
		case name == "link":
			if file.sharedID = hex.EncodeToString([]byte(extension.take(idSize))); extension.rest != "" {
				file.deleted, file.replaced = extension.bitmap(), extension.bitmap()
			}
		case name != "sdir" && (name < "A" || name > "a"): // Only one with a capital is optional.
			return indexFile{}, errBadIndex
		}
		in.failed = in.failed || extension.failed
	}
	if in.failed || len(in.rest) != idSize {
		return indexFile{}, errBadIndex
	}
	return file, nil
}

// applyTo returns the entries of a split index, given those of its shared file.
func (f indexFile) applyTo(shared Tree) (Tree, error) {
	isOutside := func(position int) bool { return position >= len(shared) }
	if len(f.replaced) > len(f.entries) || slices.ContainsFunc(slices.Concat(f.deleted, f.replaced), isOutside) {
		return nil, errBadIndex
	}
	for i, position := range f.replaced {
		path := shared[position].Path
		shared[position] = f.entries[i]
		shared[position].Path = path
	}
	for _, position := range f.deleted {
		shared[position].Path = ""
	}
	// An added entry goes first, since it takes the place of a shared one of its path.
	merged := slices.Concat(f.entries[len(f.replaced):], slices.DeleteFunc(shared, func(e Entry) bool { return e.Path == "" }))
	slices.SortStableFunc(merged, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return merged, nil
}

// indexReader takes values from the front of an index. Once the bytes do not fit
// the format it sets failed, and what it returns means nothing.
type indexReader struct {
	rest   string
	failed bool
}

func (in *indexReader) take(n int) string {
	if n < 0 || n > len(in.rest) {
		in.failed, in.rest = true, ""
		return strings.Repeat("\x00", recordSize) // Enough for any caller to index.
	}
	taken := in.rest[:n]
	in.rest = in.rest[n:]
	return taken
}

func (in *indexReader) uint16() uint16 { return binary.BigEndian.Uint16([]byte(in.take(2))) }
func (in *indexReader) uint32() uint32 { return binary.BigEndian.Uint32([]byte(in.take(4))) }
func (in *indexReader) uint64() uint64 { return binary.BigEndian.Uint64([]byte(in.take(8))) }

// entry reads an entry, and returns its id in binary.
func (in *indexReader) entry(version uint32, idSize int, previousPath string) (e Entry, id string) {
	before := len(in.rest)
	e.record, id = statRecord(in.take(recordSize)), in.take(idSize)[:idSize]
	flags := in.uint16()
	e.Kind, e.Frozen = kindOf(e.record.field(modeField)), flags&assumeUnchangedFlag != 0
	if flags&hasExtendedFlags != 0 && in.uint16()&skipWorktreeFlag != 0 {
		e.Frozen = true
	}
	if version == 4 { // It stores only what differs from the previous path.
		kept := len(previousPath) - in.varint()
		in.failed = in.failed || kept < 0
		e.Path = previousPath[:max(kept, 0)] + in.take(strings.IndexByte(in.rest, 0))
		in.take(1)
	} else {
		e.Path = in.take(strings.IndexByte(in.rest, 0))
		in.take(8 - (before-len(in.rest))%8) // NULs pad the entry.
	}
	in.failed = in.failed || min(len(e.Path), nameLengthMask) != int(flags&nameLengthMask)
	return e, id
}

// varint reads a number in git's own encoding of variable length.
func (in *indexReader) varint() int {
	n := -1
	for range 4 { // No path is longer than four bytes can say.
		b := in.take(1)[0]
		if n = (n+1)<<7 | int(b&0x7f); b&0x80 == 0 {
			return n
		}
	}
	in.failed = true
	return 0
}

// bitmap returns the positions of the set bits in an EWAH bitmap. Each of its
// marker words stands for a run of equal words, and counts the literal words
// that follow it.
func (in *indexReader) bitmap() []int {
	const maxBits = 1 << 26
	bits, words := int(in.uint32()), int(in.uint32())
	var set []int
	position := 0
	add := func(word uint64) {
		for bit := range 64 {
			if word>>bit&1 != 0 {
				set = append(set, position+bit)
			}
		}
		position += 64
		in.failed = in.failed || position > min(bits, maxBits)+64
	}
	for words > 0 && !in.failed {
		marker := in.uint64()
		run, literals := uint32(marker>>1), int(marker>>33)
		for ; run > 0 && !in.failed; run-- {
			add(-(marker & 1))
		}
		for words -= 1 + literals; literals > 0 && !in.failed; literals-- {
			add(in.uint64())
		}
	}
	in.uint32() // Where the last marker is.
	return set
}
