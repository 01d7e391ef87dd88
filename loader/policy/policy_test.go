package policy_test

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/gitdir"
)

// The recorded cases, which package loader runs, pin what a policy does to the prompt.
// These tests pin what no prompt shows: decisions, errors, and what is never read.

const projectSettings = "/repo/.claude/settings.json"

func resolve(src source.Source, launch policy.Launch) (*policy.Policy, error) {
	root := launch.Platform.Abs("/C:", "/")
	dir := path.Join(root, "repo")
	launch.Dir, launch.Home, launch.ManagedDir = dir, path.Join(root, "home"), path.Join(root, "managed")
	repo := gitdir.Repository{Dir: dir, Root: dir, Main: dir}
	return policy.Resolve(source.NewResolver(src), launch, repo, launch.Platform.Native)
}

func withFile(path, text string) *source.Memory {
	memory := new(source.Memory)
	memory.AddFile(path, text)
	return memory
}

// refusing is a source whose files cannot be read.
type refusing struct {
	source.Source
	err error
}

func (r refusing) ReadFile(string, int64) (string, error) { return "", r.err }

func TestSettingsThatHaveNoEffectGetADecision(t *testing.T) {
	submodule := new(source.Memory)
	submodule.Add("/repo/.claude", source.Submodule)
	ignored := func(problem decision.SettingsProblem) decision.Cause {
		return decision.SettingsIgnored{Problem: problem}
	}
	for _, c := range []struct {
		src  source.Source
		want decision.Cause
	}{
		{withFile(projectSettings, "[]"), ignored(decision.InvalidJSON{Line: 1, Mistake: decision.NotAnObject})},
		{withFile(projectSettings, `{"model": 1}`), ignored(decision.WrongType{Key: "model", Want: decision.String})},
		{withFile(projectSettings, strings.Repeat(" ", 3<<20)), ignored(decision.TooLarge{Size: 3 << 20, Limit: 2 << 20})},
		{withFile(projectSettings, `{"claudeMdExcludes": ["a.md"]}`), decision.RelativeExclude{Pattern: "a.md"}},
		{refusing{withFile(projectSettings, ""), fs.ErrPermission}, ignored(decision.Unreadable{})},
		{refusing{withFile(projectSettings, ""), source.ErrFiltered}, decision.Withheld{Reason: decision.Filtered, LeadsTo: projectSettings}},
		{submodule, decision.InSubmodule{LeadsTo: projectSettings}},
	} {
		p, err := resolve(c.src, policy.Launch{Without: policy.Sources{Local: true}})
		if err != nil {
			t.Fatalf("want %#v, got the error %v", c.want, err)
		}
		want := decision.Decision{Subject: decision.Settings, Path: projectSettings, Layer: decision.Project, Cause: c.want}
		if !slices.Equal(p.Decisions, []decision.Decision{want}) {
			t.Errorf("got %#v, want %#v", p.Decisions, want)
		}
	}
}

func TestWhatStopsClaudeCodeIsAnError(t *testing.T) {
	windows := policy.Launch{Platform: source.Windows, Registry: policy.Registry{Machine: "{"}}
	for _, c := range []struct {
		src    source.Source
		launch policy.Launch
		want   string
	}{
		{withFile("/managed/managed-settings.json", "{"), policy.Launch{}, "/managed/managed-settings.json: line 1"},
		{withFile("/home/.claude.json", "{"), policy.Launch{}, "/home/.claude.json: line 1"},
		{new(source.Memory), windows, `HKLM\SOFTWARE\Policies\ClaudeCode\Settings: line 1`},
		{new(source.Memory), policy.Launch{Settings: "{,}"}, "--settings: not valid JSON"},
		{new(source.Memory), policy.Launch{Settings: "none.json"}, "--settings: /repo/none.json is not a file"},
		{refusing{withFile(projectSettings, ""), errors.New("disk failure")}, policy.Launch{}, "disk failure"},
	} {
		if _, err := resolve(c.src, c.launch); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

// offline fails when asked about a network share.
type offline struct{ source.Source }

func (o offline) Lstat(path string) (source.Kind, error) {
	if source.Windows.OnShare(path) {
		return source.Missing, errors.New("contacted " + path)
	}
	return o.Source.Lstat(path)
}

func TestAProjectsSettingsContactNoHost(t *testing.T) {
	src := offline{withFile("/C:"+projectSettings, `{
		"claudeMdExcludes": ["//host/share/a/*", "\\\\host\\share\\a\\*"],
		"permissions": {"deny": ["Read(///host/share/a)", "Read(//\\\\host\\share/a)", "Read(/../../\\\\host\\share/a)", "Read(~/../../\\\\host\\share/a)"]}
	}`)}
	if _, err := resolve(src, policy.Launch{Platform: source.Windows}); err != nil {
		t.Error(err)
	}
}

func TestManagedPreferencesAreNotedWhenPresent(t *testing.T) {
	files := policy.MacPreferences("ada")
	p, err := resolve(withFile(files[0], "bplist00"), policy.Launch{Platform: source.MacOS, ManagedPreferences: files})
	if err != nil {
		t.Fatal(err)
	}
	want := decision.Decision{Subject: decision.Settings, Layer: decision.Managed, Cause: decision.ManagedPreferences{},
		Path: "/Library/Managed Preferences/ada/com.anthropic.claudecode.plist"}
	if !slices.Equal(p.Decisions, []decision.Decision{want}) {
		t.Errorf("got %#v, want %#v", p.Decisions, want)
	}
}
