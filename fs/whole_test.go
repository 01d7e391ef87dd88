//go:build linux

package fs_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"claudemdfs/scripts/testkit/testenv"
)

// version is a text that shows whether it is whole: a header with its number
// and its count of lines, then those lines.
func version(n, lines int) string {
	return fmt.Sprintf("version %d has %d\n", n, lines) + strings.Repeat(fmt.Sprintf("line of version %d\n", n), lines)
}

func isWhole(prompt string) bool {
	_, text, _ := strings.Cut(prompt, "codebase):\n\n")
	var n, lines int
	_, err := fmt.Sscanf(text, "version %d has %d", &n, &lines)
	return err == nil && text == version(n, lines)
}

// keepWriting saves 5 to 100 KB up to 250 times a second, in place and by rename, until
// the test ends.
func keepWriting(m *testenv.Machine) {
	ctx, stop := context.WithCancel(m.Context())
	var writer sync.WaitGroup
	m.Cleanup(func() { stop(); writer.Wait() })
	writer.Go(func() {
		random, began, n := rand.New(rand.NewPCG(1, 2)), time.Now(), 0
		for tick := time.Tick(4 * time.Millisecond); ctx.Err() == nil; <-tick {
			n++
			path := m.Path([]string{"repo/CLAUDE.md", "repo/next"}[n%2])
			err := os.WriteFile(path, []byte(version(n, 250+random.IntN(4750))), 0o644)
			if err := cmp.Or(err, os.Rename(path, m.Path("repo/CLAUDE.md"))); err != nil {
				m.Error(err)
			}
		}
		m.Logf("%.0f writes a second", float64(n)/time.Since(began).Seconds())
	})
}

func TestNoReadIsTorn(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", version(0, 1))
	keepWriting(m)
	rounds := testenv.Rounds(1000, 20_000)
	for i := range rounds {
		if got := m.Read("mnt/prompt.md"); !isWhole(got) {
			t.Fatalf("read %d is torn: %d bytes", i, len(got))
		}
	}
	t.Logf("0 torn of %d", rounds)
}

func TestEveryKindOfReaderGetsOneVersion(t *testing.T) {
	// Each prints the file $1 as many times as $2 says, with a NUL after each.
	readers := map[string][]string{
		"cat":    {"sh", "-c", `for i in $(seq $2); do cat "$1"; printf '\0'; done`, "sh"},
		"node":   {"node", "-e", `for (let i = 0; i < process.argv[2]; i++) process.stdout.write(fs.readFileSync(process.argv[1]) + "\0")`},
		"python": {"python3", "-c", `import sys` + "\n" + `for _ in range(int(sys.argv[2])): print(open(sys.argv[1]).read(), end="\0")`},
		"mmap": {"python3", "-c", `import sys, mmap` + "\n" +
			`for _ in range(int(sys.argv[2])): f = open(sys.argv[1]); print(mmap.mmap(f.fileno(), 0, prot=mmap.PROT_READ)[:].decode(), end="\0")`},
	}
	for name, command := range readers {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(command[0]); err != nil {
				t.Skip(err)
			}
			m := mounted(t, "repo/CLAUDE.md", version(0, 1))
			keepWriting(m)
			rounds := testenv.Rounds(100, 2000)
			output, err := exec.CommandContext(t.Context(), command[0], append(command[1:], m.Path("mnt/prompt.md"), fmt.Sprint(rounds))...).Output()
			m.Check(err)
			whole := 0
			for prompt := range strings.SplitSeq(string(output), "\x00") {
				if isWhole(prompt) {
					whole++
				}
			}
			if whole != rounds {
				t.Errorf("%d of %d reads are whole", whole, rounds)
			}
		})
	}
}

func TestAnOpenFileNeverChanges(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", version(1, 50_000))
	file, err := os.Open(m.Path("mnt/prompt.md"))
	m.Check(err)
	defer file.Close()
	var got strings.Builder
	for n := 2; err == nil; n++ {
		_, err = io.CopyN(&got, file, 100_000)
		m.Write("repo/CLAUDE.md", version(n, n))
		m.Read("mnt/prompt.md")
	}
	info, err := file.Stat()
	m.Check(err)
	if !isWhole(got.String()) || !strings.Contains(got.String(), "version 1 has") || info.Size() != int64(got.Len()) {
		t.Errorf("read %d bytes of %d, whole: %v", got.Len(), info.Size(), isWhole(got.String()))
	}
}

func TestEqualPromptsShareAnInode(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "root", "repo/a/CLAUDE.md", "nested")
	inodes := strings.Fields(m.Sh("cd ../mnt; stat -c %i prompt.md for/b/x/prompt.md for/a/x/prompt.md"))
	if inodes[0] != inodes[1] || inodes[1] == inodes[2] {
		t.Errorf("inodes = %v, want only the first two equal", inodes)
	}
}
