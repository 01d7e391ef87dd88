//go:build unix

package source_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/watcher"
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

func TestVerifyNoticesOnlyWhatWasRead(t *testing.T) {
	for script, holds := range map[string]bool{
		"touch other read; echo x > named; echo x > listed/old": true,
		"cp read copy; mv copy read":                            true,
		"printf ba > read":                                      false,
		"ln read hard; echo x >> hard":                          false,
		"printf abc > large":                                    false,
		"rm named; mkdir named":                                 false,
		"touch missing":                                         false,
		"ln -sfn named link":                                    false,
		"touch listed/new":                                      false,
		"echo x > index":                                        false,
	} {
		m := testenv.New(t, "repo/read", "ab", "repo/large", "abcd", "repo/named", "", "repo/listed/old", "", "repo/index", "")
		m.Sh("ln -s read link; touch -d 2020-01-01 named")
		memo := source.NewMemo(source.Disk{}, watcher.Off())
		_, readErr := memo.ReadFile(m.Path("repo/read"), 3)
		_, namedErr := memo.Lstat(m.Path("repo/named"))
		_, missingErr := memo.Lstat(m.Path("repo/missing"))
		_, linkErr := memo.ReadLink(m.Path("repo/link"))
		_, listErr := memo.ReadDir(m.Path("repo/listed"))
		m.Check(errors.Join(readErr, namedErr, missingErr, linkErr, listErr))
		if _, err := memo.ReadFile(m.Path("repo/large"), 3); err == nil {
			t.Fatal("a file over the limit was read")
		}
		memo.Depend(m.Path("repo/index"))
		if m.Sh(script); memo.Verify() != holds {
			t.Errorf("after %s, Verify = %v", script, !holds)
		}
	}
}
