//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// answer returns a command that is asked about the probe.
func (r *repo) answer(name string, flags ...string) *command {
	return r.claudemdfs(append([]string{name, r.probe}, flags...)...).expect(r.checkAnswer)
}

// checkAnswer looks for the probe's own CLAUDE.md, which the start does not load.
func (r *repo) checkAnswer(got []byte) error {
	return mentions(path.Dir(r.probe) + "/CLAUDE.md")(got)
}

func (r *repo) lsTree() *command { return r.git("ls-tree", "-r", "HEAD").expect(mentions(r.probe)) }

func coldAnswer(name string, flags ...string) measurer {
	return func(ctx context.Context, t *trial) ([]figure, error) {
		answer := t.on[0].answer(name, flags...)
		plain, want, err := t.plainCopy(ctx, answer)
		if err != nil {
			return nil, err
		}
		return compare(ctx, answer.expect(equals(want)).time, t.cat(plain, want).time)
	}
}

// coldAnswerAtScale compares two repositories that give one answer, but for their own paths.
func coldAnswerAtScale(name string) measurer {
	return func(ctx context.Context, t *trial) ([]figure, error) {
		big, small := t.on[0], t.on[1]
		prompt, err := small.answer("prompt").output(ctx)
		if err != nil {
			return nil, err
		}
		want := bytes.ReplaceAll(prompt, []byte(filepath.Base(small.dir)), []byte(filepath.Base(big.dir)))
		if _, err := big.answer("prompt").expect(equals(want)).time(ctx); err != nil {
			return nil, err
		}
		return compare(ctx, big.answer(name).time, small.answer(name).time)
	}
}

func promptForMany(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	prompt := r.claudemdfs("prompt", "-").expect(r.checkAnswer)
	prompt.stdin = []byte(strings.Join(append(r.spread(999), r.probe), "\n") + "\n")
	return compare(ctx, prompt.time, r.lsTree().time)
}

// audit is a command that looks at the whole repository.
type audit struct {
	name     string
	args     []string
	statuses []int
	mentions string
	target   float64 // The most that it may take, as a multiple of git ls-tree.
}

func (a audit) command(r *repo) *command {
	c := r.claudemdfs(a.args...).expect(mentions(a.mentions))
	c.statuses = a.statuses
	return c
}

func (a audit) againstGit(ctx context.Context, t *trial) ([]figure, error) {
	return compare(ctx, a.command(t.on[0]).time, t.on[0].lsTree().time)
}

func (a audit) against(other audit) measurer {
	return func(ctx context.Context, t *trial) ([]figure, error) {
		return compare(ctx, a.command(t.on[0]).time, other.command(t.on[0]).time)
	}
}

// atScale compares the time and the memory on two repositories.
func (a audit) atScale(ctx context.Context, t *trial) ([]figure, error) {
	return compareWithMemory(ctx, a.command(t.on[0]), a.command(t.on[1]))
}

func compareWithMemory(ctx context.Context, big, small *command) ([]figure, error) {
	bigPeak, bigErr := big.peakMemory(ctx)
	smallPeak, smallErr := small.peakMemory(ctx)
	if err := errors.Join(bigErr, smallErr); err != nil {
		return nil, err
	}
	figures, err := compare(ctx, big.time, small.time)
	return append(figures, figure{bigPeak, smallPeak}), err
}

// version compares the start of the program with that of one that does nothing.
func version(ctx context.Context, t *trial) ([]figure, error) {
	source, empty := t.newPath()+".go", t.newPath()
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o644); err != nil {
		return nil, err
	}
	if err := build(ctx, source, empty); err != nil {
		return nil, err
	}
	r := t.on[0]
	return compare(ctx, r.tool(r.binary, "--version").expect(mentions("Claude Code")).time, r.tool(empty).time)
}

// exportTree exports into a new folder each time. With paths, it must hold the probe's view.
func exportTree(paths ...string) measurer {
	return func(ctx context.Context, t *trial) ([]figure, error) {
		r, exported, copied := t.on[0], t.newPath(), t.newPath()
		prompt, view := r.claudemdfs("prompt", "--portable"), "prompt.md"
		if len(paths) > 0 {
			prompt, view = r.answer("prompt", "--portable"), path.Join("for", r.probe, view)
		}
		want, err := prompt.output(ctx)
		if err != nil {
			return nil, err
		}
		into := func(dir string, c *command) sampler {
			c.check = func([]byte) error {
				got, err := os.ReadFile(filepath.Join(dir, view))
				return errors.Join(err, equals(want)(got))
			}
			return func(ctx context.Context) (time.Duration, error) {
				if err := os.RemoveAll(dir); err != nil {
					return 0, err
				}
				return c.time(ctx)
			}
		}
		return compare(ctx, into(exported, r.claudemdfs(append([]string{"export", exported}, paths...)...)),
			into(copied, r.tool("cp", "-a", exported, copied)))
	}
}

// watch starts a watch of the probe, and reads its first set.
func (t *trial) watch(ctx context.Context) (*service, time.Duration, error) {
	start := time.Now()
	s, err := t.on[0].answer("watch").start(ctx)
	if err != nil {
		return nil, 0, err
	}
	t.stops = append(t.stops, s.stop)
	elapsed, err := t.awaitSet(s, start)
	return s, elapsed, err
}

func (t *trial) awaitSet(s *service, since time.Time) (time.Duration, error) {
	set, err := s.readThrough(func(line string) bool { return line == "\n" })
	elapsed := time.Since(since)
	if err != nil {
		return 0, err
	}
	return elapsed, t.on[0].checkAnswer(set)
}

func watchFirstSet(ctx context.Context, t *trial) ([]figure, error) {
	return compare(ctx, func(ctx context.Context) (time.Duration, error) {
		s, elapsed, err := t.watch(ctx)
		if err != nil {
			return 0, err
		}
		return elapsed, s.stop()
	}, t.on[0].answer("prompt").time)
}

func watchNextSet(ctx context.Context, t *trial) ([]figure, error) {
	s, _, err := t.watch(ctx)
	if err != nil {
		return nil, err
	}
	return compare(ctx, func(context.Context) (time.Duration, error) {
		start := time.Now()
		if _, err := t.on[0].edit(); err != nil {
			return 0, err
		}
		return t.awaitSet(s, start)
	}, t.on[0].answer("prompt").time)
}

func reportAgainstCost(ctx context.Context, t *trial) ([]figure, error) {
	r := t.on[0]
	report := r.claudemdfs("report").expect(r.checkAnswer)
	page, err := report.output(ctx)
	if err != nil {
		return nil, err
	}
	figures, err := compare(ctx, report.time, r.claudemdfs("cost").expect(mentions("CLAUDE.md")).time)
	return append(figures, figure{measured: float64(len(page))}), err
}
