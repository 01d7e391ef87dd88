//go:build linux || darwin

package fs

import (
	"errors"
	"slices"
	"sync"
	"syscall"
	"time"
)

// answerTimeout is how long a daemon has to show that it is running.
const answerTimeout = time.Second

// A daemon says how it finds changes in its reply to statfs, as the count of
// inodes. That is the one request that is never cached and takes no lock in the
// kernel, so asking a stopped daemon blocks nobody else.
const (
	statfsByEvents = 1
	statfsByStat   = 2
)

// List returns this user's mounts. It waits at most a second for their daemons.
func List() []Mount {
	table := slices.DeleteFunc(mountTable(), func(m tableEntry) bool { return m.isAnotherUsers })
	mounts := make([]Mount, len(table))
	var probes sync.WaitGroup
	for i, entry := range table {
		m := &mounts[i]
		*m = Mount{Path: entry.folder, Folder: entry.folder, Repository: entry.source.repository()}
		if l, found := recordedLink(m.Folder); found {
			m.Path = l.path
		}
		probes.Go(func() { m.State, m.Freshness = probe(m.Folder) })
	}
	probes.Wait()
	return mounts
}

// probe asks the daemon of a mounted folder how it is.
func probe(folder string) (State, Freshness) {
	var reply syscall.Statfs_t
	answered := make(chan error, 1)
	// If the daemon is stopped, this ends when it resumes, or with the process.
	go func() { answered <- syscall.Statfs(folder, &reply) }()
	select {
	case <-time.After(answerTimeout):
		return Stopped, ""
	case err := <-answered:
		if errors.Is(err, syscall.ENOTCONN) || errors.Is(err, syscall.ECONNABORTED) || errors.Is(err, syscall.ENXIO) {
			return Dead, ""
		}
	}
	switch reply.Files {
	case statfsByEvents:
		return Alive, ByEvents
	case statfsByStat:
		return Alive, ByStat
	}
	return Alive, ""
}
