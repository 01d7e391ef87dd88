package check

import (
	"cmp"
	"errors"
	"slices"

	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
)

// A historyQuestion asks what became of a path in a text, which may mean any of several
// paths in the repository.
type historyQuestion struct {
	meanings []string
	// answer gets the first of the meanings that was once in the repository. If none
	// was, or git cannot say, removal is nil.
	answer func(removed string, removal *git.Removal) error
}

// askHistory puts off a question until [checker.answerFromHistory], so that git walks
// the history once for all of them.
func (c *checker) askHistory(meanings []string, answer func(removed string, removal *git.Removal) error) {
	c.questions = append(c.questions, historyQuestion{meanings, answer})
}

func (c *checker) answerFromHistory() error {
	var paths []string
	for _, q := range c.questions {
		paths = append(paths, q.meanings...)
	}
	removals, err := c.removals(paths)
	if withoutGit(err) != nil && !errors.Is(err, git.ErrUnknownRevision) { // Before the first commit there is no HEAD.
		return err
	}
	for _, q := range c.questions {
		var removed string
		var removal *git.Removal
		if i := slices.IndexFunc(q.meanings, func(path string) bool { _, found := removals[path]; return found }); i >= 0 {
			removed, removal = q.meanings[i], new(removals[q.meanings[i]])
		}
		if err := q.answer(removed, removal); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) removals(paths []string) (map[string]git.Removal, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	repository, err := c.form.Snapshot().Git()
	if err != nil {
		return nil, err
	}
	head, err := repository.Resolve(cmp.Or(c.form.Commit, "HEAD"))
	if err != nil {
		return nil, err
	}
	return repository.Removals(head, c.files, c.form.Commit == "", paths)
}

// whatHappened returns the words that follow a path in a sentence, such as "was removed
// on 2025-01-02 (commit 0123456789)".
func whatHappened(removal git.Removal) string {
	const shortID = 10
	when := "since the last commit"
	if removal.Commit != "" {
		when = "on " + removal.Date + " (commit " + removal.Commit[:shortID] + ")"
	}
	if removal.MovedTo != "" {
		return "was moved " + when + ", and is at " + display.Code(removal.MovedTo)
	}
	return "was removed " + when
}
