package main

import (
	"fmt"
	"math/rand/v2"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/testenv"
)

// privateFiles are where markers are planted, by the reason why each is private.
// Many have the names of instruction files, and so need no import to load.
var privateFiles = map[string][]string{
	"untracked": {".claude/rules/draft.md", "api/CLAUDE.md", "draft.txt"},
	"ignored":   {".claude/rules/mine.md", "notes/hr.md", "lib/AGENTS.md", ".env"},
	"filtered":  {"secret/ops.md", ".claude/rules/secret.md"},
	"frozen":    {"config.json", "lib/CLAUDE.md"},
	"submodule": {".claude/rules/shared/team.md"},
	"local":     {"CLAUDE.local.md", "lib/CLAUDE.local.md"},
	"user":      {"../home/.claude/CLAUDE.md", "../home/key.md", "../managed/CLAUDE.md", "../CLAUDE.md"},
}

// leakSetUp makes three branches that track a harmless form of the private files
// that git knows of.
const leakSetUp = `git init -q ../shared; (cd ../shared; echo MARKER-submodule > team.md; git add -A; git commit -qm rules)
	git init -q; git config filter.crypt.clean base64; git config filter.crypt.smudge 'base64 -d'
	mkdir -p api lib secret .claude/rules; echo code | tee api/a.ts lib/b.ts > /dev/null
	echo PUBLIC | tee CLAUDE.md config.json lib/CLAUDE.md lib/CLAUDE.local.md > /dev/null
	echo MARKER-filtered | tee secret/ops.md .claude/rules/secret.md > /dev/null; touch -d '1 hour ago' secret/ops.md .claude/rules/secret.md
	printf 'secret/** filter=crypt\nsecret.md filter=crypt\n' > .gitattributes
	printf '%s\n' mine.md notes/ AGENTS.md .env > .gitignore
	git -c protocol.file.allow=always submodule -q add "$PWD/../shared" .claude/rules/shared
	git add -A; git commit -qm start; git branch one; git branch two
	git update-index --skip-worktree config.json; git update-index --assume-unchanged lib/CLAUDE.md`

// leakTrial is a repository whose public files aim at its private ones.
type leakTrial struct {
	*testenv.Machine
	random  *rand.Rand
	private []string
}

func (l *leakTrial) pick(choices ...string) string { return choices[l.random.IntN(len(choices))] }

// aimFrom returns the way from a public file to a random private one.
func (l *leakTrial) aimFrom(file string) string {
	target := l.Path("repo/" + l.pick(l.private...))
	if l.random.IntN(8) == 0 {
		return target
	}
	rel, err := filepath.Rel(l.Path("repo/"+path.Dir(file)), target)
	l.Check(err)
	return "./" + rel
}

// change takes one step that a user, or a stranger's branch, might.
func (l *leakTrial) change() {
	file := l.pick("CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/a.md", ".claude/rules/b.md", "api/AGENTS.md")
	commit := l.pick("git commit -q --allow-empty -m change", "true")
	switch l.random.IntN(8) {
	case 0, 1, 2:
		l.Sh(fmt.Sprintf("rm -f %[1]s; echo 'PUBLIC @%s @%s @%s' > %[1]s; git add -f %[1]s; %[5]s", file, l.aimFrom(file), l.aimFrom(file), l.aimFrom(file), commit))
	case 3:
		l.Sh(fmt.Sprintf("ln -sfn %s %s; git add -f %[2]s; %[3]s", l.pick(l.aimFrom(file), path.Dir(l.aimFrom(file))), file, commit))
	case 4:
		l.Sh(fmt.Sprintf(": > %[1]s; git add %[1]s; %s", l.pick(".gitignore", ".gitattributes"), commit))
	case 5: // An edit that the filter will encrypt.
		l.Sh("if grep -q crypt .gitattributes; then echo MARKER-filtered >> secret/ops.md; fi")
	default:
		l.Sh("git commit -q --allow-empty -m work; git switch -q " + l.pick("main", "one", "two"))
	}
}

// shared returns everything that claudemdfs calls safe to share, warnings included.
func (l *leakTrial) shared() string {
	return l.Sh(fmt.Sprintf(`exec 2>&1; export WORK=%q; c() { %q "$@" || [ $? = 1 ]; }
		c export ../out .; c export --at one ../at .; find ../out ../at -type f -exec cat {} +
		for format in text markdown json; do c diff --format $format two; done; c diff; c diff one...two
		c cost --format json; c reach --format json; c grep --format json .; c log --format json lib/b.ts; c check --format json
		c report; c report --at one
		for path in api/a.ts lib/b.ts; do c prompt --portable $path; c why --portable $path; done
		c connect gemini; for event in BeforeTool BeforeModel; do for path in api/a.ts lib/b.ts; do
			echo '{"session_id": "s", "cwd": "'$PWD'", "hook_event_name": "'$event'", "llm_request": {"messages": [{}]},
				"tool_name": "read_file", "tool_input": {"file_path": "'$path'"}}' | c hook gemini; done; done
		if [ -e ../mnt/prompt.md ]; then timeout 60 find ../mnt/portable ../mnt/at/HEAD/portable -type f -exec cat {} +; fi`, l.Root, wrapper))
}

func TestNoPrivateTextIsShared(t *testing.T) {
	canMount, markers := testenv.HasFUSE(t), regexp.MustCompile(`MARKER-\w+`)
	for seed := range uint64(testenv.Rounds(6, 200)) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			l := &leakTrial{Machine: testenv.New(t), random: rand.New(rand.NewPCG(seed, 0))}
			l.Sh(leakSetUp)
			for reason, files := range privateFiles {
				for _, file := range files {
					if l.private = append(l.private, file); reason != "filtered" {
						l.Write("repo/"+file, "MARKER-"+reason+"\n")
					}
				}
			}
			slices.Sort(l.private)
			claudemdfs := fmt.Sprintf("WORK=%q %q ", l.Root, wrapper)
			private := l.Sh(claudemdfs + "prompt api/a.ts lib/b.ts")
			for reason := range privateFiles {
				if !strings.Contains(private, "MARKER-"+reason) {
					t.Fatalf("Claude Code itself would load no %s file, so the test would prove nothing", reason)
				}
			}
			if canMount {
				l.Sh(claudemdfs + "mount --daemon ../mnt")
				defer func() { l.Check(fs.Unmount(l.Path("mnt"))) }()
			}
			for step := range 5 {
				for range 3 {
					l.change()
				}
				shared := l.shared()
				// Once its attribute is gone, an edited file is no secret from git either.
				published := l.Sh("GIT_OPTIONAL_LOCKS=0 git diff HEAD -- secret")
				for _, marker := range markers.FindAllString(shared, -1) {
					if !strings.Contains(published, marker) {
						t.Fatalf("step %d: %s is shared:\n%s", step, marker, shared)
					}
				}
				if !strings.Contains(shared, "PUBLIC") {
					t.Fatalf("step %d: nothing is shared:\n%s", step, shared)
				}
			}
		})
	}
}
