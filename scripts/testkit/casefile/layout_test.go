//go:build unix

package casefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = `# Every directive and kind of section.
cwd repo/app
read src/new.ts
read old.ts
refused old.ts
flag --add-dir $ROOT/extra
env CONFIG=$ROOT/cfg
-- repo/app/old.ts --
in $ROOT
-- home/$SLUG-repo/notes --
notes
-- setup.sh --
printf %s "$CONFIG $SLUG" > "$ROOT/made"
-- want/prompt.md --
-- want/for/src/new.ts/prompt.md --
$ROOT and $SLUG
`

func layOutSample(t *testing.T) *Layout {
	t.Helper()
	l, err := mustParse(t, sample).LayOut(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestLayOut(t *testing.T) {
	t.Setenv("INHERITED", "1")
	l := layOutSample(t)
	root, slug := l.Root, l.slug()
	want := &Layout{
		Root:    root,
		Managed: root + "/managed",
		Dir:     root + "/repo/app",
		Flags:   []string{"--add-dir", root + "/extra"},
		Env:     []string{"PATH=/usr/local/bin:/usr/bin:/bin", "HOME=" + root + "/home", "LANG=C.UTF-8", "CONFIG=" + root + "/cfg"},
		Reads:   []Read{{Target: "src/new.ts"}, {Target: "old.ts", Refused: true}},
		Wants:   []View{{}, {Target: "src/new.ts", Text: root + " and " + slug + "\n"}},
	}
	if diff := cmp.Diff(want, l); diff != "" {
		t.Errorf("layout (-want +got):\n%s", diff)
	}
	for name, want := range map[string]string{
		"repo/app/old.ts":              "in " + root + "\n",
		"repo/app/src/new.ts":          "x\n",
		"home/" + slug + "-repo/notes": "notes\n",
		"made":                         root + "/cfg " + slug,
	} {
		if got := string(readFile(t, filepath.Join(root, name))); got != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
	if got := l.Unexpand(l.Wants[1]).Text; got != "$ROOT and $SLUG\n" {
		t.Errorf("Unexpand gave %q", got)
	}
}

func TestSlug(t *testing.T) {
	if got := (&Layout{Root: "/tmp/My_case.1"}).slug(); got != "-tmp-My-case-1" {
		t.Errorf("slug is %q", got)
	}
}

func TestLayOutReportsFailures(t *testing.T) {
	for text, want := range map[string]string{
		"-- ../a --\n": "outside the case's root",
		"-- setup.sh --\necho broken\nfalse\ntrue\n": "broken",
	} {
		if _, err := mustParse(t, text).LayOut(t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("LayOut of %q = %v, want an error with %q", text, err, want)
		}
	}
}

func TestPrompt(t *testing.T) {
	l := layOutSample(t)
	binary := filepath.Join(t.TempDir(), "claudemdfs")
	script := "#!/bin/sh\ncase $* in *bad) echo trouble >&2; exit 2; esac\necho \"$PWD $CONFIG $*\"\n"
	if err := os.WriteFile(binary, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	const start = "$ROOT/repo/app $ROOT/cfg prompt --managed-dir $ROOT/managed --add-dir $ROOT/extra --"
	for target, want := range map[string]string{"": start + "\n", "-a.ts": start + " -a.ts\n"} {
		if got, err := l.Prompt(t.Context(), binary, target); err != nil || got != l.expand(want) {
			t.Errorf("Prompt(%q) = %q, %v; want %q", target, got, err, l.expand(want))
		}
	}
	if _, err := l.Prompt(t.Context(), binary, "bad"); err == nil || !strings.Contains(err.Error(), "trouble") {
		t.Errorf("a failed command gave %v, want its stderr", err)
	}
}
