//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const (
	mainBranch     = "main"
	changeBranch   = "change"
	fewRulesBranch = "few-rules" // With the rules of usual alone.
	historyBranch  = "history"   // With a long history on top of main.
	codeBranch     = "code"      // With an edit to one source file.
	// staleBranch has the long history, which begins by removing a file that the
	// instructions name in the end.
	staleBranch = "stale"
)

// ageing is how old a file must be for claudemdfs, and git, to trust its times.
const ageing = 2100 * time.Millisecond

// form is a repository with one of its branches checked out.
type form struct {
	size
	branch string
}

// repo is a generated repository on disk.
type repo struct {
	*bench
	dir     string
	sources []string // Sorted.
	probe   string
	branch  string // What the working tree is known to equal, or "".
	edits   int
}

// repo returns a repository in the given form, with no file of it newly written.
func (b *bench) repo(ctx context.Context, f form) (*repo, error) {
	r := b.repos[f.size]
	if r == nil {
		p := b.generator.plan(f.size)
		r = &repo{bench: b, dir: b.repoStem + f.name, sources: slices.Sorted(slices.Values(p.sources)), probe: p.probe}
		if err := r.create(ctx, p.history()); err != nil {
			return nil, err
		}
		b.repos[f.size] = r
	}
	if r.branch == f.branch {
		return r, nil
	}
	if err := r.checkOut(ctx, f.branch); err != nil {
		return nil, err
	}
	if err := sleep(ctx, ageing); err != nil {
		return nil, err
	}
	// Until its index is newer than its files, git reads them to see a change.
	_, err := r.git("update-index", "--refresh", "--force-write-index").output(ctx)
	return r, err
}

// create makes the repository, unless a finished one has this very history.
func (r *repo) create(ctx context.Context, history []byte) error {
	stampFile, stamp := filepath.Join(r.dir, ".git", "bench-stamp"), fmt.Appendf(nil, "%x\n", sha256.Sum256(history))
	if kept, _ := os.ReadFile(stampFile); bytes.Equal(kept, stamp) {
		return nil
	}
	log.Print("generating ", r.dir)
	if err := os.RemoveAll(r.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(r.dir, 0o755); err != nil {
		return err
	}
	// This packs the objects, as in a clone.
	load := r.git("fast-import", "--quiet")
	load.stdin = history
	// Without the sync, the disk would still be busy during the first rows.
	for _, c := range []*command{r.git("init"), load, r.git("reset", "--hard"), r.tool("sync", "--file-system", ".")} {
		if _, err := c.output(ctx); err != nil {
			return err
		}
	}
	return os.WriteFile(stampFile, stamp, 0o644)
}

// history returns the plan's branches as input for git fast-import.
func (p plan) history() []byte {
	var out bytes.Buffer
	started := make(map[string]bool)
	commit := func(branch string, files []file, removed []string) {
		fmt.Fprintf(&out, "commit refs/heads/%s\ncommitter bench <bench@example.com> 1700000000 +0000\ndata 0\n", branch)
		if !started[branch] && branch != mainBranch {
			fmt.Fprintf(&out, "from refs/heads/%s\n", mainBranch)
		}
		started[branch] = true
		for _, f := range files {
			fmt.Fprintf(&out, "M 644 inline %s\ndata %d\n%s\n", f.path, len(f.text), f.text)
		}
		for _, name := range removed {
			fmt.Fprintf(&out, "D %s\n", name)
		}
	}
	commit(mainBranch, p.files, nil)
	commit(changeBranch, p.change, nil)
	commit(fewRulesBranch, nil, p.extra)
	commit(codeBranch, []file{{p.probe, "// Edited.\n"}}, nil)
	const removed = "tools/deploy.sh"
	commit(historyBranch, []file{{removed, "true\n"}}, nil)
	commit(historyBranch, nil, []string{removed})
	for _, files := range p.commits {
		commit(historyBranch, files, nil)
	}
	fmt.Fprintf(&out, "reset refs/heads/%s\nfrom refs/heads/%s\n", staleBranch, historyBranch)
	started[staleBranch] = true
	commit(staleBranch, []file{{".claude/rules/deploy.md", "Deploy with `" + removed + "`.\n"}}, nil)
	return out.Bytes()
}

// checkOut also undoes any edit.
func (r *repo) checkOut(ctx context.Context, branch string) error {
	r.branch = ""
	if _, err := r.git("checkout", "--force", branch).output(ctx); err != nil {
		return err
	}
	r.branch = branch
	return nil
}

// edit changes every prompt, and returns text that only a fresh one holds.
func (r *repo) edit() (mark []byte, err error) {
	r.branch = ""
	r.edits++
	mark = []byte("This is edit " + strconv.Itoa(r.edits) + ".")
	f, err := os.OpenFile(filepath.Join(r.dir, "CLAUDE.md"), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	_, err = fmt.Fprintf(f, "%s\n", mark)
	return mark, err
}

// spread returns n of the source files, from all over the repository.
func (r *repo) spread(n int) []string {
	paths := make([]string, n)
	for i := range paths {
		paths[i] = r.sources[i*len(r.sources)/n]
	}
	return paths
}

// tool returns a command that runs in the repository, in a clean environment.
func (r *repo) tool(args ...string) *command {
	return &command{args: args, dir: r.dir, environ: r.environ}
}

func (r *repo) git(args ...string) *command { return r.tool(append([]string{"git"}, args...)...) }

func (r *repo) claudemdfs(args ...string) *command {
	return r.tool(append([]string{r.binary, "--managed-dir", r.managed}, args...)...)
}
