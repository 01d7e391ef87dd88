package watcher

import (
	"slices"
	"sync/atomic"
	"time"

	"claudemdfs/loader/source"
)

const (
	// MaxWeight is how many things a snapshot may remember before it is dropped.
	MaxWeight = 400_000
	// cheapCheck is how many paths can be checked by stat at every use, for less
	// than the request itself costs.
	cheapCheck = 64
)

// Disk is the machine's files, each as it was when it was first read. It sets a
// watch before each first read, and so knows when it is out of date. Where
// events can be missed (hard links, network disks, no inotify), it checks by stat.
type Disk struct {
	*source.Resolver
	options   Options
	watcher   *Watcher
	memo      *Memo
	outputs   []string
	rechecked atomic.Pointer[time.Time]
	weight    atomic.Int64 // What the snapshot holds besides the memo.

	// The nanoseconds spent in uses, and in the checks that stand in for events.
	useTime, checkTime atomic.Int64
}

func newDisk(options Options) *Disk {
	d := &Disk{options: options, watcher: Off(), outputs: options.Outputs()}
	if options.Watch {
		d.watcher = New()
	}
	d.memo = NewMemo(source.Disk{Outputs: d.outputs}, d.watcher)
	d.Resolver = source.NewResolver(d.memo)
	d.rechecked.Store(new(time.Now()))
	return d
}

// Fresh reports whether d shows every change completed before the call.
func (d *Disk) Fresh() bool {
	if d.watcher.Changed() {
		return false
	}
	now := time.Now()
	if !d.options.EventsOnly && now.Sub(*d.rechecked.Load()) >= recheckInterval {
		// Mounting sends no event either.
		if !d.memo.Verify() || !slices.Equal(d.outputs, d.options.Outputs()) {
			return false
		}
		d.rechecked.Store(&now)
		return true
	}
	if d.watcher.HasEvents() {
		return true
	}
	defer func() { d.checkTime.Add(int64(time.Since(now))) }()
	return d.memo.Verify()
}

// tooCostly counts one more use of d, and reports whether to start afresh even
// though d may be up to date.
//
// Without events, each use checks all that earlier uses have read, which would
// make a walk of the repository quadratic. So d is dropped once those checks
// have taken longer than all its uses, which is the most that it can cost to
// read everything again. Checking then never takes much over half of the time.
func (d *Disk) tooCostly() bool {
	// A use has weight, since asking about a missing path fills the loader and not the memo.
	if d.memo.Size()+int(d.weight.Add(1)) > MaxWeight {
		return true
	}
	return d.checkTime.Load() > d.useTime.Load() && d.memo.stamps.Load() > cheapCheck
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

// Watching reports whether d or its receipt may serve more than one use. If not,
// nothing is gained by finding out what to [Disk.Depend] on.
func (d *Disk) Watching() bool { return d.options.Watch || d.options.Record }

// Unwatched returns the disk with nothing remembered or watched. It is for a walk
// of a whole repository, whose result is not kept.
func (d *Disk) Unwatched() source.Disk { return source.Disk{Outputs: d.outputs} }
