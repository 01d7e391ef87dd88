package display_test

import (
	"testing"

	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/display"
)

func TestNamesAreQuotedAsGitQuotesThem(t *testing.T) {
	names := []string{"\x01\a\x7f", "a b", `a"b`, `a\b`, "line\nbreak\t", "plain", "é"}
	m := testenv.New(t)
	for _, name := range names {
		m.Write("repo/"+name, "")
	}
	if got, want := display.Names(names, false), m.Sh("git init -q; git ls-files --others"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got, want := display.Names(names, true), m.Sh("git ls-files -z --others"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
