package views

import (
	"fmt"
	"path/filepath"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

// Place returns the real, native path of a folder that a user named for a mount
// or an export, or says why it cannot be one. It may be a mount already.
func Place(disk source.Disk, given string) (string, error) {
	at, err := disk.RealPath(given)
	if err != nil {
		return "", err
	}
	above, _ := source.Split(at.Path)
	parent, err := disk.RealPath(source.Native(above))
	if err != nil {
		return "", err
	}
	// Both spellings count, since Claude Code follows a .claude that is a link.
	for _, spelling := range []string{at.Path + "/", "/" + filepath.ToSlash(filepath.Clean(given)) + "/"} {
		switch {
		case strings.Contains(spelling, "/"+loader.DotClaude+"/rules/"):
			return "", fmt.Errorf("%s is in a rules folder, where Claude Code would load every view as a rule; name another", given)
		case strings.HasSuffix(spelling, "/"+loader.DotClaude+"/"):
			return "", fmt.Errorf("%s is where Claude Code keeps rules and settings, which the views would hide; name another", given)
		}
	}
	switch {
	case parent.Kind == source.Output:
		return "", fmt.Errorf("%s is inside a claudemdfs mount, which is read-only; name a folder outside it", given)
	case at.Kind == source.Link:
		return "", fmt.Errorf("%s is a link that leads to itself; name a new or empty folder", given)
	case at.Kind == source.File || at.Kind == source.Special:
		return "", fmt.Errorf("%s is a file; name a new or empty folder", given)
	}
	return source.Native(at.Path), nil
}
