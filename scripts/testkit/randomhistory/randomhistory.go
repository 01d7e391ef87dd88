// Package randomhistory makes a random git history for a test, out of small
// edits to code, instructions, links and settings.
//
// It draws on few names, so that edits collide: a file becomes a folder, a folder
// a link, and an import comes and goes. A seed gives the same history everywhere.
// For one state that Claude Code can be run on, see package randomrepo.
package randomhistory

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
)

// start is the one subfolder that every commit has, to start Claude Code in.
const start = "app"

var (
	folders = []string{".", ".", start, start, start + "/api", start + "/api/v1", start + "/db", "lib", "lib/é x"}
	code    = []string{"a.ts", "b.ts", "c.go", "q.sql", "api", "prompt.md"}
	guides  = []string{"CLAUDE.md", "CLAUDE.md", "AGENTS.md", "AGENTS.md", ".claude/CLAUDE.md", "guide.md"}
	rules   = []string{"a.md", "b.md", "deep/c.md"}
	globs   = []string{"*.ts", "**/*.sql", "api/**", "app/**/*.ts", "db/*", "lib/**", "**/v1/*.{ts,go}", "**/*.md"}
	imports = []string{"guide.md", "../guide.md", "../../guide.md", "api/guide.md", "AGENTS.md", "~/secret.md", "notes/mine.md"}
)

// History is a repository in the making, in a machine's repo/.
type History struct {
	// Commits are the ids so far, the oldest first.
	Commits []string

	m    *testenv.Machine
	rand *rand.Rand
	// mixCase spells some names in other letter case.
	mixCase bool
}

// newHistory makes a history of that many commits. The user has files of their
// own too: in the home folder, and ignored ones in the working tree.
func newHistory(m *testenv.Machine, seed uint64, commits int, mixCase bool) *History {
	h := &History{m: m, rand: rand.New(rand.NewPCG(seed, 0)), mixCase: mixCase}
	m.Write("repo/.gitignore", "CLAUDE.local.md\nnotes/\n", "repo/"+start+"/main.go", "code\n",
		"repo/CLAUDE.local.md", "Local.\n", "repo/notes/mine.md", "Ignored.\n",
		"home/secret.md", "Secret.\n", "home/.claude/rules/mine.md", "---\npaths: '*.go'\n---\nThe user's.\n")
	m.Sh("git init -q")
	h.edit(25)
	for range commits {
		h.Edit()
		h.Commit()
	}
	return h
}

// Commit commits the working tree.
func (h *History) Commit() {
	h.Commits = append(h.Commits, strings.TrimSpace(h.m.Sh("git add -A; git commit -q --allow-empty -m edit; git rev-parse HEAD")))
}

// Merge makes two commits on a side branch, and merges them with a commit of its own.
func (h *History) Merge() {
	base := h.Commits[len(h.Commits)-1]
	for range 2 {
		h.Edit()
		h.Commit()
	}
	h.m.Sh("git update-ref HEAD $(git commit-tree -m merge -p " + base + " -p HEAD 'HEAD^{tree}')")
	h.Commits = append(h.Commits, strings.TrimSpace(h.m.Sh("git rev-parse HEAD")))
}

// Rename moves one of the tracked files or links, and stages nothing. The working
// tree must be clean.
func (h *History) Rename() {
	tracked := strings.Split(h.m.Sh("git ls-files -z '*.md' '*.ts'"), "\x00")
	if len(tracked) == 1 {
		return
	}
	aside := h.m.Path("moving") // The new name may lie in the way of the old one.
	h.m.Check(os.Rename(h.m.Path("repo/"+h.pick(tracked[:len(tracked)-1])), aside))
	h.m.Check(os.Rename(aside, h.clear(h.pick([]string{h.file(guides), h.rule(), h.file(code)}))))
}

// Edit makes a few changes to the working tree, and stages none.
func (h *History) Edit() { h.edit(1 + h.rand.IntN(4)) }

