//go:build linux

package fs

import (
	"math/rand/v2"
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
	id, _ := table.reference(dentry{1, "x"}, node, false)
	if again, _ := table.reference(dentry{1, "y"}, node, false); again != id {
		t.Fatalf("equal content has inodes %d and %d", id, again)
	}
	if link, _ := table.reference(dentry{1, "z"}, views.Node{Kind: source.Link, Text: node.Text}, false); link == id {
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
		if len(table.full) > 0 || table.namesToEvict() != nil {
			t.Fatalf("evicting at %d MiB", i)
		}
		table.reference(dentry{1, strconv.Itoa(i)}, views.Node{Kind: source.File, Text: loader.Text{megabyte, strconv.Itoa(i)}}, false)
	}
	if names := table.namesToEvict(); len(table.full) == 0 || !slices.Contains(names, dentry{1, "0"}) {
		t.Errorf("namesToEvict = %v", names)
	}
}

func TestATimeMovesForwardExactlyWhenItsNameChanges(t *testing.T) {
	table, random := newInodes(), rand.New(rand.NewPCG(1, 2))
	type state struct {
		text            string
		mtime, lookedUp int64
	}
	last := make(map[string]state)
	for step := range 5000 {
		name, text := strconv.Itoa(random.IntN(5)), strconv.Itoa(random.IntN(3))
		id, n := table.reference(dentry{1, name}, views.Node{Kind: source.File, Text: loader.Text{text}}, false)
		if before := last[name]; text == before.text && n.mtime != before.mtime || text != before.text && n.mtime <= before.lookedUp {
			t.Fatalf("step %d: %+v, then %s at %d", step, before, text, n.mtime)
		}
		last[name] = state{text, n.mtime, table.times.clock}
		if random.IntN(2) == 0 {
			table.forget(id, 1)
		}
	}
}
