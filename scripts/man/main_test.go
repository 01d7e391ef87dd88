//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"

	"claudemdfs/scripts/testkit/testenv"
)

func TestPagesHoldTheHelpTexts(t *testing.T) {
	m := testenv.New(t)
	if output, err := exec.Command("go", "build", "-o", m.Path("program"), "claudemdfs/cmd/claudemdfs").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	m.Check(writePages(m.Path("program"), m.Root))
	for name, parts := range map[string][]string{
		"claudemdfs.1":       {".SH COMMANDS", `\fBwhy\fR`, `\fB\-C, \-\-directory DIR\fR` + "\n", "user, project, local"},
		"claudemdfs-mount.1": {"for/<path>/", `\fB\-\-daemon\fR` + "\n", ".SH GLOBAL OPTIONS", ".SH EXAMPLES"},
		"claudemdfs-diff.1":  {"claudemdfs diff [A [B]]", "(default text)"},
	} {
		for _, part := range parts {
			if page := m.Read(name); !strings.Contains(page, part) {
				t.Errorf("%s lacks %q:\n%s", name, part, page)
			}
		}
	}
}
