//go:build linux

package main

import (
	"context"
	"fmt"
	"path"
	"time"
)

func hookRows() (rows []row) {
	for _, s := range []size{usual, large, heavy} {
		rows = append(rows,
			single(on(s), hookWithNothingNew, "`hook` with nothing new to say, "+s.name, "`cat` of its payload", 4),
			single(on(s), firstHook, "First `hook` of a session, "+s.name, "`cat` of its payload", 15))
	}
	return rows
}

// codexHook connects Codex, and returns its hook and a cat that can be given the same input.
func (t *trial) codexHook(ctx context.Context) (hook, cat *command, err error) {
	r := t.on[0]
	_, err = r.claudemdfs("connect", "codex").output(ctx)
	return r.tool(r.binary, "hook", "codex"), r.tool("cat"), err
}

// codexCall returns the payload of a shell command.
func (t *trial) codexCall(session string, turn int, command string) []byte {
	return fmt.Appendf(nil, `{"session_id":%q,"turn_id":"%d","cwd":%q,"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%q}}`,
		t.dir+session, turn, t.on[0].dir, command)
}

// hookWithNothingNew writes to another new file each time, beside one that has been read.
func hookWithNothingNew(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	hook, cat, err := t.codexHook(ctx)
	if err != nil {
		return nil, err
	}
	hook.stdin = t.codexCall("", 0, "cat "+r.probe)
	if _, err := hook.expect(r.checkAnswer).time(ctx); err != nil {
		return nil, err
	}
	var turn int
	return compare(ctx, func(ctx context.Context) (time.Duration, error) {
		turn++
		hook.stdin = t.codexCall("", turn, fmt.Sprintf("echo > %s/new%d%s", path.Dir(r.probe), turn, path.Ext(r.probe)))
		cat.stdin = hook.stdin
		return hook.expect(equals(nil)).time(ctx)
	}, cat.time)
}

// firstHook sends the start and what the probe adds.
func firstHook(ctx context.Context, t *trial) ([]figure, error) {
	hook, cat, err := t.codexHook(ctx)
	if err != nil {
		return nil, err
	}
	var sessions int
	return compare(ctx, func(ctx context.Context) (time.Duration, error) {
		sessions++
		hook.stdin = t.codexCall(fmt.Sprint(sessions), 0, "cat "+t.on[0].probe)
		cat.stdin = hook.stdin
		return hook.expect(t.on[0].checkAnswer).time(ctx)
	}, cat.time)
}
