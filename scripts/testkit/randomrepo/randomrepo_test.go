package randomrepo

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
)

func TestSeedDecidesTheCase(t *testing.T) {
	var previous []byte
	for seed := range uint64(200) {
		text := Generate(seed).Bytes()
		if !bytes.Equal(text, Generate(seed).Bytes()) {
			t.Fatalf("seed %d gave two cases", seed)
		}
		_, belowTitle, _ := bytes.Cut(text, []byte("\n"))
		if bytes.Equal(belowTitle, previous) {
			t.Fatalf("seeds %d and %d gave one case", seed-1, seed)
		}
		previous = belowTitle
	}
}

func TestEverySubjectComesUp(t *testing.T) {
	var all []byte
	for seed := range uint64(200) {
		all = append(all, Generate(seed).Bytes()...)
	}
	for _, pattern := range []string{
		`^-- managed/CLAUDE.md`, `^-- home/.claude/rules/`, `^-- work/CLAUDE.md`, `/CLAUDE.local.md --`,
		`/src/.claude/CLAUDE.md --`, `/src/AGENTS.md --`, `/src/.claude/rules/frontend/`, `/MEMORY.md --`,
		`^cwd repo/packages/web`, `^read \.\./`, `^refused `, `^git init`,
		`^paths:\n  - "`, `^paths: \[`, `^paths: \w`, `^@~/`, `^- @.*rules/`, `^@missing`, `^<!--`,
		`^ln -s 'AGENTS.md'`, `/linked.md'`, `/rules/shared'`, `^ln -s '.agents'`,
		`\r$`, `^\x{FEFF}`, `\.md --\n-- `,
		`"claudeMdExcludes"`, `"deny"`, `"managed-only"`, `Approved": true`,
	} {
		if !regexp.MustCompile("(?m)" + pattern).Match(all) {
			t.Errorf("no case matches %s", pattern)
		}
	}
}

func TestCasesLayOutAndLinksLeadToMarkdown(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("setup.sh needs a POSIX shell")
	}
	for seed := range uint64(30) {
		l, err := Generate(seed).LayOut(t.TempDir())
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if len(l.Reads) < 2 || len(l.Reads) > 3 {
			t.Errorf("seed %d reads %d targets", seed, len(l.Reads))
		}
		err = filepath.WalkDir(l.Root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Type() != fs.ModeSymlink {
				return err
			}
			resolved, err := filepath.EvalSymlinks(path)
			if err != nil {
				return err
			}
			info, err := os.Stat(resolved)
			if err == nil && !info.IsDir() && filepath.Ext(resolved) != ".md" {
				t.Errorf("seed %d: %s leads to %s", seed, path, resolved)
			}
			return err
		})
		if err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestRelative(t *testing.T) {
	for _, test := range []struct{ folder, path, want string }{
		{"repo", "repo/src/a.ts", "src/a.ts"},
		{"repo/src", "repo/docs/a.md", "../docs/a.md"},
		{"repo/src", "outside/a.md", "../../outside/a.md"},
		{"repo/src", "repo/src", "../src"},
	} {
		if got := relative(test.folder, test.path); got != test.want {
			t.Errorf("relative(%q, %q) = %q, want %q", test.folder, test.path, got, test.want)
		}
	}
}
