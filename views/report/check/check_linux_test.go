package check_test

import (
	"os"
	"syscall"
	"testing"

	"claudemdfs/scripts/testkit/testenv"
)

func TestUnreadable(t *testing.T) {
	// Root reads anything. The change holds for every thread, so this test is not parallel.
	if os.Geteuid() == 0 {
		const nobody = 65534
		if err := syscall.Seteuid(nobody); err != nil {
			t.Skip("cannot give up root:", err)
		}
		t.Cleanup(func() {
			if err := syscall.Seteuid(0); err != nil {
				t.Error(err)
			}
		})
	}
	m := testenv.New(t, "repo/.claude/rules/a.md", "Rule\n")
	m.Check(os.Chmod(m.Path("repo/.claude/rules/a.md"), 0))
	wantOnly(m, ".claude/rules/a.md error unreadable")
}
