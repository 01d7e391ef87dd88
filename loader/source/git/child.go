package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"sync"
	"time"
)

// errAbandon is returned by a reader that leaves the rest of a reply unread.
var errAbandon = errors.New("reply abandoned")

// child is a long-lived git that answers one request at a time. It starts on
// first use, and again if it has died.
type child struct {
	repo *Repo
	args []string

	mu     sync.Mutex // Held for a whole exchange, which has a deadline.
	cmd    *exec.Cmd
	kill   context.CancelFunc
	stdin  io.Writer
	stdout *bufio.Reader
	stderr *bytes.Buffer
}

// ask sends a request and has read take the reply.
func (c *child) ask(request string, read func(*bufio.Reader) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cmd != nil && c.exchange(request, read) == nil {
		return nil
	}
	// It may have died while idle, which says nothing about this request.
	if err := c.start(); err != nil {
		return err
	}
	return c.exchange(request, read)
}

func (c *child) start() error {
	ctx, kill := context.WithCancel(context.Background())
	cmd, stderr := c.repo.command(ctx, c.args)
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		kill()
		return failure(c.args[0], err, "")
	}
	c.cmd, c.kill, c.stdin, c.stdout, c.stderr = cmd, kill, stdin, bufio.NewReader(stdout), stderr
	return nil
}

func (c *child) exchange(request string, read func(*bufio.Reader) error) error {
	defer time.AfterFunc(timeout, c.kill).Stop()
	// A failed write shows as a failed read. A long one must not wait for the
	// reply's pipe, which fills if nobody reads it meanwhile.
	send := func(stdin io.Writer) { _, _ = io.WriteString(stdin, request) }
	if len(request) > 4096 {
		go send(c.stdin)
	} else {
		send(c.stdin)
	}
	err := read(c.stdout)
	if err == nil {
		return nil
	}
	c.stop()
	if errors.Is(err, errAbandon) {
		return nil
	}
	return failure(c.args[0], err, c.stderr.String())
}

func (c *child) stop() {
	if c.cmd != nil {
		c.kill()
		_ = c.cmd.Wait() // It reports the kill.
		c.cmd = nil
	}
}

func (c *child) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stop()
}
