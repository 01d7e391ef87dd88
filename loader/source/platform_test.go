package source_test

import (
	"testing"

	"claudemdfs/loader/source"
)

func TestWindowsPathsRoundTrip(t *testing.T) {
	for native, want := range map[string]string{
		`C:\a\b`: "/C:/a/b", `c:\a`: "/c:/a", `a\b`: "a/b", `\a`: "/a",
		`\\host\share\a`: `/\\host\share/a`, "<managed-settings>": "<managed-settings>",
	} {
		got := source.Windows.FromNative(native)
		if back := source.Windows.Native(got); got != want || back != native {
			t.Errorf("%s becomes %s and then %s, want %s", native, got, back, want)
		}
	}
}

func TestAbs(t *testing.T) {
	for _, c := range []struct {
		platform        source.Platform
		dir, path, want string
	}{
		{source.Linux, "/a", `b\c`, `/a/b\c`},
		{source.Linux, "/a", "C:/b", "/a/C:/b"},
		{source.MacOS, "/a", "/b/../c", "/c"},
		{source.Windows, "/C:/a", `b\c`, `C:\a\b\c`},
		{source.Windows, "/C:/a", "", `C:\a`},
		{source.Windows, "/C:/a", `\b`, `C:\b`},
		{source.Windows, "/C:/a", `..\..\..\b`, `C:\b`},
		{source.Windows, "/C:/a", "..", `C:\`},
		{source.Windows, "/C:/a", "c:/b/", `c:\b`},
		{source.Windows, "/C:/a", "C:b", `C:\a\b`},
		{source.Windows, "/C:/a", "D:b", `D:\b`},
		{source.Windows, "/C:/a", `\\?\D:\b`, `D:\b`},
		{source.Windows, "/C:/a", `\\host\share`, `\\host\share\`},
		{source.Windows, "/C:/a", `\\?\UNC\host\share\b`, `\\host\share\b`},
		{source.Windows, `/\\host\share/a`, `..\..\b`, `\\host\share\b`},
	} {
		if got := c.platform.Native(c.platform.Abs(c.dir, c.path)); got != c.want {
			t.Errorf("%q from %s is %s, want %s", c.path, c.dir, got, c.want)
		}
	}
}

func TestRelFold(t *testing.T) {
	for _, c := range []struct {
		dir, path, rel string
		inside         bool
	}{
		{"/C:/A", "/c:/a/B/c", "B/c", true}, {"/A", "/a", "", true}, {"/", "/a", "a", true},
		{"/\u212a", "/k/b", "b", true}, // The Kelvin sign has three bytes, and k has one.
		{"/A", "/ab", "", false}, {"/A/b", "/a", "", false},
	} {
		if rel, inside := source.RelFold(c.dir, c.path); rel != c.rel || inside != c.inside {
			t.Errorf("RelFold(%q, %q) = %q, %v", c.dir, c.path, rel, inside)
		}
	}
}
