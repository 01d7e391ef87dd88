//go:build linux || darwin

package fs

import (
	"time"

	"claudemdfs/loader/source"
)

// mtimes chooses the modification time of each file and link. Times are in Unix
// nanoseconds, and contents are known by their hashes.
//
// make and cp -u need a name's time to stay while its content does, and to move
// forward when it changes, even back to an earlier content. Names with equal
// content should also have equal times, since only then can they share an inode.
// So a name that changes takes the latest time given to its new content, if that
// is later than the last lookup that gave the old one, and otherwise the present.
//
// Forgetting is safe as long as names and latest are forgotten together: every
// time given afterwards is later than all before.
type mtimes struct {
	names  map[dentry]nameHistory
	latest map[uint64]int64 // By content.
	// refMoved is when a link in at/ was last seen to change. A path through the
	// link then leads to another commit's file, whose own name has not changed.
	refMoved int64
	clock    int64
}

type nameHistory struct {
	content         uint64
	mtime, lookedUp int64
}

// forget drops every name's history.
func (m *mtimes) forget() { m.names, m.latest = make(map[dentry]nameHistory), make(map[uint64]int64) }

// now never repeats itself or goes back, even if the system's clock does.
func (m *mtimes) now() int64 {
	m.clock = max(time.Now().UnixNano(), m.clock+1)
	return m.clock
}

// lookUp notes what a name holds at present, and returns its time.
func (m *mtimes) lookUp(name dentry, kind source.Kind, content uint64, inRevision bool) int64 {
	now := m.now()
	h, known := m.names[name]
	changed := !known || h.content != content
	if known && changed && kind == source.Link {
		m.refMoved = now
	}
	mustFollow := h.lookedUp
	if inRevision && h.mtime < m.refMoved {
		changed, mustFollow = true, max(mustFollow, m.refMoved)
	}
	if changed {
		if m.latest[content] <= mustFollow {
			m.latest[content] = now
		}
		h.content, h.mtime = content, m.latest[content]
	}
	h.lookedUp = now
	m.names[name] = h
	return h.mtime
}
