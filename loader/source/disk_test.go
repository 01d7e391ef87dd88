//go:build unix

package source

import (
	"errors"
	"io/fs"
	"os"
	"testing"
)

// Go reports Windows' junctions, and files that OneDrive manages, as irregular.
func TestAnIrregularFileIsALinkOnlyIfItHasATarget(t *testing.T) {
	dir := t.TempDir()
	if err := errors.Join(os.Symlink(dir, dir+"/junction"), os.WriteFile(dir+"/cloud.md", nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path string
		mode fs.FileMode
		want Kind
	}{
		{dir + "/junction", fs.ModeIrregular, Link},
		{dir + "/cloud.md", fs.ModeIrregular, File},
		{dir, fs.ModeIrregular | fs.ModeDir, Dir},
	} {
		if got := (Disk{}).kindOf(c.path, c.mode); got != c.want {
			t.Errorf("%s is of kind %d, want %d", c.path, got, c.want)
		}
	}
}
