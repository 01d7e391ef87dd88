package loader_test

import (
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

func TestNewRefusesAFolderThatIsNotAbsolute(t *testing.T) {
	for _, bad := range []string{"", "repo", "./repo"} {
		for field, launch := range map[string]policy.Launch{
			"Dir":        {Dir: bad, Home: "/home", ManagedDir: "/managed"},
			"Home":       {Dir: "/", Home: bad, ManagedDir: "/managed"},
			"ManagedDir": {Dir: "/", Home: "/home", ManagedDir: bad},
		} {
			if _, err := loader.New(source.NewResolver(new(source.Memory)), loader.Config{Launch: launch}); err == nil || !strings.Contains(err.Error(), "Config."+field) {
				t.Errorf("%s is %q: got the error %v", field, bad, err)
			}
		}
	}
}

func TestEverySpellingOfATargetLoadsTheSame(t *testing.T) {
	var disk source.Memory
	disk.AddFile("/home/.claude/CLAUDE.md", "User")
	disk.AddFile("/repo/a/CLAUDE.md", "Nested")
	disk.AddFile("/outside/x", "")
	disk.AddLink("/repo/a/out", "/outside")
	launch := policy.Launch{Platform: source.Linux, Dir: "/repo/", Home: "/home/.", ManagedDir: "/managed"}
	l, err := loader.New(source.NewResolver(&disk), loader.Config{Launch: launch})
	check(t, err)
	const start, nested = "/home/.claude/CLAUDE.md", "/home/.claude/CLAUDE.md /repo/a/CLAUDE.md"
	for path, want := range map[string]string{
		"/repo/a/x": nested, "/repo/a/./x": nested, "/repo//a//x": nested, "/repo/a/../a/x": nested, "a/x": nested,
		"/repo/a/../x": start, "/repo/a/./CLAUDE.md": start, "/repo/a/out/x": start, "/repo/../outside/x": start,
	} {
		for _, regular := range []bool{false, true} {
			result, err := l.For(loader.Target{Path: path, Regular: regular})
			check(t, err)
			var got []string
			for _, f := range result.Files() {
				got = append(got, f.Path)
			}
			if got := strings.Join(got, " "); got != want {
				t.Errorf("reading %s (regular: %v) loads %s, want %s", path, regular, got, want)
			}
		}
	}
}
