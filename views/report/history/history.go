// Package history says how one prompt changed over the first-parent commits of a
// repository.
//
// A commit is listed exactly when its prompt differs from its first parent's. The
// loader runs only on a commit that differs in something that it read at the newer
// one, counting the names that it looked for in vain. Only two prompts are held at
// a time.
package history

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// Options say which prompt, and how far back.
type Options struct {
	Targets []loader.Target // None for the start prompt.
	// From is the id of the newest commit. If it is "", that is the form's commit or,
	// for the working tree, HEAD.
	From  string
	Limit int       // The most commits to list; 0 for all.
	Since time.Time // The walk ends at the first commit that is older.
	// Progress, unless it is nil, is told how many commits have been read.
	Progress func(commits int)
}

// A Commit is one that changed the prompt.
type Commit struct {
	ID      string
	Date    time.Time // The committer's.
	Subject string

	Bytes   int // Of the prompt at this commit.
	Delta   int // Against its first parent.
	Changes []audit.ChangeSummary
	// Problem, unless it is "", says why the commit has no prompt. Bytes is then 0.
	Problem string
}

// History is the changes to one prompt.
type History struct {
	Commits  []Commit // The newest first.
	Searched int      // How many commits were compared with their parent.

	// Newest and Oldest are the two ends of the walk, whether or not they changed the
	// prompt. They have no Delta and no Changes.
	Newest, Oldest Commit

	// Complete is whether the walk went back to the repository's first commit.
	Complete bool
	// Shallow is whether it ended at a commit whose parent this clone lacks. What that
	// commit changed cannot be known, so it is not listed.
	Shallow bool
	// Stopped, unless it is nil, is why older commits could not be read. What is listed
	// is right all the same.
	Stopped error
	// Withheld names what the prompt drew on at some commit, but whose text is withheld
	// or in a submodule. Changes to it are not seen.
	Withheld []string
}

// Read follows the prompt back in time, as a form like the given one has it at each
// commit. Outside git the error is [git.ErrUnavailable], and before the first commit
// [git.ErrUnknownRevision].
func Read(form *repo.Form, options Options) (*History, error) {
	repository, err := form.Snapshot().Git()
	if err != nil {
		return nil, err
	}
	from, err := repository.Resolve(cmp.Or(options.From, form.Commit, "HEAD"))
	if err != nil {
		return nil, err
	}
	commits, err := repository.History(from)
	if err != nil {
		return nil, err
	}
	defer commits.Close()
	w := &walk{Options: options, form: form, commits: commits, found: new(History)}
	if w.oldest, err = commits.Next(); err != nil {
		return nil, err
	}
	if w.prompt, err = w.load(w.oldest); err != nil {
		return nil, err
	}
	w.found.Newest = w.current()
	if err := w.run(); err != nil {
		w.found.Stopped = fmt.Errorf("the history before %s cannot be read: %w", display.CommitID(w.oldest.ID), err)
	}
	if !w.found.Complete {
		w.found.Oldest = w.current()
	}
	slices.Sort(w.found.Withheld)
	return w.found, nil
}

// A walk goes back one commit at a time.
type walk struct {
	Options
	form    *repo.Form
	commits *git.History
	found   *History

	oldest git.Revision // The commit that it has come to,
	prompt prompt       // and the prompt there.
}

func (w *walk) run() error {
	for !w.found.Complete && !w.hasEnough() {
		parent, err := w.commits.Next()
		if errors.Is(err, io.EOF) {
			if w.found.Shallow, err = w.commits.Shallow(); w.found.Shallow {
				return err
			}
		}
		if err != nil {
			return err
		}
		w.found.Oldest = w.current()
		// The first commit is compared with the zero Revision, which has no files.
		if err := w.stepTo(parent); err != nil {
			return err
		}
		w.found.Complete = parent.ID == ""
		if w.found.Searched++; w.Progress != nil {
			w.Progress(w.found.Searched)
		}
	}
	return nil
}

// current describes the commit that the walk has come to.
func (w *walk) current() Commit {
	return Commit{ID: w.oldest.ID, Date: w.oldest.Date, Subject: w.oldest.Subject, Bytes: len(w.prompt.text), Problem: w.prompt.problem}
}

func (w *walk) hasEnough() bool {
	return w.Limit > 0 && len(w.found.Commits) == w.Limit || w.oldest.Date.Before(w.Since)
}

// stepTo moves to the parent, and lists the commit that it leaves if their prompts differ.
func (w *walk) stepTo(parent git.Revision) error {
	unchanged, err := w.commits.Unchanged(parent)
	if err != nil {
		return err
	}
	if !unchanged {
		before, err := w.load(parent)
		if err != nil {
			return err
		}
		if after := w.prompt; before.text != after.text || before.problem != after.problem {
			commit := w.current()
			commit.Delta, commit.Changes = len(after.text)-len(before.text), changes(before, after)
			w.found.Commits = append(w.found.Commits, commit)
		}
		w.prompt = before
	}
	w.oldest = parent
	return nil
}
