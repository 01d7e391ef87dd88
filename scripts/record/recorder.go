//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/casefile"
)

// runTimeout bounds one run of Claude Code or claudemdfs, which takes a second or so.
const runTimeout = 90 * time.Second

// A machine runs programs among the files of one case at a time.
type machine interface {
	// with lays out a case, calls use, and takes the case away again.
	with(ctx context.Context, c *casefile.Case, use func(*casefile.Layout) error) error
	// run runs a program in the case's start folder, with the case's variables and those
	// in env. It returns the program's standard output.
	run(ctx context.Context, l *casefile.Layout, env []string, program string, args ...string) (string, error)
}

// A recorder observes one Claude Code binary.
type recorder struct {
	machine machine
	claude  string
	raw     io.Writer // if set, gets the messages of each session
}

// recordFunc returns the views that a program gives for a case, spelled with $ROOT and $SLUG.
type recordFunc func(context.Context, *casefile.Case) ([]casefile.View, error)

func (r recorder) record(ctx context.Context, c *casefile.Case) (views []casefile.View, err error) {
	err = r.machine.with(ctx, c, func(l *casefile.Layout) error {
		views, err = r.views(ctx, l)
		return err
	})
	return views, err
}

// promptsOf returns a recordFunc that asks a claudemdfs binary for the views that a case wants.
func promptsOf(m machine, binary string) recordFunc {
	return func(ctx context.Context, c *casefile.Case) (views []casefile.View, err error) {
		err = m.with(ctx, c, func(l *casefile.Layout) error {
			for _, want := range l.Wants {
				text, err := m.run(ctx, l, nil, binary, l.PromptArgs(want.Target)...)
				if err != nil {
					return err
				}
				views = append(views, l.Unexpand(casefile.View{Target: want.Target, Text: text}))
			}
			return nil
		})
		return views, err
	}
}

// execute runs a command to its end, and returns its standard output. The output goes
// through files, because a child of the program may outlive it and hold a pipe open.
func execute(cmd *exec.Cmd) (string, error) {
	dir, err := os.MkdirTemp("", "output")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	stdout, outErr := os.Create(filepath.Join(dir, "stdout"))
	stderr, errErr := os.Create(filepath.Join(dir, "stderr"))
	if err := errors.Join(outErr, errErr); err != nil {
		return "", err
	}
	defer stdout.Close()
	defer stderr.Close()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	runErr := cmd.Run()
	output, outErr := os.ReadFile(stdout.Name())
	complaint, errErr := os.ReadFile(stderr.Name())
	if runErr != nil {
		return "", fmt.Errorf("%s: %w: %s", cmd, runErr, bytes.TrimSpace(append(output, complaint...)))
	}
	return string(output), errors.Join(outErr, errErr)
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

	args := []string{"--print", "Begin.", "--no-session-persistence", "--tools", "Read", "--allowedTools", "Read"}
	env := []string{"ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}
	output, err := r.machine.run(ctx, l, env, r.claude, append(args, l.Flags...)...)
	if err != nil {
		return transcript{}, fmt.Errorf("run Claude Code: %w", err)
	}
	messages, err := api.conversation()
	if err != nil {
		return transcript{}, fmt.Errorf("%w; Claude Code said: %s", err, strings.TrimSpace(output))
	}
	if r.raw != nil {
		fmt.Fprintf(r.raw, "%s\n", messages)
	}
	if l.Platform == source.Windows {
		return parseTranscript(messages, l.Platform.Native(l.Platform.Abs(l.Platform.FromNative(l.Dir), "/")))
	}
	return parseTranscript(messages, l.Root+"/")
}
