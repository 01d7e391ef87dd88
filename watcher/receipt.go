package watcher

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"

	"claudemdfs/loader/source"
)

// A Receipt lists what a [Disk] has read, with a digest in place of each answer. It
// can be stored, so that a later process can tell whether something that was
// worked out from that Disk still holds.
type Receipt []ReceiptItem

// A ReceiptItem is one folder or file. With neither Names, Listed nor Limit, another
// program read it, and there is only its stamp to go by.
type ReceiptItem struct {
	Path   string
	Names  []string // The names that were looked up in a folder.
	Listed bool     // The folder was listed.
	Limit  uint64   // The file was read, up to this size.
	Stamp  uint64   // Zero if it was too recent to trust.
	Answer uint64
}

// Receipt returns what d has read so far. It is complete only under [Options.Record].
func (d *Disk) Receipt() Receipt {
	var receipt Receipt
	for path, f := range d.memo.folders.Copy() {
		item := ReceiptItem{Path: path, Names: slices.Sorted(maps.Keys(f.kinds.Copy())), Stamp: f.trusted.Load().digest()}
		_, item.Listed = f.listing.Peek()
		receipt = append(receipt, item)
	}
	for key, f := range d.memo.files.Copy() {
		receipt = append(receipt, ReceiptItem{Path: key.path, Limit: uint64(key.limit), Stamp: f.trusted.Load().digest()})
	}
	for i := range receipt {
		receipt[i].Answer = receipt[i].ask(d.memo)
	}
	for path, then := range d.memo.depends.Copy() {
		receipt = append(receipt, ReceiptItem{Path: path, Stamp: then.digest()})
	}
	return receipt
}

// Holds reports whether the disk still gives every answer on the receipt. It costs one
// stat for each folder and file that has not changed. It renews the stamps of the
// others, so a receipt that is stored again is quicker to check the next time.
func (r Receipt) Holds() bool {
	for i := range r {
		item := &r[i]
		now := stampAt(item.Path)
		if now.digest() == item.Stamp {
			continue
		}
		next := trustworthy(now) // Its age counts from before the comparison.
		if item.Answer == 0 || item.ask(source.Disk{}) != item.Answer {
			return false
		}
		item.Stamp = next.digest()
	}
	return true
}

// ask puts the item's questions to a source, and returns a digest of the answers.
func (item *ReceiptItem) ask(src source.Source) uint64 {
	digest := fnv.New64a()
	for _, name := range item.Names {
		path := source.Child(item.Path, name)
		kind, err := src.Lstat(path)
		var target string
		if kind == source.Link {
			target, err = src.ReadLink(path)
		}
		fmt.Fprintln(digest, kind, target, err)
	}
	if item.Listed {
		entries, err := src.ReadDir(item.Path)
		for _, e := range entries {
			digest.Write(append([]byte(e.Name), 0, byte(e.Kind)))
		}
		fmt.Fprintln(digest, err)
	}
	if item.Limit > 0 {
		text, err := src.ReadFile(item.Path, int64(item.Limit))
		_, _ = io.WriteString(digest, text) // A hash takes any write.
		fmt.Fprintln(digest, err)
	}
	return digest.Sum64()
}

// digest is zero only for a nil stamp.
func (s *stamp) digest() uint64 {
	if s == nil {
		return 0
	}
	const prime = 0x9e3779b97f4a7c15
	sum := s.inode
	for _, field := range [...]int64{s.size, s.modified, s.changed} {
		sum = (sum^sum>>32)*prime + uint64(field)
	}
	return max(sum, 1)
}
