//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"
)

// oneReply bounds what a mount writes for a read that takes one request. The
// reply to a lookup is 144 bytes, and any other has a header of 16. A count of
// system calls could not tell a reply from the watcher's cookie.
const oneReply = 144 + 16 - 1

// reader reads whole files with open, read and close alone. Package os adds calls
// and garbage, which would pad the baseline.
type reader struct{ buffer []byte }

// read returns bytes that last until the next call.
func (r *reader) read(name string) ([]byte, error) {
	fd, err := syscall.Open(name, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: name, Err: err}
	}
	defer syscall.Close(fd)
	r.buffer = r.buffer[:0]
	for {
		r.buffer = slices.Grow(r.buffer, 64<<10)
		n, err := syscall.Read(fd, r.buffer[len(r.buffer):cap(r.buffer)])
		if n <= 0 {
			return r.buffer, os.NewSyscallError("read "+name, err)
		}
		r.buffer = r.buffer[:len(r.buffer)+n]
	}
}

// readsPerTurn makes each side of a comparison run warm, and not in the wake of the other.
const readsPerTurn = 100

// warmReads returns a sampler of the median of a turn of reads.
func warmReads(name string, want []byte) sampler {
	var r reader
	check := equals(want)
	return func(context.Context) (time.Duration, error) {
		var samples [readsPerTurn]time.Duration
		for i := range samples {
			start := time.Now()
			got, err := r.read(name)
			samples[i] = time.Since(start)
			if err != nil {
				return 0, err
			}
			if err := check(got); err != nil {
				return 0, fmt.Errorf("%s: %w", name, err)
			}
		}
		return median(samples[:]), nil
	}
}

// twins is the probe's view in a new mount, and a plain file with what prompt prints.
type twins struct {
	*mounted
	served, plain string
	want          []byte
}

func (t *trial) twins(ctx context.Context, top string, flags ...string) (tw twins, err error) {
	r := t.on[0]
	if tw.plain, tw.want, err = t.plainCopy(ctx, r.answer("prompt", flags...)); err != nil {
		return tw, err
	}
	if tw.mounted, err = t.mount(ctx, r); err == nil {
		tw.served = tw.view(top, r.probe)
	}
	return tw, err
}

func (t *trial) cat(name string, want []byte) *command {
	return t.on[0].tool("cat", name).expect(equals(want))
}

func warmRead(ctx context.Context, t *trial) ([]figure, error) {
	tw, err := t.twins(ctx, "")
	if err != nil {
		return nil, err
	}
	served := warmReads(tw.served, tw.want)
	figures, err := compare(ctx, served, warmReads(tw.plain, tw.want))
	if err != nil {
		return nil, err
	}
	before, beforeErr := tw.bytesWritten()
	_, err = served(ctx)
	after, afterErr := tw.bytesWritten()
	return append(figures, figure{measured: (after - before) / readsPerTurn}), errors.Join(beforeErr, err, afterErr)
}

// warmCat reads below a top folder, for which prompt takes the given flags.
func warmCat(top string, flags ...string) measurer {
	return func(ctx context.Context, t *trial) ([]figure, error) {
		tw, err := t.twins(ctx, top, flags...)
		if err != nil {
			return nil, err
		}
		return compare(ctx, t.cat(tw.served, tw.want).time, t.cat(tw.plain, tw.want).time)
	}
}

// idleCat lets several mounts and plain files lie idle at once, and reads each a
// single time. Before every read, the machine itself is idle for a second.
func idleCat(ctx context.Context, t *trial) ([]figure, error) {
	const mounts, idle, pause = 7, 10 * time.Second, time.Second
	var cats []*command
	for range mounts {
		tw, err := t.twins(ctx, "")
		if err != nil {
			return nil, err
		}
		cats = append(cats, t.cat(tw.served, tw.want), t.cat(tw.plain, tw.want))
	}
	for _, cat := range cats {
		if _, err := cat.time(ctx); err != nil {
			return nil, err
		}
	}
	if err := sleep(ctx, idle-pause); err != nil {
		return nil, err
	}
	next := func(ctx context.Context) (time.Duration, error) {
		if err := sleep(ctx, pause); err != nil {
			return 0, err
		}
		cat := cats[0]
		cats = cats[1:]
		return cat.time(ctx)
	}
	return takeTurns(ctx, next, next, func(turns int) bool { return turns < mounts })
}

func catAfterEdit(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	m, err := t.mount(ctx, r)
	if err != nil {
		return nil, err
	}
	cat := r.tool("cat", m.view("", r.probe))
	prompt := r.answer("prompt").expect(func(got []byte) error { return equals(cat.stdout.Bytes())(got) })
	return compare(ctx, func(ctx context.Context) (time.Duration, error) {
		mark, err := r.edit()
		if err != nil {
			return 0, err
		}
		return cat.expect(mentions(string(mark))).time(ctx)
	}, prompt.time)
}

func mountUntilReady(ctx context.Context, t *trial) ([]figure, error) {
	var peak float64
	startup := func(r *repo) sampler {
		return func(ctx context.Context) (time.Duration, error) {
			m, err := t.mount(ctx, r)
			if err != nil {
				return 0, err
			}
			if _, err := r.tool("cat", m.view("", r.probe)).expect(r.checkAnswer).time(ctx); err != nil {
				return 0, err
			}
			memory, err := m.peakMemory()
			if r == t.on[0] {
				peak = max(peak, memory)
			}
			return m.startup, errors.Join(err, m.stop())
		}
	}
	figures, err := compare(ctx, startup(t.on[0]), startup(t.on[1]))
	return append(figures, figure{measured: peak}), err
}

func manyPaths(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	m, err := t.mount(ctx, r)
	if err != nil {
		return nil, err
	}
	paths := r.spread(100_000)
	first, err := readAll(ctx, r, m, paths, nil)
	if err != nil {
		return nil, err
	}
	mark, err := r.edit()
	if err != nil {
		return nil, err
	}
	second, err := readAll(ctx, r, m, paths, mark)
	if err != nil {
		return nil, err
	}
	peak, err := m.peakMemory()
	return []figure{{measured: first.Seconds()}, {second.Seconds(), first.Seconds()}, {measured: peak}}, err
}

// readAll reads each path's view. All must hold the mark, and a few are compared
// with what prompt prints.
func readAll(ctx context.Context, r *repo, m *mounted, paths []string, mark []byte) (total time.Duration, err error) {
	const compared = 10
	var in reader
	for i, path := range paths {
		name, start := m.view("", path), time.Now()
		got, err := in.read(name)
		total += time.Since(start)
		switch {
		case err != nil:
		case !bytes.Contains(got, mark):
			err = fmt.Errorf("%s is stale", name)
		case i%(len(paths)/compared) == 0:
			_, err = r.claudemdfs("prompt", path).expect(equals(got)).time(ctx)
		}
		if err != nil {
			return 0, err
		}
	}
	return total, nil
}
