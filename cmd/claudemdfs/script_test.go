package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/testenv"
)

// TestScripts runs testdata/script. A script starts in $WORK/repo, with
// $WORK/home as its home and a git that is ready to commit. `exec claudemdfs`
// runs the real program with $WORK/managed as the managed folder. Besides
// testscript's own commands it has:
//
//	exits N ARG...        run claudemdfs, and require exit status N
//	mount ARG... DIR      mount as a daemon; whatever is left is unmounted at the end
//	eventually CMD ARG... run a program again until it succeeds
//
// A script that mounts has a line that is "[!fuse] skip". With UPDATE_SCRIPTS=1,
// a failed cmp rewrites the script's expected file, for review.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "../../testdata/script",
		Setup:         setUpScript,
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "mount": mount, "eventually": eventually},
		Condition:     fuseCondition(t),
	})
}

func fuseCondition(t *testing.T) func(string) (bool, error) {
	available := testenv.HasFUSE(t)
	return func(name string) (bool, error) {
		if name != "fuse" {
			return false, os.ErrInvalid
		}
		return available, nil
	}
}

func setUpScript(env *testscript.Env) error {
	in := func(name string) string { return filepath.Join(env.WorkDir, name) }
	for _, dir := range []string{"repo", "home", "managed", ".bin"} {
		if err := os.MkdirAll(in(dir), 0o755); err != nil {
			return err
		}
	}
	env.Cd = in("repo")
	env.Vars = append(env.Vars, testenv.Environ(in("home"))...)
	env.Setenv("PATH", in(".bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	env.Defer(func() {
		for _, dir := range slices.Backward(fs.MountPoints()) {
			if strings.HasPrefix(dir, env.WorkDir+"/") {
				_ = fs.Unmount(dir) // Its daemon may be unmounting it too.
			}
		}
	})
	return os.Symlink(wrapper, in(".bin/claudemdfs"))
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("sh", append([]string{"-c", `claudemdfs "$@"; got=$?; [ $got = $0 ] || { echo "exit status $got" >&2; exit 1; }`}, args...)...))
}

func mount(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("claudemdfs", append([]string{"mount", "--daemon"}, args...)...))
}

func eventually(ts *testscript.TestScript, _ bool, args []string) {
	deadline := time.Now().Add(time.Minute)
	for ts.Exec(args[0], args[1:]...) != nil {
		if time.Now().After(deadline) {
			ts.Fatalf("%v never succeeded", args)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
