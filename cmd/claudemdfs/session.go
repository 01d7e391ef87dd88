package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"claudemdfs/fs"
	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/watcher"
)

const sourcesFlag = "setting-sources"

// sessionFlags say how Claude Code is started. Every command takes them.
type sessionFlags struct {
	dir, managedDir, teamMemory string
	sources, settings           string
	addDirs                     []string
	allowExternal               bool
	ruleOrder                   string
}

func (s *sessionFlags) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVarP(&s.dir, "directory", "C", "", "start Claude Code in `DIR`")
	flags.StringVar(&s.sources, sourcesFlag, "user,project,local", "the `LIST` to read")
	flags.StringVar(&s.settings, "settings", "", "more settings, as a `FILE` or JSON")
	flags.StringArrayVar(&s.addDirs, "add-dir", nil, "one more working folder, `DIR`")
	flags.StringVar(&s.managedDir, "managed-dir", defaultManagedDir(), "the policy `DIR`")
	flags.BoolVar(&s.allowExternal, "allow-external", false, "act as if external imports were approved")
	flags.StringVar(&s.teamMemory, "team-memory", "", "load `FILE` as team memory")
	choiceVar(root, flags, &s.ruleOrder, "rule-order", "order the rules by", "name", "disk")
	for _, name := range []string{"directory", "add-dir", "managed-dir"} {
		_ = root.MarkPersistentFlagDirname(name) // It fails only for an unknown flag.
	}
}

func defaultManagedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

// options turns the flags and the environment into those of a store.
func (s *sessionFlags) options() (repo.Options, error) {
	without, err := policy.ParseSources(s.sources)
	if err != nil {
		return repo.Options{}, fmt.Errorf("--setting-sources: %w", err)
	}
	config := loader.Config{DiskOrder: s.ruleOrder == "disk", Launch: policy.Launch{
		Platform: source.Host(), Env: make(map[string]string),
		Without: without, Settings: s.settings, AddDirs: s.addDirs, AllowExternal: s.allowExternal,
	}}
	environ := os.Environ()
	for _, pair := range environ {
		name, value, _ := strings.Cut(pair, "=")
		config.Env[name] = value
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return repo.Options{}, fmt.Errorf("%w: set it to your home folder, or to an empty one for no user files", err)
	}
	abs := func(path string) string {
		path, absErr := filepath.Abs(path)
		err = errors.Join(err, absErr)
		return source.FromNative(path)
	}
	config.Dir, config.Home, config.ManagedDir = abs(s.dir), abs(home), abs(s.managedDir)
	if s.teamMemory != "" {
		config.TeamMemory = abs(s.teamMemory)
	}
	return repo.Options{Config: config, Environ: environ, Options: watcher.Options{Outputs: fs.MountPoints}}, err
}

// once runs a command that reads the disk one time.
func (s *sessionFlags) once(use func(*repo.Snapshot) error) error {
	options, err := s.options()
	if err != nil {
		return err
	}
	tuneForOneRun()
	return useOnce(options, use)
}

// open is once for a command that reads one form of the repository.
func (s *sessionFlags) open(form formFlags, use func(*repo.Form) error) error {
	return s.once(func(snap *repo.Snapshot) error {
		spec, err := form.spec(snap)
		if err != nil {
			return err
		}
		p, err := snap.Form(spec)
		if err != nil {
			return err
		}
		return use(p)
	})
}

func useOnce(options repo.Options, use func(*repo.Snapshot) error) error {
	store := repo.NewStore(options)
	defer store.Close()
	return store.Use(use)
}
