package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"claudemdfs/scripts/testkit/testenv"
)

// requireLauncher skips the test if the machine does not allow a launcher.
func requireLauncher(t *testing.T, launcher ...string) []string {
	if output, err := exec.Command(launcher[0], append(launcher[1:], "true")...).CombinedOutput(); err != nil {
		t.Skipf("%v: %v: %s", launcher, err, output)
	}
	return launcher
}

// withoutRoot returns a launcher under which the modes of files count.
func withoutRoot(t *testing.T) []string {
	if os.Geteuid() != 0 {
		return nil
	}
	return requireLauncher(t, "setpriv", "--bounding-set=-dac_override,-dac_read_search")
}

// serveApart mounts with no fusermount3, in user and mount namespaces of its own,
// after a shell command there. It returns the daemon, and a reader of its views.
func serveApart(t *testing.T, m *testenv.Machine, setup string) (pid int, read func(view string) string) {
	const hideHelpers = `for p in /bin/fusermount3 /bin/fusermount; do [ ! -e $p ] || mount --bind /dev/null $p; done`
	pid = serve(m, requireLauncher(t, "unshare", "--map-root-user", "--mount", "sh", "-ec", setup+";"+hideHelpers+`; exec "$@"`, "sh")...)
	return pid, func(view string) string {
		return m.Sh(fmt.Sprintf("nsenter --preserve-credentials --user --mount --target %d cat '%s'", pid, m.Path("mnt/"+view)))
	}
}

func TestFreshWithNoInotify(t *testing.T) {
	for _, limit := range []string{"0 > max_inotify_instances", "0 > max_inotify_watches", "3 > max_inotify_watches"} {
		t.Run(limit, func(t *testing.T) {
			m := testenv.New(t)
			_, read := serveApart(t, m, "(cd /proc/sys/user; echo "+limit+")")
			for i := range 50 {
				text := fmt.Sprint("version ", i%10)
				m.Write("repo/a/CLAUDE.md", text)
				if got := read("for/a/x/prompt.md"); !strings.HasSuffix(got, text+"\n") {
					t.Fatalf("read %d is stale: %s", i, got)
				}
			}
		})
	}
}

func TestGitDoesNotInheritTheDevice(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "root")
	m.Sh("git init -q; git add -A; git commit -qm first")
	pid, read := serveApart(t, m, "true")
	read("at/HEAD/prompt.md")
	open := m.Sh(fmt.Sprintf("for child in $(cat /proc/%d/task/*/children); do ls -l /proc/$child/fd; done", pid))
	if !strings.Contains(open, "pipe") || strings.Contains(open, "/dev/fuse") {
		t.Errorf("git holds:\n%s", open)
	}
}

func TestAnUnreadableFileIsPassedOver(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "secret", "repo/CLAUDE.local.md", "local", "repo/.claude/rules/shut/r.md", "secret")
	serve(m, withoutRoot(t)...)
	m.Read("mnt/prompt.md")
	m.Sh("chmod 0 CLAUDE.md .claude/rules/shut")
	if prompt := m.Read("mnt/prompt.md"); strings.Contains(prompt, "secret") || !strings.HasSuffix(prompt, "local\n") {
		t.Errorf("prompt.md = %s", prompt)
	}
	if manifest := m.Read("mnt/manifest.json"); strings.Count(manifest, `"unreadable"`) != 2 {
		t.Errorf("manifest.json = %s", manifest)
	}
	m.Sh("chmod 700 CLAUDE.md .claude/rules/shut")
	if prompt := m.Read("mnt/prompt.md"); strings.Count(prompt, "secret") != 2 {
		t.Errorf("prompt.md = %s", prompt)
	}
}

func TestAStartFolderThatCannotBeEnteredIsAnError(t *testing.T) {
	m := testenv.New(t, "repo/shut/CLAUDE.md", "x")
	m.Sh("chmod 0 shut")
	defer m.Sh("chmod 700 shut")
	if output, err := command(m, withoutRoot(t), "-C", "shut", "prompt").CombinedOutput(); err == nil || !strings.Contains(string(output), "permission denied") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestTheMountServesItsOwnerAlone(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "root")
	other := requireLauncher(t, "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
	serve(m)
	m.Sh("chmod 755 .. ../..")
	output := m.Sh(strings.Join(other, " ") + ` sh -c 'cat CLAUDE.md; cat ../mnt/prompt.md 2>&1 || true'`)
	if !strings.HasPrefix(output, "root") || !strings.Contains(output, "Permission denied") {
		t.Errorf("another user sees %q", output)
	}
}
