package testenv

import (
	"path/filepath"
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/casefile"
)

// NewFromCase returns a machine whose stores read a recorded case. The case's
// flags and variables are left to the caller.
func NewFromCase(t testing.TB, file string) (*Machine, *casefile.Layout) {
	t.Helper()
	m := New(t)
	c, err := casefile.Load(file)
	m.Check(err)
	layout, err := c.LayOut(t.TempDir())
	m.Check(err)
	config := &m.Options.Config
	config.Dir = source.FromNative(layout.Dir)
	config.Home = source.FromNative(filepath.Join(layout.Root, "home"))
	config.ManagedDir = source.FromNative(layout.Managed)
	return m, layout
}
