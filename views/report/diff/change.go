package diff

import (
	"encoding/binary"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
)

// A block is one file's part of a prompt. Equal blocks, on either side, are one
// pointer.
type block struct {
	number uint32 // From 1.
	name   string
	file   *loader.File // The first that gave it.
}

type blocks struct {
	byFile map[*loader.File]*block
	byText map[string]*block
}

func newBlocks() blocks { return blocks{make(map[*loader.File]*block), make(map[string]*block)} }

func (c *Comparison) block(f *loader.File) *block {
	if b := c.blocks.byFile[f]; b != nil {
		return b
	}
	b := c.blocks.byText[f.Block()]
	if b == nil {
		// Both sides' loaders name a path alike.
		b = &block{uint32(len(c.blocks.byText)) + 1, c.new.loader.Name(f.Path), f}
		c.blocks.byText[f.Block()] = b
	}
	c.blocks.byFile[f] = b
	return b
}

// id and share take nil for no block.
func (b *block) id() uint32 {
	if b == nil {
		return 0
	}
	return b.number
}

func (b *block) share() int {
	if b == nil {
		return 0
	}
	return audit.Share(b.file)
}

// verb is what happened to an instruction file.
type verb string

const (
	gained    verb = "gained"
	lost      verb = "lost"
	edited    verb = "edited"
	reordered verb = "reordered"
)

// A change is one instruction file's part in a difference. A side that does not
// load it is nil.
type change struct{ before, after *block }

func (c change) verb() verb {
	switch {
	case c.before == nil:
		return gained
	case c.after == nil:
		return lost
	case c.before != c.after:
		return edited
	}
	return reordered
}

// either returns the newest block that the file has.
func (c change) either() *block {
	if c.after != nil {
		return c.after
	}
	return c.before
}

func (c change) bytes() int { return c.after.share() - c.before.share() }

// changes returns what turns one list of files into another, in load order and
// with the lost files first.
func (c *Comparison) changes(before, after []*loader.File) []change {
	for len(before) > 0 && len(after) > 0 && c.block(before[0]) == c.block(after[0]) {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && c.block(before[len(before)-1]) == c.block(after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	// A path comes twice in one prompt only under different headings.
	unmatched := make(map[string]*block, len(after))
	for _, f := range after {
		unmatched[f.Path] = c.block(f)
	}
	var changes, kept []change
	was := make(map[*block]*block, len(before))
	for _, f := range before {
		pair := change{c.block(f), unmatched[f.Path]}
		if pair.after == nil {
			changes = append(changes, pair)
			continue
		}
		delete(unmatched, f.Path)
		was[pair.after] = pair.before
		kept = append(kept, pair)
	}
	for _, f := range after {
		pair := change{was[c.block(f)], c.block(f)}
		if pair.before != pair.after {
			changes = append(changes, pair)
		}
		// kept has the old order, so a file that is not next in it has changed places.
		if pair.before != nil && len(kept) > 0 {
			if kept[0] != pair {
				changes = append(changes, change{pair.after, pair.after})
			}
			kept = kept[1:]
		}
	}
	return slices.Clip(changes)
}

// changeKey is equal for identical changes.
func changeKey(changes []change, bytes int) string {
	key := binary.AppendVarint(nil, int64(bytes))
	for _, c := range changes {
		key = binary.LittleEndian.AppendUint32(key, c.before.id())
		key = binary.LittleEndian.AppendUint32(key, c.after.id())
	}
	return string(key)
}
