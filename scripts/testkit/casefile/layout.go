package casefile

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

const searchPath = "PATH=/usr/local/bin:/usr/bin:/bin"

// A Layout is a case on disk or in memory. $ROOT and $SLUG are expanded in every field.
type Layout struct {
	Platform source.Platform // says how the paths below are written

	Root    string   // holds the rest; absolute, with links resolved
	Managed string   // the managed policy folder
	Dir     string   // the start folder
	Flags   []string // understood by Claude Code and claudemdfs alike
	Env     []string // the whole environment: nothing is inherited
	Reads   []Read
	Wants   []View

	Registry []RegistryValue
}

// A RegistryValue is a string in Windows' registry.
type RegistryValue struct{ Key, Name, Text string }

// A Read is a file that a session reads, named from the start folder.
type Read struct {
	Target  string
	Refused bool // Claude Code's Read tool is expected to fail
}

// LayOut writes the case's files under root, an empty folder, and runs its setup.sh.
func (c *Case) LayOut(root string) (*Layout, error) {
	l, err := c.setUp(root)
	if err != nil {
		return nil, err
	}
	return l, l.createMissing(diskTree{})
}

// setUp is LayOut without the start folder and targets that the case leaves out.
func (c *Case) setUp(root string) (*Layout, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	// Claude Code prints the start folder with its links resolved.
	root, err = filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	l := c.describe(root)
	if err := c.writeSections(l, diskTree{}); err != nil {
		return nil, err
	}
	return l, c.runSetup(l, l.Root)
}

func (c *Case) describe(root string) *Layout {
	l := &Layout{Platform: c.Machine.Platform(), Root: root, Registry: c.header.registry}
	l.Dir = l.join(root, l.expand(c.header.cwd))
	if c.Machine == Windows {
		l.Managed, l.Env = windowsManaged, []string{"USERPROFILE=" + l.join(root, "home")}
	} else {
		l.Managed, l.Env = l.join(root, "managed"), []string{searchPath, "HOME=" + l.join(root, "home"), "LANG=C.UTF-8"}
	}
	for _, flag := range c.header.flags {
		l.Flags = append(l.Flags, l.expand(flag))
	}
	for _, variable := range c.header.env {
		l.Env = append(l.Env, l.expand(variable))
	}
	for _, target := range c.header.reads {
		l.Reads = append(l.Reads, Read{Target: l.expand(target), Refused: slices.Contains(c.header.refused, target)})
	}
	for _, view := range c.Wants() {
		l.Wants = append(l.Wants, View{Target: l.expand(view.Target), Text: l.expand(view.Text)})
	}
	return l
}

func (c *Case) writeSections(l *Layout, to tree) error {
	for _, folder := range []string{"home", "managed", "repo"} {
		if err := to.mkdirAll(l.join(l.Root, folder)); err != nil {
			return err
		}
	}
	for _, section := range c.archive.Files {
		if section.Name == setupSection || isWant(section) {
			continue
		}
		if !filepath.IsLocal(section.Name) {
			return fmt.Errorf("section %q is outside the case's root", section.Name)
		}
		if err := to.writeFile(l.join(l.Root, l.expand(section.Name)), l.expand(string(section.Data))); err != nil {
			return err
		}
	}
	return nil
}

// setup returns the case's setup.sh, or "".
func (c *Case) setup() string {
	for _, section := range c.archive.Files {
		if section.Name == setupSection {
			return string(section.Data)
		}
	}
	return ""
}

// runSetup runs setup.sh in dir, where this machine has the case's root.
func (c *Case) runSetup(l *Layout, dir string) error {
	if c.setup() == "" {
		return nil
	}
	cmd := exec.Command("sh", "-ec", c.setup())
	cmd.Dir = dir
	cmd.Env = slices.Concat([]string{searchPath}, l.Env, []string{
		"ROOT=" + dir, "SLUG=" + l.slug(),
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	})
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", setupSection, err, output)
	}
	return nil
}

// createMissing makes the start folder and each target that does not exist. It runs
// after setup.sh, which may make them itself, as links or worktrees.
func (l *Layout) createMissing(in tree) error {
	if err := in.mkdirAll(l.Dir); err != nil {
		return err
	}
	for _, read := range l.Reads {
		file := l.Abs(read.Target)
		exists, err := in.exists(file)
		if err == nil && !exists {
			err = in.writeFile(file, "x\n")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Abs returns the absolute path of a target. One that is absolute stays as it is written.
func (l *Layout) Abs(target string) string {
	if path.IsAbs(l.Platform.FromNative(target)) {
		return target
	}
	return l.join(l.Dir, target)
}

// join returns the path that name has from dir.
func (l *Layout) join(dir, name string) string {
	return l.Platform.Native(l.Platform.Abs(l.Platform.FromNative(dir), name))
}

// Command prepares a program to run in the start folder with the case's environment.
// A relative path to the program would be taken from the start folder.
func (l *Layout) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = l.Dir
	cmd.Env = slices.Clone(l.Env)
	return cmd
}

// PromptArgs returns the arguments with which claudemdfs prints the view of a target, or of
// the start if target is empty.
func (l *Layout) PromptArgs(target string) []string {
	args := slices.Concat([]string{"prompt", "--managed-dir", l.Managed}, l.Flags, []string{"--"})
	if target != "" {
		args = append(args, target)
	}
	return args
}

// Prompt runs a claudemdfs binary with [Layout.PromptArgs].
func (l *Layout) Prompt(ctx context.Context, binary, target string) (string, error) {
	var stderr bytes.Buffer
	cmd := l.Command(ctx, binary, l.PromptArgs(target)...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", cmd, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(stdout), nil
}

// Unexpand puts $ROOT and $SLUG into a view, so that it holds for any root. A Windows case
// has only one root, and keeps it.
func (l *Layout) Unexpand(view View) View {
	if l.Platform == source.Windows {
		return view
	}
	r := strings.NewReplacer(l.Root, "$ROOT", l.slug(), "$SLUG")
	return View{Target: r.Replace(view.Target), Text: r.Replace(view.Text)}
}

// expand writes $ROOT with forward slashes, which suit JSON and imports on Windows too.
func (l *Layout) expand(text string) string {
	return strings.NewReplacer("$ROOT", strings.ReplaceAll(l.Root, `\`, "/"), "$SLUG", l.slug()).Replace(text)
}

// slug is the root as it is spelled in the names under ~/.claude/projects. The loader has
// the whole rule; it is not used here, so that the cases stay an independent check of it.
func (l *Layout) slug() string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, l.Root)
}
