//go:build linux

package main

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// manyReaders compares what a new daemon spends on 32 readers that arrive together
// with what it spends on one.
func manyReaders(ctx context.Context, t *trial) ([]figure, error) {
	manyCPU, manyPeak, manyErr := readTogether(ctx, t, 32)
	oneCPU, onePeak, oneErr := readTogether(ctx, t, 1)
	return []figure{{manyCPU, oneCPU}, {manyPeak, onePeak}}, errors.Join(manyErr, oneErr)
}

func readTogether(ctx context.Context, t *trial, readers int) (cpu, peak float64, err error) {
	m, err := t.mount(ctx, t.on[0])
	if err != nil {
		return 0, 0, err
	}
	var reads errgroup.Group
	for _, path := range t.on[0].spread(readers) {
		reads.Go(func() error {
			_, err := os.ReadFile(m.view("at/"+changeBranch+"/portable", path))
			return err
		})
	}
	readErr := reads.Wait()
	cpu, cpuErr := m.cpuSeconds()
	peak, peakErr := m.peakMemory()
	return cpu, peak, errors.Join(readErr, cpuErr, peakErr)
}

// cpuSeconds returns the time that the service, and its children that have ended, have run for.
func (s *service) cpuSeconds() (float64, error) {
	const firstTimeField, ticksPerSecond = 11, 100 // See proc_pid_stat(5).
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(s.pid) + "/stat")
	if err != nil {
		return 0, err
	}
	_, afterName, _ := strings.Cut(string(stat), ") ")
	var total float64
	for _, field := range strings.Fields(afterName)[firstTimeField:][:4] {
		ticks, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return 0, err
		}
		total += ticks
	}
	return total / ticksPerSecond, nil
}
