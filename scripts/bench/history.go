//go:build linux

package main

import (
	"context"
	"time"
)

func (r *repo) log(revision string) *command {
	return r.claudemdfs("log", "--at", revision).expect(mentions("edited"))
}

func (r *repo) gitLog() *command {
	return r.git("log", "--first-parent", "--raw", historyBranch).expect(mentions("CLAUDE.md"))
}

func logOfStart(ctx context.Context, t *trial) ([]figure, error) {
	return compare(ctx, t.on[0].log(historyBranch).time, t.on[0].gitLog().time)
}

func logAtScale(ctx context.Context, t *trial) ([]figure, error) {
	return compareWithMemory(ctx, t.on[0].log(historyBranch), t.on[0].log(historyBranch+"~4500"))
}

// stalePath times what a path that was removed long ago adds to a check.
func stalePath(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	with := audit{args: []string{"check", "--at", staleBranch}, statuses: []int{0, 1}, mentions: "[stale-path]"}.command(r)
	without := audit{args: []string{"check", "--at", historyBranch}, statuses: []int{0, 1}}.command(r)
	return compare(ctx, func(ctx context.Context) (time.Duration, error) {
		longer, err := with.time(ctx)
		if err != nil {
			return 0, err
		}
		shorter, err := without.time(ctx)
		return longer - shorter, err
	}, r.gitLog().time)
}
