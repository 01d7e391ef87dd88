//go:build unix

package watcher_test

import (
	"errors"
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/watcher"
)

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
		memo := watcher.NewMemo(source.Disk{}, watcher.Off())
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
