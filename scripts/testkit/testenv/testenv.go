// Package testenv gives a test a machine of its own: a scratch home, managed
// folder, repository and git configuration, with stores and mounts over them.
package testenv

import (
	iofs "io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"claudemdfs/fs"
	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/watcher"
)

// Machine is a scratch folder with repo/, home/ and managed/ in it. Its methods
// take paths from that folder, and end the test if they fail.
type Machine struct {
	testing.TB
	Root string
	// Options are those of the stores that it makes. A test may change them first.
	Options repo.Options
}

// New returns a machine with the given files, as pairs of path and content.
func New(t testing.TB, files ...string) *Machine {
	t.Helper()
	m := &Machine{TB: t}
	root, err := filepath.EvalSymlinks(t.TempDir())
	m.Check(err)
	m.Root = root
	for _, dir := range []string{"repo", "home", "managed"} {
		m.Check(os.Mkdir(m.Path(dir), 0o755))
	}
	m.Options = repo.Options{
		Config: loader.Config{Launch: policy.Launch{Platform: source.Host(), Dir: source.FromNative(m.Path("repo")),
			Home: source.FromNative(m.Path("home")), ManagedDir: source.FromNative(m.Path("managed"))}},
		Environ: Environ(m.Path("home")), Options: watcher.Options{Outputs: fs.MountPoints},
	}
	m.Write(files...)
	return m
}

// Environ returns a clean environment, in which git knows an author and reads no
// configuration of this machine.
func Environ(home string) []string {
	environ := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_COUNT=2", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_CONFIG_KEY_1=gc.auto", "GIT_CONFIG_VALUE_1=0"}
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		environ = append(environ, "GIT_"+role+"_NAME=test", "GIT_"+role+"_EMAIL=test@example.com")
	}
	return environ
}

// Check ends the test if err is not nil.
func (m *Machine) Check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// Path returns the absolute form of a path.
func (m *Machine) Path(rel string) string { return filepath.Join(m.Root, rel) }

// Write saves files in place, given as pairs of path and content.
func (m *Machine) Write(files ...string) {
	m.Helper()
	for i := 0; i < len(files); i += 2 {
		m.Check(os.MkdirAll(filepath.Dir(m.Path(files[i])), 0o755))
		m.Check(os.WriteFile(m.Path(files[i]), []byte(files[i+1]), 0o644))
	}
}

// Read returns a file's content.
func (m *Machine) Read(rel string) string {
	m.Helper()
	data, err := os.ReadFile(m.Path(rel))
	m.Check(err)
	return string(data)
}

// Sh runs a shell script in repo/, and returns what it prints.
func (m *Machine) Sh(script string) string {
	m.Helper()
	cmd := exec.CommandContext(m.Context(), "sh", "-ec", script)
	var stderr strings.Builder
	cmd.Dir, cmd.Env, cmd.Stderr = m.Root, m.Options.Environ, &stderr
	if _, err := os.Stat(m.Path("repo")); err == nil {
		cmd.Dir = m.Path("repo")
	}
	output, err := cmd.Output()
	if err != nil {
		m.Fatalf("%s: %v\n%s%s", script, err, output, &stderr)
	}
	return string(output)
}

// Store returns a store that is closed when the test ends.
func (m *Machine) Store() *repo.Store {
	store := repo.NewStore(m.Options)
	m.Cleanup(store.Close)
	return store
}

// Cold calls use with a snapshot that has read nothing yet.
func (m *Machine) Cold(use func(*repo.Snapshot) error) error {
	options := m.Options
	options.Watch = false
	store := repo.NewStore(options)
	defer store.Close()
	return store.Use(use)
}

// Open calls use with one form of the repository, read cold.
func (m *Machine) Open(spec repo.Spec, use func(*repo.Form) error) {
	m.Helper()
	m.Check(m.Cold(func(snap *repo.Snapshot) error {
		p, err := snap.Form(spec)
		if err != nil {
			return err
		}
		return use(p)
	}))
}

// Rounds returns how often a test repeats itself: short in every run, and long
// under scripts/stress.sh.
func Rounds(short, long int) int {
	if os.Getenv("STRESS") != "" {
		return long
	}
	return short
}

// Tree returns every file below a folder, by its slash-separated path from there.
func (m *Machine) Tree(rel string) map[string]string {
	m.Helper()
	files := make(map[string]string)
	m.Check(iofs.WalkDir(os.DirFS(m.Path(rel)), ".", func(path string, entry iofs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[path] = m.Read(rel + "/" + path)
		}
		return err
	}))
	return files
}
