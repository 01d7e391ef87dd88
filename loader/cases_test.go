package loader_test

import (
	"cmp"
	"flag"
	"path"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/casefile"
)

// TestCases compares the loader, on a source in memory, with every prompt that was
// recorded from Claude Code.
func TestCases(t *testing.T) {
	for _, machine := range []casefile.Machine{casefile.Linux, casefile.Folding, casefile.Windows} {
		files := machine.Cases("../testdata/cases")
		if len(files) == 0 {
			t.Fatalf("no cases in %q", machine.Folder())
		}
		for _, file := range files {
			t.Run(path.Join(machine.Folder(), strings.TrimSuffix(filepath.Base(file), ".txtar")), func(t *testing.T) {
				t.Parallel()
				c, err := casefile.Load(file)
				check(t, err)
				memory, layout, err := c.InMemory()
				check(t, err)
				compareWithRecording(t, memory, layout)
			})
		}
	}
}

func compareWithRecording(t *testing.T, src source.Source, layout *casefile.Layout) {
	if len(layout.Wants) == 0 {
		t.Fatal("the case has not been recorded")
	}
	l, err := loader.New(source.NewResolver(src), configOf(t, layout))
	check(t, err)
	for _, want := range layout.Wants {
		var targets []loader.Target
		if want.Target != "" {
			targets = append(targets, loader.Target{Path: source.Abs(l.Dir(), layout.Platform.FromNative(want.Target))})
		}
		result, err := l.For(targets...)
		check(t, err)
		got, err := result.Prompt()
		check(t, err)
		if got.String() != want.Text {
			t.Errorf("%s (-Claude Code +loader):\n%s", want.Path(), gocmp.Diff(want.Text, got.String()))
		}
	}
}

// configOf returns how a case starts Claude Code.
func configOf(t *testing.T, layout *casefile.Layout) loader.Config {
	platform := layout.Platform
	config := policy.Launch{Platform: platform, Dir: platform.FromNative(layout.Dir),
		ManagedDir: platform.FromNative(layout.Managed), Env: make(map[string]string)}
	for _, variable := range layout.Env {
		name, value, _ := strings.Cut(variable, "=")
		config.Env[name] = value
	}
	// USERPROFILE is set only on Windows.
	config.Home = platform.FromNative(cmp.Or(config.Env["USERPROFILE"], config.Env["HOME"]))
	for _, value := range layout.Registry {
		switch value.Key + `\` + value.Name {
		case `HKLM\` + policy.RegistryKey + `\` + policy.RegistryValue:
			config.Registry.Machine = value.Text
		case `HKCU\` + policy.RegistryKey + `\` + policy.RegistryValue:
			config.Registry.User = value.Text
		}
	}

	flags := flag.NewFlagSet("claude", flag.ContinueOnError)
	flags.StringVar(&config.Settings, "settings", "", "")
	flags.Func("add-dir", "", func(dir string) error {
		config.AddDirs = append(config.AddDirs, dir)
		return nil
	})
	flags.Func("setting-sources", "", func(list string) (err error) {
		config.Without, err = policy.ParseSources(list)
		return err
	})
	check(t, flags.Parse(layout.Flags))
	return loader.Config{Launch: config}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