func (h *History) edit(times int) {
	for range times {
		switch h.rand.IntN(12) {
		case 0, 1, 2:
			h.write(h.file(code), fmt.Sprintln("code", h.rand.Int()))
		case 3, 4:
			h.write(h.file(guides), h.text())
		case 5:
			h.write(h.rule(), h.text())
		case 6, 7, 8:
			h.write(h.rule(), fmt.Sprintf("---\npaths: [%q]\n---\n%s", h.pick(globs), h.text()))
		case 9:
			h.clear(h.pick([]string{h.file(code), h.file(guides), h.rule(), start + "/api"}))
		case 10:
			h.link()
		default:
			h.write(h.file([]string{".claude/settings.json"}), h.pick([]string{"{}",
				`{"claudeMdExcludes": ["**/api/CLAUDE.md", "**/b.md"]}`, `{"permissions": {"deny": ["Read(**/*.sql)"]}}`}))
		}
	}
}

func (h *History) pick(choices []string) string {
	choice := choices[h.rand.IntN(len(choices))]
	if h.mixCase && h.rand.IntN(3) == 0 {
		return strings.NewReplacer("CLAUDE", "claude", "AGENTS", "Agents", "guide", "Guide", "api", "API", "lib", "Lib").Replace(choice)
	}
	return choice
}

func (h *History) file(names []string) string { return path.Join(h.pick(folders), h.pick(names)) }
func (h *History) rule() string               { return path.Join(h.pick(folders), ".claude/rules", h.pick(rules)) }

func (h *History) text() string {
	text := fmt.Sprintf("Advice %d.\n\n<!-- Comment %d. -->\n", h.rand.IntN(3), h.rand.IntN(3))
	if h.rand.IntN(3) == 0 {
		text += "\nSee @" + h.pick(imports) + "\n"
	}
	return text
}

func (h *History) link() {
	name := h.pick([]string{h.file(guides), h.file(code), h.rule(), start + "/db"})
	to := h.pick([]string{h.file(guides), h.file(guides), h.file(code), "lib", "../home/secret.md"})
	target, err := filepath.Rel(h.m.Path(path.Dir("repo/"+name)), h.m.Path("repo/"+to))
	h.m.Check(err)
	h.m.Check(os.Symlink(target, h.clear(name)))
}

func (h *History) write(name, text string) {
	h.m.Check(os.WriteFile(h.clear(name), []byte(text), 0o644))
}

// clear leaves nothing at name and real folders above it, and returns its full path.
func (h *History) clear(name string) string {
	full := h.m.Path("repo")
	for part := range strings.SplitSeq(name, "/") {
		if info, err := os.Lstat(full); err != nil || !info.IsDir() {
			h.m.Check(os.RemoveAll(full))
			h.m.Check(os.Mkdir(full, 0o755))
		}
		full = filepath.Join(full, part)
	}
	h.m.Check(os.RemoveAll(full))
	return full
}

// Run runs a test on the history of each seed below a limit. For odd seeds,
// Claude Code starts in the subfolder.
func Run(t *testing.T, seeds uint64, commits int, test func(*testing.T, *testenv.Machine, *History)) {
	run(t, seeds, commits, false, test)
}

// RunIgnoringCase is [Run] on a disk that ignores letter case. The history spells its
// names in several ways, and the subfolder is typed in capitals.
func RunIgnoringCase(t *testing.T, seeds uint64, commits int, test func(*testing.T, *testenv.Machine, *History)) {
	run(t, seeds, commits, true, test)
}

func run(t *testing.T, seeds uint64, commits int, ignoreCase bool, test func(*testing.T, *testenv.Machine, *History)) {
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			m, subfolder := testenv.New(t), start
			if ignoreCase {
				m.IgnoreCase()
				subfolder = strings.ToUpper(start)
			}
			if seed%2 == 1 {
				m.Options.Config.Dir += "/" + subfolder
			}
			test(t, m, newHistory(m, seed, commits, ignoreCase))
		})
	}
}

// Prompts returns a form's start prompt, and the prompt that for/ has for each of its
// files, by its path from the start folder.
func (h *History) Prompts(form *repo.Form) (start string, byPath map[string]string) {
	generate := func(targets ...string) string {
		text, err := views.Generate(form.Snapshot(), form.Spec, views.PromptFile, targets...)
		h.m.Check(err)
		return text.String()
	}
	files, err := form.Files()
	h.m.Check(err)
	byPath = make(map[string]string)
	for _, e := range files {
		if path, inside := source.Rel(form.Dir, source.Child(form.Root, e.Path)); inside {
			byPath[path] = generate(path)
		}
	}
	return generate(), byPath
}
