//go:build unix

package userdirs

import (
	"os"
	"testing"
)

func TestFind(t *testing.T) {
	own, shared := t.TempDir(), t.TempDir()
	for dir, mode := range map[string]os.FileMode{own: 0o700, shared: 0o777} {
		if err := os.Chmod(dir, mode); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(own)
	defaults := Dirs{"/h/.config/claudemdfs", "/h/.local/state/claudemdfs", "/h/.local/state/claudemdfs"}
	for _, c := range []struct {
		config, state, runtime string
		want                   Dirs
	}{
		{"", "", "", defaults},
		{"config", "state", ".", defaults},
		{"", "", shared, defaults},
		{"", "", own + "/missing", defaults},
		{"/c", "/s", "", Dirs{"/c/claudemdfs", "/s/claudemdfs", "/s/claudemdfs"}},
		{"/c", "/s", own, Dirs{"/c/claudemdfs", "/s/claudemdfs", own + "/claudemdfs"}},
	} {
		env := map[string]string{"XDG_CONFIG_HOME": c.config, "XDG_STATE_HOME": c.state, "XDG_RUNTIME_DIR": c.runtime}
		if got := Find("/h", func(name string) string { return env[name] }); got != c.want {
			t.Errorf("with %v: %+v, want %+v", env, got, c.want)
		}
	}
}
