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
	invocation
	// mergeStderr puts git's messages in the replies, so that each is known to
	// belong to one request.
	mergeStderr bool

	mu      sync.Mutex // Held for a whole exchange, which has a deadline.
	process *process   // Nil while none is running.
}

// process is one run of a child.
type process struct {
	cmd    *exec.Cmd
	ctx    context.Context
	kill   context.CancelCauseFunc
	stdin  io.Writer
	stdout *bufio.Reader
	stderr bytes.Buffer
}

// A replyReader takes one reply. If it meets messages from git, it returns them.
type replyReader func(reply *bufio.Reader) (messages string, err error)

// ask sends a request and has read take the reply.
func (c *child) ask(request string, read replyReader) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.process != nil {
		// It may have died while idle, which says nothing about this request.
		if err := c.exchange(request, read); err == nil || errors.Is(err, errTimeout) {
			return err
		}
	}
	if err := c.start(); err != nil {
		return err
	}
	return c.exchange(request, read)
}

func (c *child) start() error {
	p := new(process)
	p.ctx, p.kill = context.WithCancelCause(c.repo.closed)
	p.cmd = c.repo.command(p.ctx, c.invocation)
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	p.stdin, p.stdout = stdin, bufio.NewReaderSize(stdout, 64<<10)
	if p.cmd.Stderr = &p.stderr; c.mergeStderr {
		p.cmd.Stderr = p.cmd.Stdout
	}
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		defer p.kill(nil)
		return failure(p.ctx, c.invocation, err, "")
	}
	c.process = p
	if err = c.repo.checkVersion(); err != nil {
		c.stop(err)
	}
	return err
}

func (c *child) exchange(request string, read replyReader) error {
	p := c.process
	defer time.AfterFunc(timeout, func() { p.kill(errTimeout) }).Stop()
	// A failed write shows as a failed read. A long request is sent while the reply
	// is read, or both pipes would fill.
	send := func() { _, _ = io.WriteString(p.stdin, request) }
	if len(request) > 4096 {
		go send()
	} else {
		send()
	}
	messages, err := read(p.stdout)
	c.repo.warn(messages)
	if err == nil {
		return nil
	}
	c.stop(err)
	if errors.Is(err, errAbandon) {
		return nil
	}
	return failure(p.ctx, c.invocation, err, messages+p.stderr.String())
}

func (c *child) stop(cause error) {
	if c.process != nil {
		c.process.kill(cause)
		_ = c.process.cmd.Wait() // It only reports the kill.
		c.process = nil
	}
}

func (c *child) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stop(nil)
}

// readFields returns a reader for a reply of n fields that each end in NUL.
func readFields(n int, fields *[]string) replyReader {
	return func(reply *bufio.Reader) (string, error) {
		*fields = make([]string, n)
		for i := range n {
			field, err := reply.ReadString(0)
			if err != nil {
				return "", err
			}
			(*fields)[i] = field[:len(field)-1]
		}
		return "", nil
	}
}
