package main

import (
	"io"
	"slices"

	"claudemdfs/views/display"
)

// maxLeftOutNames is how many untracked instruction files a message names.
const maxLeftOutNames = 20

// warnLeftOut names the untracked instruction files that a portable view has left
// out. The names go to standard error alone, since standard output gets shared.
func (f *formFlags) warnLeftOut(stderr io.Writer, paths []string) {
	if len(paths) == 0 {
		return
	}
	warn(stderr, "left out "+display.Count(len(paths), "instruction file")+" that git does not track: "+
		display.Few(paths, maxLeftOutNames, display.Line)+"; run `git add` on what the team should have, or "+f.wayToPrivate())
}

// leftOutNotice is [formFlags.warnLeftOut] for a command that keeps running.
type leftOutNotice struct {
	flags         formFlags
	paths, warned []string
}

func (n *leftOutNotice) warnIfChanged(stderr io.Writer) {
	if !slices.Equal(n.paths, n.warned) {
		n.flags.warnLeftOut(stderr, n.paths)
		n.warned = n.paths
	}
}
