package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A logStream reads the first-parent commits, each with its top folder, from
//
//	git log | git cat-file --batch
//
// Both run ahead of the reader, as far as their pipes allow.
type logStream struct {
	ctx      context.Context
	kill     context.CancelCauseFunc
	deadline *time.Timer // Runs only while a read waits for git.
	stages   []*stage    // Those that have started and not been waited for.
	output   *bufio.Reader
	pipe     *os.File // Under output.
	err      error    // Why there are no more commits.
}

// A stage is one process of a pipeline.
type stage struct {
	invocation
	cmd    *exec.Cmd
	stderr bytes.Buffer
}

func (r *Repo) startLog(id string) (*logStream, error) {
	s := new(logStream)
	s.ctx, s.kill = context.WithCancelCause(r.closed)
	s.deadline = time.AfterFunc(timeout, func() { s.kill(errTimeout) })
	s.deadline.Stop()
	for _, in := range []invocation{
		// A signature is checked by a program that the configuration names.
		{args: []string{"log", "--first-parent", "--no-show-signature", "--no-color", "--encoding=UTF-8",
			"--format=%T %H %cI %s", "--end-of-options", id, "--"}, env: []string{"GIT_FLUSH=0"}},
		// It reads the first word of each line as an id, and hands the rest on.
		{args: []string{"cat-file", "--buffer", "--batch=%(objectsize) %(rest)"}},
	} {
		if err := s.start(r, in); err != nil {
			s.close()
			return nil, err
		}
	}
	s.output = bufio.NewReaderSize(s.pipe, 64<<10)
	return s, nil
}

// start adds a process to the end of the pipeline.
func (s *logStream) start(r *Repo, in invocation) error {
	output, input, err := os.Pipe()
	if err != nil {
		return err
	}
	defer input.Close()
	next := &stage{invocation: in, cmd: r.command(s.ctx, in)}
	next.cmd.Stdout, next.cmd.Stderr = input, &next.stderr
	if s.pipe != nil {
		next.cmd.Stdin = s.pipe
		defer s.pipe.Close()
	}
	s.pipe = output
	if err := next.cmd.Start(); err != nil {
		return failure(s.ctx, in, err, "")
	}
	s.stages = append(s.stages, next)
	return nil
}

// next returns [io.EOF] after the last commit. After any error it returns that again.
func (s *logStream) next() (revision Revision, err error) {
	if s.err != nil {
		return revision, s.err
	}
	s.deadline.Reset(timeout)
	defer s.deadline.Stop()
	if revision, s.err = s.read(); errors.Is(s.err, io.EOF) || errors.Is(s.err, io.ErrUnexpectedEOF) {
		s.err = cmp.Or(s.wait(), s.err)
	}
	return revision, s.err
}

func (s *logStream) read() (Revision, error) {
	line, err := s.output.ReadString('\n')
	if err != nil {
		return Revision{}, err
	}
	sizeText, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
	size, err := strconv.Atoi(sizeText)
	if err != nil { // The line is "ID missing".
		return Revision{}, errNoTree
	}
	var revision Revision
	var date string
	revision.ID, rest, _ = strings.Cut(rest, " ")
	date, revision.Subject, _ = strings.Cut(rest, " ")
	revision.Date, _ = time.Parse(time.RFC3339, date) // A commit with a broken date still counts.
	revision.root, err = readContent(s.output, int64(size))
	return revision, err
}

// wait returns the failure of the last process that had one. The processes before
// that one fail only because it has closed their pipe.
func (s *logStream) wait() (err error) {
	for _, stage := range s.stages {
		if waitErr := stage.cmd.Wait(); waitErr != nil {
			err = failure(s.ctx, stage.invocation, waitErr, stage.stderr.String())
		}
	}
	s.stages = nil
	if fatal, ok := errors.AsType[*fatalError](err); ok && fatal.command == "cat-file" {
		return errNoTree
	}
	return err
}

func (s *logStream) close() {
	s.kill(nil)
	_ = s.wait() // It only reports the kill.
	s.pipe.Close()
}
