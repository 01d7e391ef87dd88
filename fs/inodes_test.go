//go:build linux

package fs

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views"
)

func TestAnInodeLivesUntilItsLastReferenceIsForgotten(t *testing.T) {
	table := newInodes()
	node := views.Node{Kind: source.File, Text: loader.Text{"a", "b"}}
	id, _ := table.reference(dentry{1, "x"}, node)
	if again, _ := table.reference(dentry{1, "y"}, node); again != id {
		t.Fatalf("equal content has inodes %d and %d", id, again)
	}
	if link, _ := table.reference(dentry{1, "z"}, views.Node{Kind: source.Link, Text: node.Text}); link == id {
		t.Error("a link shares a file's inode")
	}
	if table.forget(id, 1); table.get(id) == nil {
		t.Error("forgotten too early")
	}
	if table.forget(id, 1); table.get(id) != nil {
		t.Error("never forgotten")
	}
}

func TestNamesAreEvictedOnceTheyHoldTooMuch(t *testing.T) {
	table := newInodes()
	megabyte := strings.Repeat("x", 1<<20)
	for i := range maxFileBytes >> 20 {
		if len(table.full) > 0 || table.surplus() != nil {
			t.Fatalf("evicting at %d MiB", i)
		}
		table.reference(dentry{1, strconv.Itoa(i)}, views.Node{Kind: source.File, Text: loader.Text{megabyte, strconv.Itoa(i)}})
	}
	if names := table.surplus(); len(table.full) == 0 || !slices.Contains(names, dentry{1, "0"}) {
		t.Errorf("surplus = %v", names)
	}
}
