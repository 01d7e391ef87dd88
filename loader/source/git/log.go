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

// The commits of a log come in batches, which bound its memory.
const (
	maxBatchCommits = 256
	maxBatchBytes   = 2 << 20
	maxBatchesAhead = 4
)

// A logStream reads the first-parent commits, each with its top folder, from
//
//	git log | git cat-file --batch
//
// It reads ahead, so that git works while its commits are being looked at.
type logStream struct {
	ctx    context.Context
	kill   context.CancelCauseFunc
	stages []*stage // Those that have started and not been waited for.
	pipe   *os.File // The output of the last stage.

	batches chan []Revision
	err     error // Why there are no more commits. It is set before batches is closed.
}

// A stage is one process of a pipeline.
type stage struct {
	invocation
	cmd    *exec.Cmd
	stderr bytes.Buffer
}

func (r *Repo) startLog(id string) (*logStream, error) {
	s := &logStream{batches: make(chan []Revision, maxBatchesAhead)}
	s.ctx, s.kill = context.WithCancelCause(r.closed)
	for _, in := range []invocation{
		// A signature is checked by a program that the configuration names.
		{args: []string{"log", "--first-parent", "--no-show-signature", "--no-color", "--encoding=UTF-8",
			"--format=%T %H %cI %s", "--end-of-options", id, "--"}, env: []string{"GIT_FLUSH=0"}},
		// It reads the first word of each line as an id, and hands the rest on.
		{args: []string{"cat-file", "--buffer", "--batch=%(objectsize) %(rest)"}},
	} {
		if err := s.start(r, in); err != nil {
			s.stop()
			return nil, err
		}
	}
	go s.readAhead()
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

// next returns one commit or more. After the last it returns [io.EOF].
func (s *logStream) next() ([]Revision, error) {
	if batch, more := <-s.batches; more {
		return batch, nil
	}
	return nil, s.err
}

func (s *logStream) readAhead() {
	defer close(s.batches)
	defer s.stop()
	output := bufio.NewReaderSize(s.pipe, 64<<10)
	// The first commit comes alone, since it decides what is needed of the others.
	for most := 1; s.err == nil; most = maxBatchCommits {
		deadline := time.AfterFunc(timeout, func() { s.kill(errTimeout) })
		var batch []Revision
		for size := 0; len(batch) < most && size < maxBatchBytes && s.err == nil; {
			var revision Revision
			if revision, s.err = readRevision(output); s.err == nil {
				batch, size = append(batch, revision), size+len(revision.root)
			}
		}
		deadline.Stop()
		if batch != nil {
			s.batches <- batch
		}
	}
	if errors.Is(s.err, io.EOF) || errors.Is(s.err, io.ErrUnexpectedEOF) {
		s.err = cmp.Or(s.wait(), s.err)
	}
}

func readRevision(output *bufio.Reader) (Revision, error) {
	line, err := output.ReadString('\n')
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
	revision.root, err = readContent(output, int64(size))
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

// close ends the processes and the reading.
func (s *logStream) close() {
	s.kill(nil)
	for range s.batches {
		continue // The reader may be waiting for room.
	}
}

func (s *logStream) stop() {
	s.kill(nil)
	_ = s.wait() // It only reports the kill.
	s.pipe.Close()
}
