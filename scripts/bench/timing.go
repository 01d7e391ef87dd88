//go:build linux

package main

import (
	"context"
	"slices"
	"time"
)

// A comparison takes turns until it has had both of these.
const (
	minTurns = 3
	minTime  = time.Second
)

// sampler does some work once, checks the outcome, and returns how long the work
// alone took.
type sampler func(context.Context) (time.Duration, error)

// compare returns the medians of some work and its baseline. They take turns, so
// that whatever else the machine does falls on both.
func compare(ctx context.Context, work, baseline sampler) ([]figure, error) {
	if _, err := takeTurns(ctx, work, baseline, func(turns int) bool { return turns < 1 }); err != nil {
		return nil, err
	}
	start := time.Now()
	return takeTurns(ctx, work, baseline, func(turns int) bool { return turns < minTurns || time.Since(start) < minTime })
}

func takeTurns(ctx context.Context, work, baseline sampler, more func(turns int) bool) ([]figure, error) {
	var samples [2][]time.Duration
	for turns := 0; more(turns); turns++ {
		for i, sample := range []sampler{work, baseline} {
			elapsed, err := sample(ctx)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], elapsed)
		}
	}
	return []figure{{median(samples[0]).Seconds(), median(samples[1]).Seconds()}}, nil
}

func median(samples []time.Duration) time.Duration {
	slices.Sort(samples)
	return (samples[(len(samples)-1)/2] + samples[len(samples)/2]) / 2
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
