package casefile

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Layout is a case on disk or in memory. $ROOT and $SLUG are expanded in every field.
type Layout struct {
	Root    string   // holds the rest; absolute, with links resolved
	Managed string   // the managed policy folder
	Dir     string   // the start folder
	Flags   []string // understood by Claude Code and claudemdfs alike
	Env     []string // the whole environment: nothing is inherited
	Reads   []Read
	Wants   []View
}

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
	return l, c.runSetup(l)
}

func (c *Case) describe(root string) *Layout {
	l := &Layout{
		Root:    root,
		Managed: filepath.Join(root, "managed"),
		Env:     []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + filepath.Join(root, "home"), "LANG=C.UTF-8"},
	}
	l.Dir = filepath.Join(root, l.expand(c.header.cwd))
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
		if err := to.mkdirAll(filepath.Join(l.Root, folder)); err != nil {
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
		if err := to.writeFile(filepath.Join(l.Root, l.expand(section.Name)), l.expand(string(section.Data))); err != nil {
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

func (c *Case) runSetup(l *Layout) error {
	if c.setup() == "" {
		return nil
	}
	cmd := exec.Command("sh", "-ec", c.setup())
	cmd.Dir = l.Root
	cmd.Env = slices.Concat(l.Env, []string{
		"ROOT=" + l.Root, "SLUG=" + l.slug(),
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
		path := l.Abs(read.Target)
		exists, err := in.exists(path)
		if err == nil && !exists {
			err = in.writeFile(path, "x\n")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Abs returns the absolute path of a target.
func (l *Layout) Abs(target string) string {
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(l.Dir, target)
}

// Command prepares a program to run in the start folder with the case's environment.
// A relative path to the program would be taken from the start folder.
func (l *Layout) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = l.Dir
	cmd.Env = slices.Clone(l.Env)
	return cmd
}

// Prompt asks a claudemdfs binary for the view of a target, or of the start if target is empty.
func (l *Layout) Prompt(ctx context.Context, binary, target string) (string, error) {
	args := slices.Concat([]string{"prompt", "--managed-dir", l.Managed}, l.Flags, []string{"--"})
	if target != "" {
		args = append(args, target)
	}
	var stderr bytes.Buffer
	cmd := l.Command(ctx, binary, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", cmd, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(stdout), nil
}

// Unexpand puts $ROOT and $SLUG into a view, so that it holds for any root.
func (l *Layout) Unexpand(view View) View {
	r := strings.NewReplacer(l.Root, "$ROOT", l.slug(), "$SLUG")
	return View{Target: r.Replace(view.Target), Text: r.Replace(view.Text)}
}

func (l *Layout) expand(text string) string {
	return strings.NewReplacer("$ROOT", l.Root, "$SLUG", l.slug()).Replace(text)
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
