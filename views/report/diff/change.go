package diff

import (
	"cmp"
	"encoding/binary"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
)

// numberOf and shareOf take nil for a file that a side does not load.
func numberOf(b *audit.Block) uint64 {
	if b == nil {
		return 0
	}
	return b.Number
}

func shareOf(b *audit.Block) int {
	if b == nil {
		return 0
	}
	return audit.Share(b.File)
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
type change struct{ before, after *audit.Block }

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

// file returns the file from the new side or, if that has lost it, from the old.
func (c change) file() *loader.File { return cmp.Or(c.after, c.before).File }

func (c change) bytes() int { return shareOf(c.after) - shareOf(c.before) }

// changes returns what turns one list of files into another, in load order and
// with the lost files first.
func (c *Comparison) changes(before, after []*loader.File) []change {
	for len(before) > 0 && len(after) > 0 && c.keyer.Block(before[0]) == c.keyer.Block(after[0]) {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && c.keyer.Block(before[len(before)-1]) == c.keyer.Block(after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	// A path comes twice in one prompt only under different headings.
	unmatched := make(map[string]*audit.Block, len(after))
	for _, f := range after {
		unmatched[f.Path] = c.keyer.Block(f)
	}
	var changes, kept []change
	was := make(map[*audit.Block]*audit.Block, len(before))
	for _, f := range before {
		pair := change{c.keyer.Block(f), unmatched[f.Path]}
		if pair.after == nil {
			changes = append(changes, pair)
			continue
		}
		delete(unmatched, f.Path)
		was[pair.after] = pair.before
		kept = append(kept, pair)
	}
	for _, f := range after {
		pair := change{was[c.keyer.Block(f)], c.keyer.Block(f)}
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
		key = binary.AppendUvarint(key, numberOf(c.before))
		key = binary.AppendUvarint(key, numberOf(c.after))
	}
	return string(key)
}
