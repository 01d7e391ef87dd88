//go:build unix

package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/testenv"
)

func TestRel(t *testing.T) {
	for _, c := range []struct {
		dir, path, rel string
		inside         bool
	}{
		{"/a", "/a", "", true}, {"/a", "/a/b/c", "b/c", true}, {"/", "/a", "a", true}, {"/a", "/ab", "", false}, {"/a/b", "/a", "", false},
	} {
		if rel, inside := source.Rel(c.dir, c.path); inside != c.inside || inside && rel != c.rel {
			t.Errorf("Rel(%q, %q) = %q, %v", c.dir, c.path, rel, inside)
		}
	}
}

func TestResolveAgreesWithTheSystem(t *testing.T) {
	m := testenv.New(t, "repo/a/b/f", "")
	m.Sh(`ln -s a/b down; ln -s .. a/up; ln -s "$PWD/a" a/b/abs; ln -s down/../b/f via; ln -s none gone; ln -s loop loop; ln -s a/b/f/.. bad`)
	names := strings.Fields("a b f down up abs via gone loop bad")
	resolver := source.NewResolver(source.Disk{})
	paths := []string{m.Path("repo")}
	for i := 0; len(paths) < 10_000; i++ {
		for _, name := range names {
			paths = append(paths, paths[i]+"/"+name)
		}
	}
	for _, path := range paths {
		got, err := resolver.Resolve(path)
		m.Check(err)
		_, statErr := os.Stat(path)
		want, _ := filepath.EvalSymlinks(path)
		if found := got.Kind == source.File || got.Kind == source.Dir; found != (statErr == nil) || found && got.Path != want {
			t.Errorf("Resolve(%s) = %+v, want %q (%v)", path, got, want, statErr)
		}
	}
}

func TestNothingIsKnownBelowAnOutput(t *testing.T) {
	m := testenv.New(t, "repo/mnt/f", "")
	m.Sh("ln -s mnt/f link")
	got, err := source.NewResolver(source.Disk{Outputs: []string{m.Path("repo/mnt")}}).Resolve(m.Path("repo/link"))
	if got.Kind != source.Output || err != nil {
		t.Errorf("Resolve = %+v, %v", got, err)
	}
}
