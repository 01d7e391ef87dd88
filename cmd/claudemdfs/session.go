package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"claudemdfs/fs"
	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views"
	"claudemdfs/watcher"
)

const (
	sourcesFlag = "setting-sources"
	allSources  = "user,project,local"
)

// machineFlags are the flags that describe one person's way to start Claude Code.
// --managed-dir is not among them: scripts pass it to every command.
var machineFlags = []string{sourcesFlag, "settings", "add-dir", "allow-external", "team-memory", "rule-order"}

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
	flags.StringVarP(&s.dir, "directory", "C", "", "act as if Claude Code were started in `DIR`")
	flags.StringVar(&s.sources, sourcesFlag, allSources, "load only these settings, a `LIST` of: user,\nproject, local")
	flags.StringVar(&s.settings, "settings", "", "more settings, as a `FILE` or as JSON text")
	flags.StringArrayVar(&s.addDirs, "add-dir", nil, "add the working folder `DIR`, as in Claude Code")
	flags.StringVar(&s.managedDir, "managed-dir", defaultManagedDir(), "read the organisation's managed files from\n`DIR`")
	flags.BoolVar(&s.allowExternal, "allow-external", false, "act as if imports from outside were approved")
	flags.StringVar(&s.teamMemory, "team-memory", "", "load `FILE` as team memory")
	choiceVar(root, flags, &s.ruleOrder, "rule-order", "sort the rules by", "name", "disk")
	for _, name := range []string{"directory", "add-dir", "managed-dir"} {
		_ = root.MarkPersistentFlagDirname(name) // It fails only for an unknown flag.
	}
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
	home, err := homeFolder()
	if err != nil {
		return repo.Options{}, err
	}
	abs := func(path string) string {
		path, absErr := filepath.Abs(path)
		err = errors.Join(err, absErr)
		return source.FromNative(path)
	}
	config.Dir, config.Home, config.ManagedDir = abs(s.dir), source.FromNative(home), abs(s.managedDir)
	if s.teamMemory != "" {
		config.TeamMemory = abs(s.teamMemory)
	}
	err = errors.Join(err, addSystemPolicy(&config.Launch))
	return repo.Options{Config: config, Environ: environ, Warn: gitWarnings(os.Stderr), Options: watcher.Options{Outputs: fs.MountPoints}}, err
}

// homeFolder returns the user's home folder, as an absolute native path.
func homeFolder() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("%w: set it to your home folder, or to an empty one for no user files", err)
	}
	return filepath.Abs(home)
}

// gitWarnings returns a function that passes on each of git's warnings once.
func gitWarnings(stderr io.Writer) func(message string) {
	var said lazy.Map[string, struct{}]
	return func(message string) {
		said.Must(message, func() struct{} {
			warn(stderr, "git warns: "+message)
			return struct{}{}
		})
	}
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

// open is once for a command that answers for a whole form of the repository.
func (s *sessionFlags) open(cmd *cobra.Command, flags formFlags, use func(*repo.Form) error) error {
	return s.openForm(cmd, flags, func(form *repo.Form) ([]string, error) {
		if err := use(form); err != nil {
			return nil, err
		}
		return form.AllLeftOut()
	})
}

// load is once for a command that answers for a session that has read some paths.
func (s *sessionFlags) load(cmd *cobra.Command, flags formFlags, paths []string, use func(*repo.Form, *loader.Result) error) (*loader.Result, error) {
	var result *loader.Result
	if err := s.openForm(cmd, flags, func(form *repo.Form) (leftOut []string, err error) {
		if result, err = form.Load(views.Targets(form, paths)...); err == nil {
			err = use(form, result)
		}
		if err != nil {
			return nil, err
		}
		return form.LeftOut(result.Targets()...)
	}); err != nil {
		return nil, err
	}
	warnOutside(cmd, paths, result)
	return result, nil
}

// openForm calls use with the form that flags choose, and then names the untracked
// instruction files that use says its answer leaves out.
func (s *sessionFlags) openForm(cmd *cobra.Command, flags formFlags, use func(*repo.Form) (leftOut []string, err error)) error {
	var leftOut []string
	err := s.once(func(snap *repo.Snapshot) error {
		spec, err := flags.spec(snap)
		if err != nil {
			return err
		}
		form, err := snap.Form(spec)
		if err == nil {
			leftOut, err = use(form)
		}
		return err
	})
	flags.warnLeftOut(cmd.ErrOrStderr(), leftOut)
	return err
}

func useOnce(options repo.Options, use func(*repo.Snapshot) error) error {
	store := repo.NewStore(options)
	defer store.Close()
	defer closeOnSignal(store)()
	return store.Use(use)
}
