//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"claudemdfs/scripts/testkit/casefile"
)

// runTimeout bounds one run of Claude Code or claudemdfs, which takes a second or so.
const runTimeout = 90 * time.Second

// A recorder observes one Claude Code binary. It works only inside the namespaces, and on
// one case at a time, because there is one managedDir.
type recorder struct {
	claude string
	raw    io.Writer // if set, gets the messages of each session
}

// recordFunc returns the views that Claude Code sends for a case, spelled with $ROOT and $SLUG.
type recordFunc func(context.Context, *casefile.Case) ([]casefile.View, error)

func (r recorder) record(ctx context.Context, c *casefile.Case) (views []casefile.View, err error) {
	err = withTmpfs(func(root string) error {
		l, err := c.LayOut(root)
		if err != nil {
			return err
		}
		if err := listByName(l.Root); err != nil {
			return err
		}
		return withMount(l.Managed, managedDir, "", unix.MS_BIND, func() error {
			views, err = r.views(ctx, l)
			return err
		})
	})
	return views, err
}

// views runs one session for each read. The first also shows the start.
func (r recorder) views(ctx context.Context, l *casefile.Layout) ([]casefile.View, error) {
	reads := l.Reads
	if len(reads) == 0 {
		reads = []casefile.Read{{}}
	}
	var views []casefile.View
	add := func(target string, blocks []string) {
		text := strings.ReplaceAll(joinBlocks(blocks), heading+managedDir+"/", heading+l.Managed+"/")
		views = append(views, l.Unexpand(casefile.View{Target: target, Text: text}))
	}
	for i, read := range reads {
		t, err := r.session(ctx, l, read.Target)
		if err != nil {
			return nil, err
		}
		// A Read that fails by accident would record as a file that adds nothing.
		if t.refused != read.Refused {
			return nil, fmt.Errorf("read %s: refused is %t, but the case says %t", read.Target, t.refused, read.Refused)
		}
		if i == 0 {
			add("", t.start)
		}
		if read.Target != "" {
			add(read.Target, slices.Concat(t.start, t.added))
		}
	}
	return views, nil
}

// session runs Claude Code once, and has it read target unless that is empty.
func (r recorder) session(ctx context.Context, l *casefile.Layout, target string) (transcript, error) {
	api := new(standIn)
	if target != "" {
		api.target = l.Abs(target)
	}
	server := httptest.NewServer(api)
	defer server.Close()

	ctx, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	args := []string{"--print", "Begin.", "--no-session-persistence", "--tools", "Read", "--allowedTools", "Read"}
	cmd := l.Command(ctx, r.claude, append(args, l.Flags...)...)
	cmd.Env = append(cmd.Env,
		"ANTHROPIC_BASE_URL="+server.URL,
		"ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"CLAUDE_CODE_TMPDIR="+filepath.Join(l.Root, ".tmp"),
	)
	cmd.WaitDelay = time.Second // A child of Claude Code may outlive it and hold the output open.
	output, err := cmd.CombinedOutput()
	if err != nil {
		return transcript{}, fmt.Errorf("run Claude Code: %w: %s", err, bytes.TrimSpace(output))
	}
	messages, err := api.conversation()
	if err != nil {
		return transcript{}, fmt.Errorf("%w; Claude Code said: %s", err, bytes.TrimSpace(output))
	}
	if r.raw != nil {
		fmt.Fprintf(r.raw, "%s\n", messages)
	}
	return parseTranscript(messages, l.Root)
}
