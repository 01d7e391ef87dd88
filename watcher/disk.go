package watcher

import (
	"slices"
	"sync/atomic"
	"time"

	"claudemdfs/loader/source"
)

// MaxWeight is how many things a snapshot may remember before it is dropped.
const MaxWeight = 400_000

// Disk is the machine's files, each as it was when it was first read. It sets a
// watch before each first read, and so knows when it is out of date. Where
// events can be missed (hard links, network disks, no inotify), it checks by stat.
type Disk struct {
	*source.Resolver
	options  Options
	watcher  *Watcher
	memo     *Memo
	outputs  []string
	verified atomic.Pointer[time.Time]
	weight   atomic.Int64 // What the snapshot holds besides the memo.
}

func newDisk(options Options) *Disk {
	d := &Disk{options: options, watcher: Off(), outputs: options.Outputs()}
	if options.Watch {
		d.watcher = New()
	}
	d.memo = NewMemo(source.Disk{Outputs: d.outputs}, d.watcher)
	d.Resolver = source.NewResolver(d.memo)
	d.verified.Store(new(time.Now()))
	return d
}

// Fresh reports whether d shows every change completed before the call.
func (d *Disk) Fresh() bool {
	// Each use counts too, since asking about a missing path fills the loader and not the memo.
	if d.watcher.Changed() || d.memo.Size()+int(d.weight.Add(1)) > MaxWeight {
		return false
	}
	now := time.Now()
	if !d.watcher.Blind() && (d.options.NoBackstop || now.Sub(*d.verified.Load()) < backstop) {
		return true
	}
	if !d.memo.Verify() || !slices.Equal(d.outputs, d.options.Outputs()) { // Mounting sends no event.
		return false
	}
	d.verified.Store(&now)
	return true
}

// Depend makes d out of date when the file that path leads to comes, goes or
// changes. Call it before reading the file by other means, as git does for us.
func (d *Disk) Depend(path string) error {
	at, err := d.Resolve(path)
	if at.Kind == source.File {
		d.memo.Depend(at.Path)
	}
	return err
}

// Weigh counts things that the snapshot remembers towards [MaxWeight].
func (d *Disk) Weigh(things int) { d.weight.Add(int64(things)) }

// Watching reports whether d may serve more than one use. If not, nothing is
// gained by finding out what to [Disk.Depend] on.
func (d *Disk) Watching() bool { return d.options.Watch }

// Unwatched returns the disk with nothing remembered or watched. It is for a walk
// of a whole repository, whose result is not kept.
func (d *Disk) Unwatched() source.Disk { return source.Disk{Outputs: d.outputs} }
