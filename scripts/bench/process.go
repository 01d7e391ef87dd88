//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// command is a program that can be run many times, and what it must do each time.
type command struct {
	args, environ []string
	dir           string
	stdin         []byte
	statuses      []int                     // The exit statuses to accept, if not just 0.
	check         func(output []byte) error // If nil, any output will do.

	// Of the last run.
	stdout bytes.Buffer
	state  *os.ProcessState
}

func (c *command) String() string { return strings.Join(c.args, " ") }

// expect sets the check of the output.
func (c *command) expect(check func([]byte) error) *command {
	c.check = check
	return c
}

// prepare returns a process that ends with ctx, or with this program however that
// ends. It is asked first, so that a mount unmounts and git removes its locks.
func (c *command) prepare(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Env = c.dir, c.environ
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// time runs the command once, with its output going to a pipe. It is a [sampler].
func (c *command) time(ctx context.Context) (time.Duration, error) {
	var stderr bytes.Buffer
	c.stdout.Reset()
	cmd := c.prepare(ctx)
	cmd.Stdout, cmd.Stderr = &c.stdout, &stderr
	if c.stdin != nil {
		cmd.Stdin = bytes.NewReader(c.stdin)
	}
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)

	c.state = cmd.ProcessState
	if c.statuses != nil && c.state != nil && c.state.Exited() {
		err = nil
		if !slices.Contains(c.statuses, c.state.ExitCode()) {
			err = fmt.Errorf("%v, want one of %v", c.state, c.statuses)
		}
	}
	if err == nil && c.check != nil {
		err = c.check(c.stdout.Bytes())
	}
	if err != nil {
		return 0, fmt.Errorf("%v: %w %s", c, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return elapsed, nil
}

func (c *command) output(ctx context.Context) ([]byte, error) {
	_, err := c.time(ctx)
	return bytes.Clone(c.stdout.Bytes()), err
}

// equals is a check for these very bytes.
func equals(want []byte) func([]byte) error {
	return func(got []byte) error {
		if !bytes.Equal(got, want) {
			return fmt.Errorf("got %d bytes that differ from the %d expected", len(got), len(want))
		}
		return nil
	}
}

// mentions is a check for some text.
func mentions(want string) func([]byte) error {
	return func(got []byte) error {
		if !bytes.Contains(got, []byte(want)) {
			return fmt.Errorf("the output lacks %q", want)
		}
		return nil
	}
}

// service is a command that runs until it is stopped.
type service struct {
	pid    int
	output *bufio.Reader // Both streams.
	stop   func() error  // It waits for the end, and may be called again.
}

func (c *command) start(ctx context.Context) (*service, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	ctx, cancel := context.WithCancel(ctx)
	cmd := c.prepare(ctx)
	cmd.Stdout, cmd.Stderr = writer, writer
	if err := cmd.Start(); err != nil {
		cancel()
		return nil, errors.Join(err, reader.Close())
	}
	output := bufio.NewReader(reader)
	return &service{cmd.Process.Pid, output, sync.OnceValue(func() error {
		defer reader.Close()
		cancel()
		rest, _ := io.ReadAll(output) // Only to explain a failure.
		if err := cmd.Wait(); cmd.ProcessState == nil || !cmd.ProcessState.Success() {
			return fmt.Errorf("%v: %w %s", c, err, bytes.TrimSpace(rest))
		}
		return nil
	})}, nil
}

// readThrough returns the output up to and including the next line that ends a part.
func (s *service) readThrough(isLast func(line string) bool) ([]byte, error) {
	var text []byte
	for {
		line, err := s.output.ReadString('\n')
		text = append(text, line...)
		if err != nil {
			return nil, fmt.Errorf("the command ended early: %w %s", err, bytes.TrimSpace(text))
		}
		if isLast(line) {
			return text, nil
		}
	}
}
