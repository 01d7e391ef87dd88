// Package casefile reads, writes and lays out recorded cases: txtar archives that hold a
// small file tree and the prompts that Claude Code sent for it. testdata/README.md
// describes the format.
//
// A case is written back with exactly the bytes that it was read from. An archive or a
// view that txtar would alter on the way is an error.
package casefile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

const (
	setupSection = "setup.sh"
	wantPrefix   = "want/"
	startView    = "prompt.md"
	targetPrefix = "for/"
	targetSuffix = "/" + startView
)

// A Case is a file tree, a way to start Claude Code in it, and the views to expect.
type Case struct {
	Machine Machine

	archive *txtar.Archive
	header  header
}

// A View is the prompt of a session that has read Target, or nothing if Target is empty.
type View struct {
	Target string
	Text   string
}

// Path returns the view's path in a mount.
func (v View) Path() string {
	if v.Target == "" {
		return startView
	}
	return targetPrefix + v.Target + targetSuffix
}

// Load reads the case in a file. The name of its folder tells its machine.
func Load(path string) (*Case, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.Machine = machineOf(path)
	return c, nil
}

// Parse reads a case from the text of its archive.
func Parse(data []byte) (*Case, error) {
	archive := txtar.Parse(data)
	if !bytes.Equal(txtar.Format(archive), data) {
		return nil, errors.New("txtar would alter this case: end it with a newline and write each marker as `-- name --`")
	}
	header, err := parseHeader(string(archive.Comment))
	if err != nil {
		return nil, err
	}
	for _, section := range archive.Files {
		if isWant(section) && wantPrefix+viewIn(section).Path() != section.Name {
			return nil, fmt.Errorf("section %q is neither want/prompt.md nor want/for/TARGET/prompt.md", section.Name)
		}
	}
	return &Case{archive: archive, header: header}, nil
}

// Bytes returns the text of the case's archive.
func (c *Case) Bytes() []byte {
	return txtar.Format(c.archive)
}

// Save writes the case to a file.
func (c *Case) Save(path string) error {
	return os.WriteFile(path, c.Bytes(), 0o644)
}

// Wants returns the expected views as the archive spells them, with $ROOT and $SLUG.
func (c *Case) Wants() []View {
	var views []View
	for _, section := range c.archive.Files {
		if isWant(section) {
			views = append(views, viewIn(section))
		}
	}
	return views
}

// SetWants replaces the expected views. After an error the case is unchanged.
func (c *Case) SetWants(views []View) error {
	sections := slices.DeleteFunc(slices.Clone(c.archive.Files), isWant)
	for _, view := range views {
		text := []byte(view.Text)
		if !bytes.Equal(txtar.Parse(text).Comment, text) {
			return fmt.Errorf("txtar cannot hold %s: it lacks a final newline, or a line looks like a section marker", view.Path())
		}
		sections = append(sections, txtar.File{Name: wantPrefix + view.Path(), Data: text})
	}
	c.archive.Files = sections
	return nil
}

func isWant(section txtar.File) bool {
	return strings.HasPrefix(section.Name, wantPrefix)
}

func viewIn(section txtar.File) View {
	view := View{Text: string(section.Data)}
	if rest, ok := strings.CutPrefix(section.Name, wantPrefix+targetPrefix); ok {
		view.Target = strings.TrimSuffix(rest, targetSuffix)
	}
	return view
}
